// A short table, drawn once.
import { element } from "./page.js";

/** `numeric` has the places of the columns that hold numbers. */
export function plainTable(headings, rows, { numeric = [], className } = {}) {
  const line = (tag, cells) =>
    element(
      "tr",
      {},
      cells.map((cell, column) => element(tag, { class: numeric.includes(column) && "n" }, cell)),
    );
  return element(
    "table",
    { class: className },
    element("thead", {}, line("th", headings)),
    element(
      "tbody",
      {},
      rows.map((row) => line("td", row)),
    ),
  );
}

/** A wide table scrolls within this, by keyboard too. */
export const scrolling = (label, table) =>
  element("div", { class: "scroll", tabindex: 0, role: "region", "aria-label": label }, table);
