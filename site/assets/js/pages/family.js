// The page of a family or subgroup.
import { comparePath } from "../catalogue.js";
import { fromTriangle, Heatmap } from "../heatmap.js";
import { linkTo, mark } from "../marks.js";
import { svg } from "../page.js";
import { keepDrawn } from "../plot.js";
import { hideTip, showMenu, showTip } from "../popup.js";
import { pageFont, writeWithin } from "../textfit.js";
import { chosenTree } from "../treechoice.js";
import { comesIntoView } from "../viewport.js";

/** A large tree has no element for each list, so a list's place in it is worked out from their order. */
function linkCircle(figure) {
  const circle = figure.querySelector(".circle");
  const order = figure.dataset.order.split(",").map(Number);
  const [turn, radius] = [circle.dataset.turn, circle.dataset.radius].map(Number);
  const listAt = (event) => {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(circle.getScreenCTM().inverse());
    const list = order[Math.round(((Math.atan2(x, -y) + 2 * Math.PI) % (2 * Math.PI)) / turn)];
    return list !== undefined && Math.hypot(x, y) < circle.viewBox.baseVal.width / 2 ? [list] : [];
  };
  circle.addEventListener("pointermove", (event) => {
    mark(listAt(event));
    showTip(
      figure,
      event,
      listAt(event).map((list) => linkTo(list).textContent),
    );
  });
  circle.addEventListener("pointerleave", hideTip);
  circle.addEventListener("click", (event) =>
    showMenu(
      figure,
      event,
      listAt(event).map((list) => linkTo(list).cloneNode(true)),
    ),
  );
  addEventListener("mark", ({ detail: lists }) => {
    for (const angle of lists.map((list) => order.indexOf(list) * turn).filter((each) => each >= 0)) {
      circle.append(
        svg("circle", { class: "marker", cx: radius * Math.sin(angle), cy: -radius * Math.cos(angle), r: 15 }),
      );
    }
  });
}

/** A tree's names start at its middle, and on a phone the long ones would run off its edge. */
function keepNamesInside(tree) {
  const labels = [...tree.querySelectorAll("a text")];
  const names = labels.map((label) => label.textContent);
  new ResizeObserver(() => {
    if (!tree.clientWidth) return;
    const size = parseFloat(getComputedStyle(tree).fontSize);
    const font = pageFont(size);
    const room = tree.clientWidth / 2 - 12;
    for (const [row, label] of labels.entries()) {
      // No letter is wider than its font is high, so most names need no measuring.
      if (label.hasAttribute("textLength") || names[row].length * size > room)
        writeWithin(label, names[row], room, font);
    }
  }).observe(tree.parentNode);
}

/** The lists in the order of the tree that is shown. None on a page without a choice of trees. */
function orderOfTree() {
  const figure = document.querySelector(`[data-method="${chosenTree()}"] figure`);
  const lists =
    figure?.dataset.order?.split(",") ??
    [...(figure?.querySelectorAll("[data-list]") ?? [])].map((tip) => tip.dataset.list);
  return lists.map(Number);
}

/** Each row goes to the median place of its lists. */
function inOrderOfTree({ triangle, ...columns }) {
  const place = new Map(orderOfTree().map((list, at) => [list, at]));
  const medians = columns.members.map((lists) => {
    const places = lists.map((list) => place.get(list) ?? 0).sort((a, b) => a - b);
    return (places[(places.length - 1) >> 1] + places[places.length >> 1]) / 2;
  });
  const order = [...medians.keys()].sort((a, b) => medians[a] - medians[b]);
  const sorted = (values) => order.map((row) => values[row]);
  return {
    ...Object.fromEntries(Object.entries(columns).map(([name, values]) => [name, sorted(values)])),
    rows: sorted(fromTriangle(triangle, order.length)).map(sorted),
  };
}

/** Where a cell leads: in an overview to its row's group, and else to its two lists. */
function target({ links, labels, ids }, row, column) {
  if (links) return links[row] && [links[row], `Open ${labels[row]}`];
  return column !== undefined && row !== column && [comparePath(ids[row], ids[column]), "Compare their words"];
}

async function linkHeatmap(container) {
  await comesIntoView(container.parentNode);
  const built = JSON.parse(document.getElementById("heatmap-data").textContent);
  const overview = Boolean(built.links);
  let data;
  const heatmap = new Heatmap(container, (rows) => mark(overview ? [] : rows.map((row) => data.members[row][0])));
  const draw = () => {
    data = inOrderOfTree(built);
    return heatmap.show({
      ...data,
      title: overview ? "Mean LDND" : "LDND",
      fromZero: !overview,
      target: (row, column) => target(data, row, column),
    });
  };
  addEventListener("treechange", draw);
  addEventListener("mark", ({ detail: lists }) =>
    heatmap.outline(lists.map((list) => data.members.findIndex((members) => members.includes(list)))),
  );
  await keepDrawn(container, draw);
}

document.querySelectorAll("[data-order]").forEach(linkCircle);
document.querySelectorAll(".tree.rows").forEach(keepNamesInside);
document.querySelectorAll(".heatmap").forEach(linkHeatmap);
