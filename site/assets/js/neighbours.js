// The table of a list's nearest lists.
import { groupLink, listLink } from "./catalogue.js";
import { fourDecimals } from "./method.js";
import { caption, element, link } from "./page.js";

/** `found` has the distances by index, and `comparison` gives the address of a list's words beside ours. */
export function neighbourTable(nearest, found, likeChance, comparison) {
  const row = (other, rank) => {
    const pair = found[other.index];
    const mark = likeChance(pair) && [" ", element("span", { class: "tag chance" }, "like chance")];
    return element(
      "tr",
      {},
      element("td", { class: "n" }, rank + 1),
      element("td", {}, listLink(other), " ", element("small", {}, groupLink(other.family)), mark),
      element("td", { class: "n" }, link(comparison(other), fourDecimals(pair.ldnd))),
      element("td", { class: "n" }, pair.shared),
    );
  };
  const head = element(
    "tr",
    {},
    ["#", "List", "LDND", "Items"].map((title) => element("th", { class: title !== "List" && "n" }, title)),
  );
  return [
    element("table", { class: "neighbours" }, element("thead", {}, head), element("tbody", {}, nearest.map(row))),
    caption(
      "Click a value to see the words behind it. The nearest of many unrelated lists comes close by ",
      link("method/#chance", "chance"),
      ".",
    ),
  ];
}
