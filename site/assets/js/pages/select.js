// Choosing lists, and taking their matrix.
import { groupByKey, listLink, loadCatalogue } from "../catalogue.js";
import { cancel, compute } from "../compute.js";
import { downloadLabelledPairs, downloadPairs, downloadSquare } from "../csv.js";
import { finder } from "../finder.js";
import { aboutLdnd } from "../glossary.js";
import { button, caption, chip, choice, counted, element, field, fill, link, statusLine } from "../page.js";
import { pasteBox } from "../pastebox.js";
import { loadPlotly } from "../plot.js";
import { rememberedRows, Selection } from "../selection.js";
import { MAX_IN_HEATMAP, selectionHeatmap } from "../selectionheatmap.js";
import { onState, remember, showChoice } from "../state.js";
import { uncertaintyOf } from "../uncertainty.js";
import { worldMap } from "../worldmap.js";

const MEASURES = { ldnd: "LDND", ldn: "LDN" };
const LABELS = { given: "As pasted", id: "ID", iso: "ISO code", glottocode: "Glottocode" };
const LABELS_NAMED = 6;

const catalogue = await loadCatalogue();
const selection = new Selection();
let [lists, matrices] = [[], null];

const [message, status, labelling] = [statusLine(), statusLine(), caption()];
const [heading, chips] = [element("h2"), element("ul", { class: "chips" })];
const [measure, labels] = [MEASURES, LABELS].map((options) => choice(Object.entries(options), optionsChanged));
const pasting = pasteBox(catalogue, selection, changed);
const downloads = [button("Square CSV", saveSquare, { class: "button primary" }), button("Pair list CSV", savePairs)];

function saveSquare() {
  return downloadSquare(catalogue, selection.rows(labels.value), matrices, measure.value);
}

async function savePairs() {
  const [rows, numbers] = [selection.rows(labels.value), matrices];
  if (!selection.ownRows.length) return downloadPairs(catalogue, rows, numbers);
  return downloadLabelledPairs(catalogue, rows, numbers, await uncertaintyOf(catalogue, lists, status));
}

function add(more, remark = "") {
  changed(selection.add(more) || remark);
}

function addInMatrix(candidates) {
  const all = [...new Set(candidates)];
  const usable = all.filter(({ leftOut }) => !leftOut);
  const passed = all.length - usable.length;
  add(usable, passed ? `Passed over ${counted(passed, "list")} outside the matrix. Add any of those by name.` : "");
}

function remove(list) {
  selection.remove(list);
  changed();
}

/** A new entry in the history, so that Back undoes it. */
function clear() {
  location.hash = "";
}

function optionsChanged() {
  remember({ measure: measure.selectedIndex && measure.value, labels: labels.selectedIndex && labels.value });
  const other = selection
    .rows(labels.value)
    .filter(({ label, list }) => labels.selectedIndex && list && label !== list[labels.value])
    .map(({ label }) => label);
  const more = other.length > LABELS_NAMED ? ` and ${other.length - LABELS_NAMED} more` : "";
  const some = other.slice(0, LABELS_NAMED).join(", ") + more;
  labelling.textContent = some && `Where the code is missing or shared, the ID is used or added: ${some}.`;
  showHeatmap({ lists, matrices, measure: measure.value });
}

function showChosen() {
  const chosen = new Set(lists);
  pasting.showReport(chosen);
  heading.textContent = `${counted(lists.length, "list")} chosen`;
  const named = (list) => [link(list.url, list.name), list.leftOut && element("small", {}, ` (${list.leftOut})`)];
  fill(
    chips,
    lists.map((list) => chip(list.name, () => remove(list), named(list))),
  );
  for (const box of document.querySelectorAll("[data-choice]"))
    box.checked = chosen.has(catalogue.lists[box.dataset.choice]);
  map.show([
    { className: "c2", lists, label: "Chosen", extra: 2 },
    { className: "faint", lists: catalogue.lists, label: "Others" },
  ]);
}

function setMatrices(computed) {
  matrices = computed && { ...computed, size: lists.length };
  for (const each of downloads) each.disabled = !matrices;
  optionsChanged();
}

async function changed(remark = "") {
  lists = selection.lists;
  message.textContent = remark;
  selection.remember();
  showChosen();
  setMatrices(null);
  if (lists.length < 2) {
    cancel(status);
    status.textContent = "Choose at least two lists.";
    return;
  }
  if (lists.length <= MAX_IN_HEATMAP) loadPlotly(); // while the worker computes
  setMatrices(await compute("matrix", { lists: lists.map(({ index }) => index) }, status));
  if (lists.length > MAX_IN_HEATMAP)
    status.textContent = `Ready to download. A heatmap is drawn for up to ${MAX_IN_HEATMAP} lists.`;
}

const checkbox = (list) =>
  element("input", {
    type: "checkbox",
    "data-choice": list.index,
    checked: lists.includes(list),
    onchange: ({ target }) => (target.checked ? add([list]) : remove(list)),
  });
const map = await worldMap({
  label: "World map for choosing lists",
  entry: (list) => element("label", {}, checkbox(list), listLink(list)),
  boxed: addInMatrix,
});
const boxing = element("input", { type: "checkbox", onchange: () => map.setBoxing(boxing.checked) });
const search = finder({
  label: "Add a language, family or subgroup",
  placeholder: "Name or code",
  choose({ list, group }, input) {
    input.value = "";
    if (list) add([list]);
    else addInMatrix(group.members);
  },
});

const app = document.getElementById("app");
const byName = [element("p", {}, field(search.input.ariaLabel, search)), ...pasting.parts];
const byPlace = [element("p", {}, element("label", {}, boxing, "Drag a box on the map to add an area")), map.figure];
const options = [field("Measure", measure), field("Labels", labels)];
fill(
  app,
  element("div", { class: "columns" }, element("div", {}, byName), element("div", {}, byPlace)),
  heading,
  message,
  chips,
  element("div", { class: "controls" }, options, downloads, pasting.matchesButton, button("Clear", clear)),
  caption(aboutLdnd()),
  labelling,
  status,
);
const showHeatmap = selectionHeatmap(app);

onState(async (params) => {
  showChoice(measure, params.get("measure"));
  showChoice(labels, params.get("labels"));
  const entries = await pasting.entriesOf(rememberedRows(params));
  const [ids, group] = [params.getAll("list"), groupByKey(catalogue, params.get("group"))];
  const missing = ids.filter((id) => !catalogue.byId.has(id));
  selection.clear();
  selection.add([], entries);
  add(ids.flatMap((id) => catalogue.byId.get(id) ?? []));
  if (group) addInMatrix(group.members);
  else if (params.has("group")) missing.push(params.get("group"));
  if (missing.length) message.textContent = `Not on this site: ${missing.join(", ")}.`;
});
