// The index of families.
import { groupLink, loadCatalogue } from "../catalogue.js";
import { bindFilters, dataTable } from "../datatable.js";
import { choice, count, element, field, fill, onState } from "../page.js";
import { folded } from "../search.js";

const catalogue = await loadCatalogue();
const distinct = (lists, key) => [...new Set(lists.map((list) => list[key]))].filter(Boolean).sort();
const rows = catalogue.families.map((family) => ({
  family,
  lists: family.members.length,
  used: family.members.filter(({ leftOut }) => !leftOut).length,
  languages: distinct(family.members, "iso").length,
  areas: distinct(family.members, "area"),
  extinct: family.members.every(({ extinct }) => extinct),
}));
const number = (title, key) => ({ title, value: (row) => row[key], cell: (row) => count(row[key]), numeric: true });
const table = dataTable("Families", [
  { title: "Family", value: ({ family }) => family.name, cell: ({ family }) => groupLink(family) },
  number("Lists", "lists"),
  number("In the matrix", "used"),
  number("ISO languages", "languages"),
  { title: "Area", value: ({ areas }) => areas.join(", ") },
]);
const controls = {
  q: element("input", { type: "search" }),
  area: choice([["", "All"], ...distinct(catalogue.lists, "area").map((area) => [area, area])]),
  extinct: choice([
    ["", "All"],
    ["no", "Living"],
    ["yes", "Extinct"],
  ]),
};
const fields = [field("Name", controls.q, "grow"), field("Area", controls.area), field("Status", controls.extinct)];
fill(document.getElementById("app"), element("div", { class: "controls" }, fields), table.element);
onState(
  bindFilters(controls, ({ q, area, extinct }) => {
    const passes = (row) =>
      folded(row.family.name).includes(folded(q)) &&
      (!area || row.areas.includes(area)) &&
      (!extinct || row.extinct === (extinct === "yes"));
    table.show(rows.filter(passes));
  }),
);
