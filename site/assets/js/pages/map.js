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
const isRelative = (list) => origin.family.isFamily && list.family === origin.family;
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
function oneForEachLanguage(lists) {
  const languages = Map.groupBy(lists.toSorted(byDistance), ({ language }) => language);
  return [...languages.values()].map(([nearest]) => nearest);
}

function nearestLanguages(lists) {
  const languages = oneForEachLanguage(lists);
  return (languages.length > NEAREST ? languages : lists.toSorted(byDistance)).slice(0, NEAREST);
}

/** The family's next languages, which a visitor looks for even where their words are no more alike than chance. */
function furtherRelatives(lists, nearest) {
  const listed = new Set([origin, ...nearest].map(({ language }) => language));
  return oneForEachLanguage(lists.filter((list) => isRelative(list) && !listed.has(list.language))).slice(0, NEAREST);
}

function listing(heading, lists) {
  const compared = (other) => comparePath(origin.id, other.id);
  return (
    lists.length > 0 &&
    element("div", {}, element("h2", {}, heading), neighbourTable(lists, found, likeChance, compared))
  );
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
  const far = others.filter(({ index }) => likeChance(found[index]));
  const ordinary = others.filter((list) => list.ordinary);
  const nearest = nearestLanguages(ordinary);
  const relatives = furtherRelatives(ordinary, nearest);
  const named = [origin, ...nearest.filter((list) => close.includes(list) || isRelative(list)), ...relatives];
  // The origin lies under the others, and is wide enough to show as a ring around those on its spot.
  map.show(
    [
      ...layers,
      { className: "c8", lists: far.filter(isRelative), label: `${origin.family.name}, but like chance`, extra: 2 },
      { className: "chosen", lists: [origin], label: origin.name, extra: 14 },
      { className: "faint", lists: far.filter((list) => !isRelative(list)), label: "Like chance", extra: -1 },
    ],
    [...named, ...close.slice(0, NEAREST)],
  );
  if (zoomIn && close.length + named.length > 1) map.fit([...named, ...close]);
  fill(
    nearestLists,
    listing(`Nearest to ${origin.name}`, nearest),
    listing(`Next in ${origin.family.name}`, relatives),
  );
  const few = catalogue.lists.length - 1 - others.length;
  fill(
    status,
    "Distances from ",
    listLink(origin),
    few ? `. Left off: ${count(few)} with fewer than ${Math.ceil(enough)} items in common.` : ".",
  );
}

function titleOf(list, group) {
  if (list) return `Map of distances from ${list.name}`;
  return group ? `Map of the lists of ${group.name}` : "World map of the word lists";
}

onState((params) => {
  const group = groupByKey(catalogue, params.get("group"));
  [origin, found] = [catalogue.byId.get(params.get("from"))];
  search.input.value = (origin || group)?.name ?? "";
  map.figure.dataset.title = titleOf(origin, group);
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
