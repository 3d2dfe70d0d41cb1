// Choosing lists, and taking their matrix.
import { comparePath, groupByKey, listLink, loadCatalogue } from "../catalogue.js";
import { cancel, compute } from "../compute.js";
import { downloadPairs, downloadSquare } from "../csv.js";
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
import { report, resolve } from "../paste.js";
import { keepDrawn, loadPlotly } from "../plot.js";
import { worldMap } from "../worldmap.js";

const MAX_LISTS = 2000;
const MAX_IN_HEATMAP = 500;

const catalogue = await loadCatalogue();
const chosen = new Set();
// What the downloads and the heatmap show: the chosen lists in the data's order, as the command writes them.
let [lists, matrices, order] = [[], null, []];

const [message, status, labelling] = [statusLine(), statusLine(), caption()];
const [heading, chips, pasteReport] = [element("h2"), element("ul", { class: "chips" }), element("div")];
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
      ["id", "ID"],
      ["iso", "ISO code"],
      ["glottocode", "Glottocode"],
    ],
    optionsChanged,
  ),
};
const downloads = [
  button("Square CSV", () => downloadSquare(catalogue, labels(), matrices, options.measure.value), {
    class: "button primary",
  }),
  button("Pair list CSV", () => downloadPairs(catalogue, labels(), matrices, lists)),
];

function add(more) {
  const total = new Set([...chosen, ...more]).size;
  message.textContent =
    total > MAX_LISTS
      ? `That would make ${count(total)} lists, and the limit here is ${count(MAX_LISTS)}. The downloads page has the whole matrix.`
      : "";
  if (total <= MAX_LISTS) for (const list of more) chosen.add(list);
  changed();
  return total <= MAX_LISTS;
}

function addInMatrix(candidates) {
  const all = new Set(candidates);
  const usable = [...all].filter(({ leftOut }) => !leftOut);
  if (add(usable) && usable.length < all.size) {
    message.textContent = `Passed over ${counted(all.size - usable.length, "list")} outside the matrix. Add any of those by name.`;
  }
}

function remove(list) {
  chosen.delete(list);
  changed();
}

const checkbox = (list) =>
  element("input", {
    type: "checkbox",
    "data-choice": list.index,
    checked: chosen.has(list),
    onchange: ({ target }) => (target.checked ? add([list]) : remove(list)),
  });

/** A code that is missing, or shared by several chosen lists, cannot label a row alone. */
function labels() {
  const key = options.labels.value;
  const uses = Map.groupBy(lists, (list) => list[key]);
  return lists.map((list) =>
    !list[key] ? list.id : uses.get(list[key]).length > 1 ? `${list[key]}_${list.id}` : list[key],
  );
}

function optionsChanged() {
  const { measure, labels: key } = options;
  remember({ measure: measure.selectedIndex && measure.value, labels: key.selectedIndex && key.value });
  const other = labels().filter((label, place) => label !== lists[place][key.value]);
  labelling.textContent = other.length
    ? `Where the code is missing or shared, the ID is used or added: ${other.slice(0, 6).join(", ")}${other.length > 6 ? ` and ${other.length - 6} more` : ""}.`
    : "";
  draw();
}

async function draw() {
  figure.hidden = !matrices || lists.length > MAX_IN_HEATMAP;
  if (figure.hidden) return;
  const values = matrices[options.measure.value];
  const rows = order.map((row) =>
    order.map((column) => values[row * lists.length + column]).map((value) => (Number.isNaN(value) ? null : value)),
  );
  await drawHeatmap(heatmap, {
    labels: order.map((row) => lists[row].name),
    rows,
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
  const rows = lists.map((_, row) => row);
  const inTree = rows.filter((row) => place.has(lists[row].index));
  const distance = (row, other) => matrices.ldnd[row * lists.length + other];
  const nearest = (row) => inTree.toSorted((a, b) => distance(row, a) - distance(row, b))[0];
  const keys = rows.map((row) => place.get(lists[row].index) ?? (place.get(lists[nearest(row)]?.index) ?? 0) + 0.5);
  return rows.sort((a, b) => keys[a] - keys[b]);
}

async function changed() {
  [lists, matrices] = [[...chosen].sort((a, b) => a.index - b.index), null];
  remember({ group: "", list: lists.map(({ id }) => id) });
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
  matrices = result;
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
  placeholder: "eng, deu, Finnish, stan1290 …",
  autocapitalize: "off",
  spellcheck: "false",
});
async function addPasted() {
  const [find, languages] = await Promise.all([loadSearch(), table("data/iso639.json")]);
  const entries = resolve(pasted.value, find, (text) => languages[catalogue.codeIn(text)]);
  add(entries.flatMap((entry) => entry.chosen));
  fill(pasteReport, report(entries, checkbox, add));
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
      element("p", {}, field("Or paste names, ISO codes or Glottocodes", pasted)),
      element("p", {}, button("Add these", addPasted)),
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
    button("Clear", () => {
      chosen.clear();
      fill(pasteReport);
      add([]);
    }),
  ),
  labelling,
  status,
  figure,
);
offerHeatmapSaving(heatmap);
keepDrawn(heatmap, draw);

onState((params) => {
  for (const [key, control] of Object.entries(options)) {
    control.selectedIndex = Math.max(
      0,
      [...control.options].findIndex(({ value }) => value === params.get(key)),
    );
  }
  const [ids, group] = [params.getAll("list"), groupByKey(catalogue, params.get("group"))];
  chosen.clear();
  add(ids.flatMap((id) => catalogue.byId.get(id) ?? []));
  if (group) addInMatrix(group.members);
  const missing = ids.filter((id) => !catalogue.byId.has(id));
  if (missing.length) message.textContent = `Not on this site: ${missing.join(", ")}.`;
});
