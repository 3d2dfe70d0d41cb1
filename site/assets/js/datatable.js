// A long table that sorts, and shows its rows a page at a time.
import { button, count, element, fill, remember, state, statusLine } from "./page.js";
import { showChoice } from "./state.js";
import { scrolling } from "./tables.js";

const PAGE = 100;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

/** Columns are { title, value, cell, numeric }. The order and the number of rows shown are kept in the address. */
export function dataTable(label, columns) {
  const [head, body, status] = [element("tr"), element("tbody"), statusLine()];
  const more = button("Show more", () => {
    addRows(Math.min(body.children.length, 5 * PAGE));
    remember({ shown: body.children.length });
  });
  let [given, rows] = [[], []];

  function addRows(number) {
    const cell = (row, { value, cell: content = value, numeric }) =>
      element("td", { class: numeric && "n" }, content(row));
    const added = rows.slice(body.children.length, body.children.length + number);
    body.append(
      ...added.map((row) =>
        element(
          "tr",
          {},
          columns.map((column) => cell(row, column)),
        ),
      ),
    );
    more.hidden = body.children.length === rows.length;
    status.textContent = rows.length
      ? `Showing ${count(body.children.length)} of ${count(rows.length)}.`
      : "Nothing matches.";
  }

  function arrange() {
    const by = columns.find(({ title }) => title === state().get("sort"));
    const sign = state().has("down") ? -1 : 1;
    // Blanks come last in either direction.
    const order = by?.numeric ? (a, b) => sign * (a - b) : (a, b) => !a - !b || sign * collator.compare(a, b);
    rows = by
      ? given
          .map((row) => [by.value(row), row])
          .sort((a, b) => order(a[0], b[0]))
          .map(([, row]) => row)
      : given;
    columns.forEach((column, place) => {
      if (column === by) head.children[place].ariaSort = sign > 0 ? "ascending" : "descending";
      else head.children[place].removeAttribute("aria-sort");
    });
    fill(body);
    addRows(Math.max(PAGE, Number(state().get("shown")) || 0));
  }

  function sortBy({ title, numeric }) {
    const down = state().get("sort") === title ? !state().has("down") : numeric;
    remember({ sort: title, down: down && "1", shown: "" });
    arrange();
  }

  fill(
    head,
    columns.map((column) =>
      element(
        "th",
        { class: column.numeric && "n" },
        button(column.title, () => sortBy(column), { class: null }),
      ),
    ),
  );
  const frame = scrolling(label, element("table", {}, element("thead", {}, head), body));
  return {
    element: element("div", {}, status, frame, element("p", {}, more)),
    show(newRows) {
      given = newRows;
      arrange();
    },
  };
}

/** Controls by key, whose values are kept in the address. `apply` gets them all, without spaces around them. */
export function bindFilters(controls, apply) {
  const values = () =>
    Object.fromEntries(Object.entries(controls).map(([key, control]) => [key, control.value.trim()]));
  for (const control of Object.values(controls)) {
    control.addEventListener("input", () => {
      remember({ ...values(), shown: "" });
      apply(values());
    });
  }
  return (params) => {
    for (const [key, control] of Object.entries(controls)) {
      if (control.options) showChoice(control, params.get(key) ?? "");
      else control.value = params.get(key) ?? "";
    }
    apply(values());
  };
}
