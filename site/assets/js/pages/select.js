// Choosing lists, and taking their matrix.
import { comparePath, groupByKey, listLink, loadCatalogue } from "../catalogue.js";
import { loadCodes } from "../codes.js";
import { cancel, compute } from "../compute.js";
import { downloadLabelledPairs, downloadMatches, downloadPairs, downloadSquare } from "../csv.js";
import { entriesIn } from "../entries.js";
import { finder, loadSearch } from "../finder.js";
import { drawHeatmap, offerHeatmapSaving } from "../heatmap.js";
import {
  address,
  button,
  caption,
  choice,
  count,
  counted,
  element,
  field,
  fill,
  link,
  onState,
  remember,
  statusLine,
  table,
} from "../page.js";
import { keepDrawn, loadPlotly } from "../plot.js";
import { matchesOf, report } from "../report.js";
import { folded } from "../search.js";
import { uncertaintyOf } from "../uncertainty.js";
import { worldMap } from "../worldmap.js";

const MAX_LISTS = 2000;
const MAX_IN_HEATMAP = 500;

const catalogue = await loadCatalogue();
const groupsByName = Map.groupBy(catalogue.groups, ({ name }) => folded(name));
// What was pasted, in its order: { label, code, meaning, list }, or { label, code, group }.
let entries = [];
// The lists that were added in other ways.
const added = new Set();
// All lists of both kinds; and the same in the data's order, as the matrices have them.
let [chosen, lists, matrices, order] = [new Set(), [], null, []];
// The tables that only pasted rows need.
let pasting;

const [message, status, labelling] = [statusLine(), statusLine(), caption()];
const [heading, chips] = [element("h2"), element("ul", { class: "chips" })];
const [pasteStatus, pasteReport] = [statusLine(), element("div")];
const heatmap = element("div", { class: "heatmap" });
const figure = element(
  "figure",
  { hidden: true },
  heatmap,
  element("figcaption", {}, "In the order of the world tree. Click a cell to compare its two lists."),
);
const options = {
  measure: choice(
    [
      ["ldnd", "LDND"],
      ["ldn", "LDN"],
    ],
    optionsChanged,
  ),
  labels: choice(
    [
      ["given", "As pasted"],
      ["id", "ID"],
      ["iso", "ISO code"],
      ["glottocode", "Glottocode"],
    ],
    optionsChanged,
  ),
};
const matchesButton = button("Matches CSV", () => downloadMatches(catalogue, matchesOf(ownRows(), pasting.notes)));
const downloads = [
  button("Square CSV", () => downloadSquare(catalogue, rows(), matrices, options.measure.value), {
    class: "button primary",
  }),
  button("Pair list CSV", savePairs),
];

async function savePairs() {
  const [asked, numbers] = [rows(), matrices];
  if (!ownRows().length) return downloadPairs(catalogue, asked, numbers);
  return downloadLabelledPairs(catalogue, asked, numbers, await uncertaintyOf(catalogue, lists, status));
}

const ownRows = (some = entries) => some.filter(({ group }) => !group);

/** Why these cannot all be added, or "" if they can. */
function refusal(moreLists, moreEntries = []) {
  const own = ownRows([...entries, ...moreEntries]);
  const others = new Set([...added, ...moreLists]);
  for (const { list } of own) others.delete(list);
  const total = own.length + others.size;
  return total > MAX_LISTS
    ? `Nothing was added. That would make ${count(total)} lists, and the limit here is ${count(MAX_LISTS)}. The downloads page has the whole matrix.`
    : "";
}

function add(more) {
  message.textContent = refusal(more);
  const fits = !message.textContent;
  if (fits) for (const list of more) added.add(list);
  changed();
  return fits;
}

function addInMatrix(candidates) {
  const all = new Set(candidates);
  const usable = [...all].filter(({ leftOut }) => !leftOut);
  if (add(usable) && usable.length < all.size) {
    message.textContent = `Passed over ${counted(all.size - usable.length, "list")} outside the matrix. Add any of those by name.`;
  }
}

function remove(list) {
  added.delete(list);
  entries = entries.filter((entry) => entry.list !== list);
  changed();
}

const checkbox = (list) =>
  element("input", {
    type: "checkbox",
    "data-choice": list.index,
    checked: chosen.has(list),
    onchange: ({ target }) => (target.checked ? add([list]) : remove(list)),
  });

