// On an item's page: where each cognate set of a chosen family is used.
import { loadCatalogue } from "./catalogue.js";
import { loadRules, loadSets } from "./cognates.js";
import { choice, element, field, onState, remember } from "./page.js";
import { colouredLayers, worldMap } from "./worldmap.js";

const section = document.getElementById("sets");
const item = Number(section.dataset.item);
const [catalogue, { files }] = await Promise.all([loadCatalogue(), loadRules()]);
const families = catalogue.groups.filter(({ parent, url }) => !parent && url in files);
const wordsOf = new Map();
const view = element("div");
let map;

function commonest(words) {
  const spellings = [...Map.groupBy(words, ({ text }) => text)];
  return spellings.reduce((most, each) => (each[1].length > most[1].length ? each : most))[0];
}

async function show(url) {
  const family = families.find((each) => each.url === url);
  view.hidden = !family;
  if (!family) return;
  map ??= worldMap({
    label: "Map of this item's cognate sets",
    describe: (list) => [list.name, ...(wordsOf.get(list) ?? []).map(({ text }) => text)].join(" "),
  });
  const [sets, drawn] = await Promise.all([loadSets(family), map]);
  if (menu.value !== url) return;
  const lists = family.members.filter(sets.wordsOf);
  const ofItem = (list) => sets.wordsOf(list).filter((word) => word.item === item);
  for (const list of lists) wordsOf.set(list, ofItem(list));
  // A list with words of two sets is shown in that of its first.
  const firsts = lists.flatMap((list) =>
    wordsOf
      .get(list)
      .slice(0, 1)
      .map((word) => ({ ...word, list })),
  );
  const groups = [...Map.groupBy(firsts, ({ set }) => set)].map(([set, words]) => ({
    name: `${set}: ${commonest(words)}`,
    members: words.map(({ list }) => list),
  }));
  view.replaceChildren(drawn.figure);
  drawn.show(colouredLayers(groups, lists, "Other words, or none"));
  drawn.fit(lists);
}

const named = families.map(({ url, name }) => [url, name]).sort((a, b) => a[1].localeCompare(b[1]));
const usual = families.length === 1 ? families[0].url : "";
const menu = choice([...(usual ? [] : [["", "Choose one"]]), ...named], () => {
  remember({ sets: menu.value });
  show(menu.value);
});
section.append(element("div", { class: "controls" }, field("Sets of the family", menu)), view);
onState((params) => {
  menu.value = named.find(([url]) => url === params.get("sets"))?.[0] ?? usual;
  return show(menu.value);
});
