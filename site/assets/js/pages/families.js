// The index of families. A name also finds subgroups.
import { groupPath, loadCatalogue } from "../catalogue.js";
import { bindFilters, dataTable } from "../datatable.js";
import { groupSearcher } from "../groupsearch.js";
import { choice, count, element, field, fill, link, onState, table } from "../page.js";
import { bestFirst, folded } from "../search.js";

const [catalogue, { otherNames }] = await Promise.all([loadCatalogue(), table("data/search.json")]);
const searchGroups = groupSearcher(catalogue, otherNames);
const distinct = (lists, key) => [...new Set(lists.map((list) => list[key]))].filter(Boolean).sort();

const rowOf = ({ group, how }) => ({
  group,
  remark: [group.parent && `in ${group.ancestry[0].name}`, how].filter(Boolean).join(", "),
  lists: group.members.length,
  used: group.members.filter(({ leftOut }) => !leftOut).length,
  languages: distinct(group.members, "iso").length,
  areas: distinct(group.members, "area"),
  extinct: group.members.every(({ extinct }) => extinct),
});

/** The search's hits, then the families that hold the text anywhere. */
function rowsFor(text) {
  const hits = text ? searchGroups(text).filter(({ group }) => group.ancestry[0].isFamily) : [];
  const found = new Set(hits.map(({ group }) => group));
  const others = catalogue.families.filter((group) => !found.has(group) && folded(group.name).includes(folded(text)));
  return [...hits.sort(bestFirst), ...others.map((group) => ({ group }))].map(rowOf);
}

const named = ({ group, remark }) => [link(groupPath(group), group.name), remark && element("small", {}, ` ${remark}`)];
const number = (title, key) => ({ title, value: (row) => row[key], cell: (row) => count(row[key]), numeric: true });
const index = dataTable("Families", [
  { title: "Family", value: ({ group }) => group.name, cell: named },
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
const fields = [
  field("Name of a family or subgroup", controls.q, "grow"),
  field("Area", controls.area),
  field("Status", controls.extinct),
];
fill(document.getElementById("app"), element("div", { class: "controls" }, fields), index.element);
onState(
  bindFilters(controls, ({ q, area, extinct }) => {
    const passes = (row) => (!area || row.areas.includes(area)) && (!extinct || row.extinct === (extinct === "yes"));
    index.show(rowsFor(q).filter(passes));
  }),
);