/** The pasted rows, then the other lists. A code that is missing, or shared by several lists, cannot label alone. */
function rows() {
  const key = options.labels.value;
  const pastedLists = new Set(entries.map(({ list }) => list));
  const others = lists.filter((list) => !pastedLists.has(list)).map((list) => ({ label: list.id, list }));
  const [uses, at] = [Map.groupBy(lists, (list) => list[key]), new Map(lists.map((list, place) => [list, place]))];
  const coded = (list) =>
    !list[key] ? list.id : uses.get(list[key]).length > 1 ? `${list[key]}_${list.id}` : list[key];
  return [...ownRows(), ...others].map(({ label, list }) => ({
    label: key === "given" || !list ? label : coded(list),
    list,
    at: at.get(list),
  }));
}

function optionsChanged() {
  const { measure, labels: key } = options;
  remember({ measure: measure.selectedIndex && measure.value, labels: key.selectedIndex && key.value });
  const other = rows()
    .filter(({ label, list }) => key.selectedIndex && list && label !== list[key.value])
    .map(({ label }) => label);
  labelling.textContent = other.length
    ? `Where the code is missing or shared, the ID is used or added: ${other.slice(0, 6).join(", ")}${other.length > 6 ? ` and ${other.length - 6} more` : ""}.`
    : "";
  draw();
}

async function draw() {
  figure.hidden = !matrices || lists.length > MAX_IN_HEATMAP;
  if (figure.hidden) return;
  const values = matrices[options.measure.value];
  const cells = order.map((row) =>
    order.map((column) => values[row * lists.length + column]).map((value) => (Number.isNaN(value) ? null : value)),
  );
  await drawHeatmap(heatmap, {
    labels: order.map((row) => lists[row].name),
    rows: cells,
    title: options.measure.value.toUpperCase(),
  });
  heatmap.removeAllListeners("plotly_click");
  heatmap.on("plotly_click", ({ points: [{ pointIndex }] }) => {
    const [a, b] = pointIndex.map((row) => lists[order[row]].id);
    if (a !== b) location.href = address(comparePath(a, b));
  });
}

/** A list that is not in the tree stands beside its nearest one that is. */
function treeOrder(leaves) {
  const place = new Map(leaves.map((index, at) => [index, at]));
  const all = lists.map((_, row) => row);
  const inTree = all.filter((row) => place.has(lists[row].index));
  const distance = (row, other) => matrices.ldnd[row * lists.length + other];
  const nearest = (row) => inTree.toSorted((a, b) => distance(row, a) - distance(row, b))[0];
  const keys = all.map((row) => place.get(lists[row].index) ?? (place.get(lists[nearest(row)]?.index) ?? 0) + 0.5);
  return all.sort((a, b) => keys[a] - keys[b]);
}

function take(entry, list) {
  const focused = document.activeElement.name;
  entry.list = list;
  changed();
  if (focused) pasteReport.querySelector(`[name="${focused}"]:checked`)?.focus();
}

function drop(entry) {
  entries = entries.filter((each) => each !== entry);
  changed();
}

function showReport() {
  const { headline, lines } = entries.length ? report(entries, { ...pasting, catalogue, chosen, take, drop }) : {};
  pasteStatus.textContent = headline ?? "";
  fill(pasteReport, lines);
  matchesButton.hidden = !ownRows().length;
}

/** A label or a list that is not the code's own is kept with the number of its row. */
function rememberChoice() {
  const numbered = (value) => entries.map((entry, place) => value(entry) && `${place}:${value(entry)}`);
  remember({
    group: "",
    list: lists.filter((list) => added.has(list)).map(({ id }) => id),
    code: entries.map(({ code }) => code || " "),
    label: numbered(({ label, code }) => label !== code && label),
    take: numbered(({ list, meaning }) => list !== meaning?.list && list?.id),
  });
}

async function changed() {
  chosen = new Set([...added, ...entries.flatMap(({ list }) => list ?? [])]);
  [lists, matrices] = [[...chosen].sort((a, b) => a.index - b.index), null];
  rememberChoice();
  showReport();
  heading.textContent = `${counted(lists.length, "list")} chosen`;
  const chip = (list) =>
    element(
      "li",
      {},
      link(list.url, list.name),
      list.leftOut && element("small", {}, ` (${list.leftOut})`),
      button("×", () => remove(list), { class: "link", "aria-label": `Remove ${list.name}` }),
    );
  fill(chips, lists.map(chip));
  for (const box of document.querySelectorAll("[data-choice]"))
    box.checked = chosen.has(catalogue.lists[box.dataset.choice]);
  map.show([
    { className: "c2", lists, label: "Chosen", extra: 2 },
    { className: "faint", lists: catalogue.lists, label: "Others" },
  ]);
  for (const each of downloads) each.disabled = true;
  optionsChanged();
  if (lists.length < 2) {
    cancel(status);
    status.textContent = "Choose at least two lists.";
    return;
  }
  if (lists.length <= MAX_IN_HEATMAP) loadPlotly(); // while the worker computes
  const { leaves } = await table("data/tree.json");
  const asked = lists;
  const result = await compute("matrix", { lists: asked.map(({ index }) => index) }, status);
  if (asked !== lists) return;
  matrices = { ...result, size: lists.length };
  order = treeOrder(leaves);
  for (const each of downloads) each.disabled = false;
  if (lists.length > MAX_IN_HEATMAP)
    status.textContent = `Ready to download. A heatmap is drawn for up to ${MAX_IN_HEATMAP} lists.`;
  draw();
}

