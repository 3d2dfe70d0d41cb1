// One item's words, on a map and in a table.
import { groupLink, listLink, loadCatalogue } from "../catalogue.js";
import { bindFilters, dataTable } from "../datatable.js";
import { choice, element, field, fill, onState, remember, table } from "../page.js";
import { colouredLayers, worldMap } from "../worldmap.js";

const [catalogue, cells] = await Promise.all([loadCatalogue(), table(new URL("words.json", location.href).href)]);
const lists = catalogue.alphabetical().filter(({ index }) => index in cells);
const words = (list) =>
  cells[list.index].split(",").map((word) => ({ form: word.replace(/^%/, ""), loan: word.startsWith("%") }));
const plainly = (list) =>
  words(list)
    .map(({ form }) => form)
    .join(", ");
const withLoans = (list) =>
  element(
    "span",
    { class: "form" },
    words(list).flatMap(({ form, loan }, place) => [
      place > 0 && ", ",
      form,
      loan && " ",
      loan && element("span", { class: "tag loan" }, "loan"),
    ]),
  );

const map = await worldMap({
  label: "World map of this item's words",
  describe: (list) => `${list.name}: ${plainly(list)}`,
  entry: (list) => element("span", {}, listLink(list), " ", withLoans(list)),
  moved: (view) => remember({ view }),
});
const rows = dataTable("Words", [
  { title: "List", value: (list) => list.name, cell: listLink },
  { title: "Words", value: plainly, cell: withLoans },
  { title: "Family", value: (list) => list.family.name, cell: (list) => groupLink(list.family) },
  { title: "Area", value: (list) => list.area },
]);
const controls = {
  word: element("input", { type: "search", autocapitalize: "off", spellcheck: "false" }),
  match: choice([
    ["", "Start of the word"],
    ["whole", "Whole word"],
    ["any", "Anywhere"],
  ]),
  family: choice([["", "All"], ...catalogue.families.map(({ name }) => [name, name]).sort()]),
};

const byFirstSound = [...Map.groupBy(lists, (list) => plainly(list)[0])].map(([sound, members]) => ({
  name: `${sound}…`,
  members,
}));
const TESTS = {
  "": (form, word) => form.startsWith(word),
  whole: (form, word) => form === word,
  any: (form, word) => form.includes(word),
};

const showFilters = bindFilters(controls, ({ word, match, family }) => {
  const found = lists.filter(
    (list) =>
      (!family || list.family.name === family) && words(list).some(({ form }) => !word || TESTS[match](form, word)),
  );
  rows.show(found);
  if (!word && !family) return map.show(colouredLayers(byFirstSound, lists, "Other first sounds"));
  map.show([
    { className: "c2", lists: found, label: "Matching", extra: 1 },
    { className: "faint", lists, label: "Others" },
  ]);
});

const fields = [field("Word", controls.word, "grow"), field("Match", controls.match), field("Family", controls.family)];
fill(document.getElementById("app"), element("div", { class: "controls" }, fields), map.figure, rows.element);
onState((params) => {
  map.restore(params.get("view"));
  showFilters(params);
});
