// The table of a list's nearest lists.
import { groupLink, listLink } from "./catalogue.js";
import { aboutLdnd } from "./glossary.js";
import { fourDecimals } from "./method.js";
import { caption, element, link } from "./page.js";
import { plainTable } from "./tables.js";

/** `found` has the distances by index, and `comparison` gives the address of a list's words beside ours. */
export function neighbourTable(nearest, found, likeChance, comparison) {
  const row = (other, rank) => {
    const pair = found[other.index];
    const mark = likeChance(pair) ? [" ", element("span", { class: "tag chance" }, "like chance")] : [];
    return [
      rank + 1,
      [listLink(other), " ", element("small", {}, groupLink(other.family)), ...mark],
      link(comparison(other), fourDecimals(pair.ldnd)),
      pair.shared,
    ];
  };
  return [
    plainTable(["#", "List", "LDND", "Items"], nearest.map(row), { numeric: [0, 2, 3], className: "neighbours" }),
    caption(
      aboutLdnd(),
      "Click a value to see the words behind it. The nearest of many unrelated lists comes close by ",
      link("method/#chance", "chance"),
      ".",
    ),
  ];
}