const map = await worldMap({
  label: "World map for choosing lists",
  entry: (list) => element("label", {}, checkbox(list), listLink(list)),
  boxed: addInMatrix,
});
const search = finder({
  label: "Add a language, family or subgroup",
  placeholder: "Name or code",
  choose({ list, group }, input) {
    input.value = "";
    if (list) add([list]);
    else addInMatrix(group.members);
  },
});
const pasted = element("textarea", {
  rows: 5,
  placeholder: "en, deu, zho_Hans, Farsi, stan1290 …",
  autocapitalize: "off",
  spellcheck: "false",
});

async function loadPasting() {
  const [find, codes, notes] = await Promise.all([loadSearch(), loadCodes(), table("data/code-notes.json")]);
  pasting = { search: find, codes, notes };
}

/** Of several groups with one name, the largest. */
const groupCalled = (text) =>
  groupsByName.get(folded(text))?.toSorted((a, b) => b.members.length - a.members.length)[0];

function resolved({ label, code }) {
  const meaning = pasting.codes.meaning(code);
  const group = !meaning?.list && !meaning?.isCode && label === code && groupCalled(code);
  return group ? { label, code, group } : { label, code, meaning, list: meaning?.list };
}

async function addPasted() {
  await loadPasting();
  const { codes, notes } = pasting;
  const isKnown = (text) => Boolean(codes.meaning(text) ?? groupCalled(text));
  const more = entriesIn(pasted.value, codes, isKnown, notes).map(resolved);
  const members = more.flatMap(({ group }) => group?.members.filter(({ leftOut }) => !leftOut) ?? []);
  const refused = refusal(members, more);
  if (refused) {
    pasteStatus.textContent = refused;
    return;
  }
  pasted.value = "";
  entries.push(...more);
  add(members);
}

async function entriesOf(params) {
  const codes = params.getAll("code").slice(0, MAX_LISTS);
  if (codes.length) await loadPasting();
  const byRow = (key) => new Map(params.getAll(key).map((text) => [parseInt(text, 10), text.replace(/^\d+:/, "")]));
  const [labels, taken] = [byRow("label"), byRow("take")];
  return codes.map((code, place) => {
    const entry = resolved({ label: labels.get(place) ?? code, code: code.trim() });
    return entry.group ? entry : { ...entry, list: catalogue.byId.get(taken.get(place)) ?? entry.list };
  });
}

const boxing = element("input", { type: "checkbox", onchange: () => map.setBoxing(boxing.checked) });

fill(
  document.getElementById("app"),
  element(
    "div",
    { class: "columns" },
    element(
      "div",
      {},
      element("p", {}, field("Add a language, family or subgroup", search)),
      element("p", {}, field("Or paste codes, tags or names, or two columns headed label and code", pasted)),
      element("p", {}, button("Add these", addPasted)),
      pasteStatus,
      pasteReport,
    ),
    element(
      "div",
      {},
      element("p", {}, element("label", {}, boxing, "Drag a box on the map to add an area")),
      map.figure,
    ),
  ),
  heading,
  message,
  chips,
  element(
    "div",
    { class: "controls" },
    field("Measure", options.measure),
    field("Labels", options.labels),
    downloads,
    matchesButton,
    button("Clear", () => {
      added.clear();
      entries = [];
      add([]);
    }),
  ),
  labelling,
  status,
  figure,
);
offerHeatmapSaving(heatmap);
keepDrawn(heatmap, draw);

onState(async (params) => {
  for (const [key, control] of Object.entries(options)) {
    control.selectedIndex = Math.max(
      0,
      [...control.options].findIndex(({ value }) => value === params.get(key)),
    );
  }
  const [ids, group] = [params.getAll("list"), groupByKey(catalogue, params.get("group"))];
  entries = await entriesOf(params);
  added.clear();
  add(ids.flatMap((id) => catalogue.byId.get(id) ?? []));
  if (group) addInMatrix(group.members);
  const missing = ids.filter((id) => !catalogue.byId.has(id));
  if (missing.length) message.textContent = `Not on this site: ${missing.join(", ")}.`;
});
