// The world tree explorer.
import { groupByKey, groupKey, listLink, loadCatalogue } from "../catalogue.js";
import { finder } from "../finder.js";
import {
  address,
  button,
  caption,
  counted,
  element,
  field,
  fill,
  onState,
  remember,
  stateText,
  statusLine,
  svg,
  table,
} from "../page.js";
import { closePopup, hideTip, showTip } from "../popup.js";
import { offerSaving } from "../save.js";
import { TreeView } from "../treeview.js";
import { eachFrame, viewport, whenSettled } from "../viewport.js";

const [catalogue, data] = await Promise.all([loadCatalogue(), table("data/tree.json")]);
const drawing = svg("svg", {
  class: "tree explorer zoomed",
  role: "application",
  "aria-label": "World tree",
  "aria-describedby": "tree-keys",
});
const tree = new TreeView(drawing, data, catalogue);
const status = statusLine();
const draw = eachFrame(() => tree.draw());
const keep = whenSettled(() =>
  remember({
    rows: `${tree.top.toFixed(1)}_${tree.span.toFixed(1)}`,
    folded: [...tree.folded].join("_"),
    plain: !tree.coloured && "1",
  }),
);

function changed(top = tree.top, span = tree.span) {
  tree.setView(top, span);
  closePopup();
  draw();
  keep();
}

function announce() {
  const list = tree.lists[tree.cursor];
  status.textContent = list ? `${list.name}, ${list.family.name}.` : `${tree.nameOf(tree.cursor)}, folded.`;
  changed();
}

function step(tips) {
  tree.step(tips);
  announce();
}

/** Folds the clade around the cursor, which then stands on its wedge. */
function fold() {
  const clade = tree.parent[tree.pointed];
  if (clade === undefined) return step(0);
  tree.toggle(clade);
  tree.point(clade);
  announce();
}

function unfold() {
  const clade = tree.pointed;
  if (!tree.folded.has(clade)) return step(0);
  tree.toggle(clade);
  tree.point(tree.tips.find((node) => tree.first[node] === tree.first[clade]));
  announce();
}

function open() {
  const list = tree.lists[tree.pointed];
  if (list) location.href = address(list.url);
  else unfold();
}

const view = {
  keys: {
    ArrowUp: () => step(-1),
    ArrowDown: () => step(1),
    PageUp: () => step(-Math.floor(tree.span)),
    PageDown: () => step(Math.floor(tree.span)),
    ArrowLeft: fold,
    ArrowRight: unfold,
    Enter: open,
  },
  pan: (_, dy) => changed(tree.top - dy / tree.rowHeight),
  zoom(factor, _, y) {
    const [row, share] = [tree.top + y / tree.rowHeight, y / drawing.clientHeight];
    tree.setView(tree.top, tree.span / factor);
    changed(row - share * tree.span);
  },
  reset: () => changed(0, tree.rows[tree.root]),
  hover(event, _, y) {
    const node = event.target.dataset.node ?? tree.tipAt(y);
    const action = event.target.dataset.node ? `: click to ${tree.folded.has(Number(node)) ? "unfold" : "fold"}` : "";
    showTip(
      figure,
      event,
      node === undefined
        ? []
        : [tree.lists[node] ? `${tree.nameOf(node)} · ${tree.lists[node].family.name}` : tree.nameOf(node) + action],
    );
  },
  click({ target }) {
    if (!target.dataset.node) return;
    tree.toggle(Number(target.dataset.node));
    changed();
  },
};
const hint =
  "Neighbour-joining on LDND. It shows lexical similarity, not proven descent. Drag to move. Double-click, pinch or use + to zoom until names appear. Click a joint to fold its clade, and a wedge to unfold it.";
const figure = element("figure", {}, viewport(drawing, view), element("figcaption", {}, hint));
const keysHint = caption(
  "By keyboard: ↑ and ↓ choose a name, Enter opens it, ← folds its clade and → unfolds it; + and − zoom.",
);
keysHint.id = "tree-keys";
offerSaving(figure, "view");
drawing.addEventListener("pointerleave", hideTip);

const search = finder({
  label: "Find a language or family",
  placeholder: "Name or code",
  choose: ({ list, group }) => (location.hash = stateText(list ? { find: list.id } : { group: groupKey(group) })),
});
const coloured = element("input", {
  type: "checkbox",
  onchange: () => {
    tree.coloured = coloured.checked;
    changed();
  },
});
const controls = [
  field("Find a language or family", search, "grow"),
  button("Fold families", () => {
    tree.foldFamilies();
    view.reset();
  }),
  button("Unfold all", () => {
    tree.folded.clear();
    tree.layOut();
    view.reset();
  }),
  element("label", {}, coloured, "Colour by family"),
];
fill(document.getElementById("app"), element("div", { class: "controls" }, controls), status, figure, keysHint);
new ResizeObserver(draw).observe(drawing);

onState((params) => {
  const numbers = (key) => (params.get(key)?.split("_") ?? []).map(Number).filter(Number.isFinite);
  const [list, group] = [catalogue.byId.get(params.get("find")), groupByKey(catalogue, params.get("group"))];
  const wanted = new Set(list ? [list] : group?.members);
  const leaves = tree.lists.flatMap((each, leaf) => (wanted.has(each) ? leaf : []));
  search.input.value = (list || group)?.name ?? "";
  figure.dataset.title = leaves.length ? `${(list || group).name} in the world tree` : "World tree";
  tree.coloured = coloured.checked = !params.has("plain");
  tree.found = new Set(leaves);
  tree.folded = new Set(numbers("folded").filter((node) => tree.size[node] > 1));
  tree.layOut();
  tree.setView(0, tree.rows[tree.root]);
  if (numbers("rows").length === 2) tree.setView(...numbers("rows"));
  else if (leaves.length) tree.reveal(leaves);
  if (list)
    fill(
      status,
      listLink(list),
      leaves.length
        ? " is marked."
        : ` is not in the tree: ${list.leftOut || "it has no item in common with another list"}.`,
    );
  else if (group) fill(status, `${group.name}: ${counted(leaves.length, "list")} marked.`);
  else
    fill(
      status,
      params.has("find")
        ? `This site has no list with the ID “${params.get("find")}”.`
        : `${counted(tree.lists.length, "list")}.`,
    );
  draw();
});
