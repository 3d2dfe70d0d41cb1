// The world map: by family, within one group, or by distance from one list.
import { comparePath, groupByKey, groupKey, listLink, loadCatalogue } from "../catalogue.js";
import { cancel, compute } from "../compute.js";
import { finder } from "../finder.js";
import { fourDecimals } from "../method.js";
import { button, count, element, field, fill, link, onState, remember, stateText, statusLine } from "../page.js";
import { colouredLayers, worldMap } from "../worldmap.js";

// Unrelated lists lie near 1, so the steps narrow towards it.
const STEPS = [0.5, 0.7, 0.8, 0.87, 0.93];

const catalogue = await loadCatalogue();
const status = statusLine();
let [origin, found] = [];

const distanceOf = (list) => found && fourDecimals(found[list.index].ldnd);
const map = await worldMap({
  label: "World map of all lists",
  describe: (list) => `${list.name} · ${distanceOf(list) || list.family.name}`,
  entry: (list) =>
    element(
      "span",
      {},
      listLink(list),
      " · ",
      found && list !== origin
        ? link(comparePath(origin.id, list.id), distanceOf(list) || "compare")
        : link(`map/${stateText({ from: list.id })}`, "distances"),
    ),
  moved: (view) => remember({ view }),
});
const search = finder({
  label: "Colour by distance from a language, or show a family",
  placeholder: "A language, family or subgroup",
  choose: ({ list, group }) => (location.hash = stateText(list ? { from: list.id } : { group: groupKey(group) })),
});
const reset = button("Colour by family", () => (location.hash = ""));
const controls = [field("Distance from a language, or one family", search, "grow"), reset];
fill(document.getElementById("app"), element("div", { class: "controls" }, controls), status, map.figure);

function showGroup(group) {
  let parted = group;
  while (parted.children[0]?.members.length === group.members.length) [parted] = parted.children;
  const layers = colouredLayers(
    parted.children,
    group.members,
    parted.children.length ? `Other ${group.name}` : group.name,
  );
  map.show([
    ...layers.map((layer) => ({ ...layer, extra: 0.5 })),
    { className: "faint", lists: catalogue.lists, label: "Other lists", extra: -1 },
  ]);
  map.fit(group.members);
}

async function showDistances() {
  found = await compute("row", { list: origin.index }, status);
  const enough = Math.min(catalogue.settings.itemsForNeighbours, origin.items) / 2;
  const others = catalogue.lists.filter(
    (list) => list !== origin && found[list.index].shared >= enough && found[list.index].ldnd >= 0,
  );
  const between = (low, high) => others.filter(({ index }) => found[index].ldnd >= low && found[index].ldnd < high);
  const layers = STEPS.map((high, step) => ({
    className: `d${step}`,
    lists: between(STEPS[step - 1] ?? 0, high),
    label: step ? `${STEPS[step - 1]} to ${high}` : `LDND below ${high}`,
    extra: step < STEPS.length - 1 ? 2 : 0,
  }));
  const chance = {
    className: "faint",
    lists: between(STEPS.at(-1), Infinity),
    label: `${STEPS.at(-1)} and over: like chance`,
    extra: -1,
  };
  map.show([{ className: "chosen", lists: [origin], label: origin.name, extra: 8 }, ...layers, chance], [origin]);
  const few = catalogue.lists.length - 1 - others.length;
  fill(
    status,
    "Distances from ",
    listLink(origin),
    few ? `. Left off: ${count(few)} with fewer than ${Math.ceil(enough)} items in common.` : ".",
  );
}

onState((params) => {
  const group = groupByKey(catalogue, params.get("group"));
  [origin, found] = [catalogue.byId.get(params.get("from"))];
  search.input.value = (origin || group)?.name ?? "";
  reset.hidden = !origin && !group;
  cancel(status);
  map.restore(null);
  if (origin) showDistances();
  else if (group) showGroup(group);
  else map.show(colouredLayers(catalogue.families, catalogue.lists, "Others"));
  if (params.has("view")) map.restore(params.get("view"));
  const missing = !origin && !group && (params.get("from") ?? params.get("group"));
  if (missing) status.textContent = `This site has nothing named “${missing}”.`;
});
