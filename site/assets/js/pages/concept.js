// One item's words, on a map and in a table.
import { approximateIpa } from "../approximate.js";
import { groupByKey, groupKey, groupLink, listLink, loadCatalogue } from "../catalogue.js";
import { bindFilters, dataTable } from "../datatable.js";
import { finder } from "../finder.js";
import { button, caption, choice, element, field, fill, onState, remember, state, table } from "../page.js";
import { colouredLayers, worldMap } from "../worldmap.js";

const MAX_NAMED = 100;
const TESTS = {
  "": (form, word) => form.startsWith(word),
  whole: (form, word) => form === word,
  any: (form, word) => form.includes(word),
};

const [catalogue, cells, sounds] = await Promise.all([
  loadCatalogue(),
  table(new URL("words.json", location.href).href),
  table("data/ipa.json"),
]);
const inCode = !catalogue.settings.comparesIpa;
const gloss = document.querySelector("h1").textContent;
const lists = catalogue.alphabetical().filter(({ index }) => index in cells);
const words = (list) =>
  cells[list.index].split(",").map((word) => ({ form: word.replace(/^%/, ""), loan: word.startsWith("%") }));
const plainly = (list) =>
  words(list)
    .map(({ form }) => form)
    .join(", ");
const inFull = (list) =>
  element(
    "span",
    {},
    words(list).flatMap(({ form, loan }, place) => [
      place > 0 && ", ",
      element("span", { class: "form" }, form),
      inCode && " ",
      inCode && element("span", { class: "approximate", lang: "und-fonipa" }, `[${approximateIpa(form, sounds)}]`),
      loan && " ",
      loan && element("span", { class: "tag loan" }, "loan"),
    ]),
  );

const map = await worldMap({
  label: "World map of this item's words",
  describe: (list) => `${list.name}: ${plainly(list)}`,
  entry: (list) => element("span", {}, listLink(list), " ", inFull(list)),
  moved: (view) => remember({ view }),
});
const rows = dataTable("Words", [
  { title: "List", value: (list) => list.name, cell: listLink },
  { title: "Words", value: plainly, cell: inFull },
  { title: "Family", value: (list) => list.family.name, cell: (list) => groupLink(list.family) },
  { title: "Area", value: (list) => list.area },
]);
const controls = {
  word: element("input", { type: "search", size: 10, autocapitalize: "off", spellcheck: "false" }),
  match: choice([
    ["", "Start of the word"],
    ["whole", "Whole word"],
    ["any", "Anywhere"],
  ]),
};
const search = finder({
  label: "Narrow to a family, subgroup or language",
  placeholder: "Any family, subgroup or language",
  choose: ({ list, group }) => narrow({ list: list?.id, group: group && groupKey(group) }),
});
const widen = button("All lists", () => {
  narrow({});
  search.input.focus();
});
const missing = element("p", { class: "note", role: "status" });
// What the page is narrowed to: { name, members }, or nothing.
let scope;

/** A list stands for all lists of its language. `family` is a family's name. */
function scopeOf(params) {
  const list = catalogue.byId.get(params.get("list"));
  if (list) return { name: list.name, members: catalogue.lists.filter(({ language }) => language === list.language) };
  return (
    groupByKey(catalogue, params.get("group")) || catalogue.families.find(({ name }) => name === params.get("family"))
  );
}

function byFirstSound(shown) {
  const groups = Map.groupBy(shown, (list) => plainly(list)[0]);
  return [...groups].map(([sound, members]) => ({ name: `${sound}…`, members }));
}

const showFilters = bindFilters(controls, ({ word: typed, match }) => {
  const word = typed.trim();
  const members = new Set(scope?.members ?? lists);
  const within = lists.filter((list) => members.has(list));
  const found = within.filter((list) => !word || words(list).some(({ form }) => TESTS[match](form, word)));
  const layers = word
    ? [
        { className: "c2", lists: found, label: `Matching “${word}”`, extra: 1 },
        { className: "faint", lists: within, label: "Others" },
      ]
    : colouredLayers(byFirstSound(within), within, "Other first sounds");
  rows.show(found);
  const named = found.length <= MAX_NAMED ? found : [];
  map.show(
    layers,
    named.map((list) => ({ place: list.place, name: plainly(list) })),
  );
});

function narrow({ list, group }) {
  remember({ list, group, family: "", view: "", shown: "" });
  show(state());
}

function show(params) {
  scope = scopeOf(params);
  const asked = params.get("list") ?? params.get("group") ?? params.get("family");
  missing.hidden = Boolean(scope) || !asked;
  missing.textContent = `This site has nothing named “${asked}”, so all lists are shown.`;
  search.input.value = scope?.name ?? "";
  widen.hidden = !scope;
  map.figure.dataset.title = `Words for ${gloss}${scope ? ` in ${scope.name}` : ""}`;
  map.restore(params.get("view"));
  if (scope && !params.has("view")) map.fit(scope.members);
  showFilters(params);
}

const fields = [field("Lists", search, "grow"), widen, field("Word", controls.word), field("Match", controls.match)];
rows.element.classList.add("concept-words");
fill(
  document.getElementById("app"),
  element("div", { class: "controls" }, fields),
  missing,
  map.figure,
  inCode && caption("In brackets is approximate IPA: an ASJPcode symbol stands for several similar sounds."),
  rows.element,
);
onState(show);
