// The world map: by family, within one group, or by distance from one list.
import { comparePath, groupByKey, groupKey, listLink, loadCatalogue } from "../catalogue.js";
import { loadChance } from "../chance.js";
import { cancel, compute } from "../compute.js";
import { finder } from "../finder.js";
import { fourDecimals } from "../method.js";
import { neighbourTable } from "../neighbours.js";
import { button, count, element, field, fill, link, onState, remember, stateText, statusLine } from "../page.js";
import { colouredLayers, worldMap } from "../worldmap.js";

// Unrelated lists lie near 1, so the steps narrow towards it.
const STEPS = [0.5, 0.65, 0.75, 0.82];
const NEAREST = 10;

const [catalogue, likeChance] = await Promise.all([loadCatalogue(), loadChance()]);
const [status, nearestLists] = [statusLine(), element("section", { class: "columns" })];
let [origin, found] = [];

const distanceOf = (list) => found && fourDecimals(found[list.index].ldnd);
const byDistance = (a, b) => found[a.index].ldnd - found[b.index].ldnd;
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
fill(document.getElementById("app"), element("div", { class: "controls" }, controls), status, map.figure, nearestLists);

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

/** The nearest list of each language, so that one language's dialects do not fill the table. */
function nearestLanguages(lists) {
  const ranked = lists.filter(({ ordinary }) => ordinary).sort(byDistance);
  const firsts = new Map();
  for (const list of ranked) {
    const language = list.iso || list.glottocode || list;
    if (!firsts.has(language)) firsts.set(language, list);
  }
  return (firsts.size > NEAREST ? [...firsts.values()] : ranked).slice(0, NEAREST);
}

async function showDistances(zoomIn) {
  found = await compute("row", { list: origin.index }, status);
  const enough = Math.min(catalogue.settings.itemsForNeighbours, origin.items) / 2;
  const others = catalogue.lists.filter(
    (list) => list !== origin && found[list.index].shared >= enough && found[list.index].ldnd >= 0,
  );
  const close = others.filter(({ index }) => !likeChance(found[index])).sort(byDistance);
  const layers = [...STEPS, Infinity].map((high, step) => {
    const low = STEPS[step - 1] ?? 0;
    const range = high === Infinity ? `${low} and over` : `${low} to ${high}`;
    return {
      className: `d${step}`,
      lists: close.filter(({ index }) => found[index].ldnd >= low && found[index].ldnd < high),
      label: step ? range : `LDND below ${high}`,
      extra: 2,
    };
  });
  const chance = {
    className: "faint",
    lists: others.filter(({ index }) => likeChance(found[index])),
    label: "Like chance",
    extra: -1,
  };
  const nearest = nearestLanguages(others);
  // The origin lies under the others, and is wide enough to show as a ring around those on its spot.
  map.show(
    [...layers, { className: "chosen", lists: [origin], label: origin.name, extra: 14 }, chance],
    [origin, ...nearest.filter((list) => close.includes(list)), ...close.slice(0, NEAREST)],
  );
  if (zoomIn && close.length) map.fit([origin, ...close]);
  fill(
    nearestLists,
    nearest.length > 0 &&
      element(
        "div",
        {},
        element("h2", {}, `Nearest to ${origin.name}`),
        neighbourTable(nearest, found, likeChance, (other) => comparePath(origin.id, other.id)),
      ),
  );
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
  fill(nearestLists);
  map.restore(null);
  if (origin) showDistances(!params.has("view"));
  else if (group) showGroup(group);
  else map.show(colouredLayers(catalogue.families, catalogue.lists, "Others"));
  if (params.has("view")) map.restore(params.get("view"));
  const missing = !origin && !group && (params.get("from") ?? params.get("group"));
  if (missing) status.textContent = `This site has nothing named “${missing}”.`;
});
