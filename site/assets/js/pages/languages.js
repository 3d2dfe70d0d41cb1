// The index of lists.
import { groupByKey, groupKey, groupLink, listLink, loadCatalogue } from "../catalogue.js";
import { bindFilters, dataTable } from "../datatable.js";
import { loadSearch } from "../finder.js";
import { choice, element, field, fill, onState } from "../page.js";

const [catalogue, search] = await Promise.all([loadCatalogue(), loadSearch()]);
const tops = catalogue.groups.filter(({ parent }) => !parent).sort((a, b) => a.name.localeCompare(b.name));
const areas = [...new Set(catalogue.lists.map(({ area }) => area))].filter(Boolean).sort();
const controls = {
  q: element("input", { type: "search" }),
  group: choice([["", "All"], ...tops.map((group) => [groupKey(group), group.name])]),
  area: choice([["", "All"], ...areas.map((area) => [area, area])]),
  extinct: choice([
    ["", "All"],
    ["no", "Living"],
    ["yes", "Extinct"],
  ]),
  items: element("input", { type: "number", min: 0, max: catalogue.items.length }),
};
const table = dataTable("Lists", [
  { title: "List", value: (list) => list.name, cell: listLink },
  { title: "Glottolog name", value: (list) => list.glottologName },
  { title: "ISO", value: (list) => list.iso },
  { title: "Family", value: (list) => list.family.name, cell: (list) => groupLink(list.family) },
  { title: "Area", value: (list) => list.area },
  { title: "Items", value: (list) => list.items, numeric: true },
]);
const alphabetical = catalogue.alphabetical();

const showFilters = bindFilters(controls, ({ q, group, area, extinct, items }) => {
  const within = groupByKey(catalogue, group);
  const found = q ? search(q).flatMap(({ list }) => list ?? []) : alphabetical;
  const passes = (list) =>
    (!within || list.ancestry.includes(within)) &&
    (!area || list.area === area) &&
    (!extinct || Boolean(list.extinct) === (extinct === "yes")) &&
    list.items >= Number(items);
  table.show(found.filter(passes));
});

const titles = { q: "Name or code", group: "Family", area: "Area", extinct: "Status", items: "Items, at least" };
const fields = Object.entries(controls).map(([key, control]) => field(titles[key], control, key === "q" ? "grow" : ""));
fill(document.getElementById("app"), element("div", { class: "controls" }, fields), table.element);
onState((params) => {
  // Search leads here for a subgroup that has no page.
  const subgroup = groupByKey(catalogue, params.get("group"));
  const isOffered = [...controls.group.options].some(({ value }) => value === params.get("group"));
  if (subgroup && !isOffered) controls.group.append(element("option", { value: groupKey(subgroup) }, subgroup.name));
  showFilters(params);
});
