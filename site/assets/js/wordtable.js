// Two lists' words, aligned item by item.
import { fourDecimals } from "./method.js";
import { element } from "./page.js";

/** The words of the worker's comparison, as they are written. */
export const spelt = (words, segments, between = "") =>
  words.map((word) => [...word].map((code) => segments[code]).join(between));

/** A list with `typed` cells has those beside its words. Another has what `inIpa` makes of them, if that is given. */
export function wordTable(a, b, { items, segments }, glosses, inIpa) {
  const plainly = (words) => spelt(words, segments).join(", ") || "–";
  const column = ([x, y]) =>
    element(
      "span",
      { class: x === y ? "same" : "edit" },
      [x, y].map((code) => element("span", {}, segments[code] ?? "–")),
    );

  function sounded(list, words, place) {
    if (!words.length) return ["–"];
    if (list.typed) return [list.typed[place]];
    return spelt(words, segments).flatMap((word, rank) => [rank > 0 && ", ", inIpa(word)]);
  }

  function row({ first, second, pairs, ldn }, place) {
    const gloss = element("td", {}, glosses[place]);
    const sounds =
      inIpa &&
      first.length + second.length > 0 &&
      element("small", { class: "sounded" }, sounded(a, first, place), " / ", sounded(b, second, place));
    if (!pairs.length) {
      const words = element("small", {}, `not shared: ${plainly(first)} / ${plainly(second)}`);
      return element("tr", {}, gloss, element("td", { colspan: 3 }, words, sounds));
    }
    const aligned = pairs.map(({ columns }) => element("span", { class: "aligned" }, columns.map(column)));
    const edits = pairs.map(({ edits, longer }) => element("div", {}, `${edits}/${longer}`));
    const meter = element("span", { class: "meter", style: `--alike: ${100 - 100 * ldn}%` });
    return element(
      "tr",
      {},
      gloss,
      element("td", {}, aligned, sounds),
      element("td", { class: "n" }, edits),
      element("td", { class: "n" }, meter, fourDecimals(ldn)),
    );
  }

  function half(rows) {
    const titles = [["Item"], [`${a.name} over ${b.name}`], ["Edits", "n"], ["LDN", "n"]];
    const headings = titles.map(([title, className]) => element("th", { class: className }, title));
    const head = element("thead", {}, element("tr", {}, headings));
    return element("div", {}, element("table", { class: "pairs" }, head, element("tbody", {}, rows)));
  }

  const rows = items.map(row);
  const middle = Math.ceil(rows.length / 2);
  return element("div", { class: "columns" }, half(rows.slice(0, middle)), half(rows.slice(middle)));
}
