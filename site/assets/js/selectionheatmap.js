// The heatmap of a selection, in the order of the world tree.
import { comparePath } from "./catalogue.js";
import { Heatmap } from "./heatmap.js";
import { element, table } from "./page.js";
import { keepDrawn } from "./plot.js";

export const MAX_IN_HEATMAP = 500;

/** Rows of the matrix. A list that is not in the tree stands beside its nearest one that is. */
function treeOrder(leaves, lists, ldnd) {
  const place = new Map(leaves.map((index, at) => [index, at]));
  const all = lists.map((_, row) => row);
  const inTree = all.filter((row) => place.has(lists[row].index));
  const distance = (row, other) => ldnd[row * lists.length + other];
  const nearest = (row) => inTree.toSorted((a, b) => distance(row, a) - distance(row, b))[0];
  const keys = all.map((row) => place.get(lists[row].index) ?? (place.get(lists[nearest(row)]?.index) ?? 0) + 0.5);
  return all.sort((a, b) => keys[a] - keys[b]);
}

/** Appends the figure to `parent`. Gives the function that shows { lists, matrices, measure }, or hides it. */
export function selectionHeatmap(parent) {
  const container = element("div", { class: "heatmap" });
  const hint = element(
    "figcaption",
    {},
    "In the order of the tree of all lists. Click a cell to compare its two lists.",
  );
  const figure = element("figure", { hidden: true }, container, hint);
  const heatmap = new Heatmap(container);
  let shown = {};

  async function draw() {
    const asked = shown;
    const { lists, matrices, measure } = asked;
    figure.hidden = !matrices || lists.length > MAX_IN_HEATMAP;
    if (figure.hidden) return;
    const order = treeOrder((await table("data/tree.json")).leaves, lists, matrices.ldnd);
    if (asked !== shown) return;
    const cell = (row, column) => matrices[measure][row * lists.length + column];
    figure.dataset.title = `${measure.toUpperCase()} between ${lists.length} lists`;
    await heatmap.show({
      labels: order.map((row) => lists[row].name),
      rows: order.map((row) => order.map((column) => (Number.isNaN(cell(row, column)) ? null : cell(row, column)))),
      title: measure.toUpperCase(),
      target(row, column = row) {
        const [a, b] = [row, column].map((each) => lists[order[each]].id);
        return a !== b && [comparePath(a, b), "Compare their words"];
      },
    });
  }

  parent.append(figure);
  keepDrawn(container, draw);
  return (next) => {
    shown = next;
    draw();
  };
}
