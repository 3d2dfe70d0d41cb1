// The page of a family or subgroup.
import { comparePath } from "../catalogue.js";
import { drawHeatmap, fromTriangle, offerHeatmapSaving, outlineRows } from "../heatmap.js";
import { linkTo, mark } from "../marks.js";
import { address, svg } from "../page.js";
import { keepDrawn } from "../plot.js";
import { hideTip, showMenu, showTip } from "../popup.js";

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

async function linkHeatmap(container) {
  const data = JSON.parse(document.getElementById("heatmap-data").textContent);
  const overview = Boolean(data.links);
  const rows = fromTriangle(data.triangle, data.labels.length);
  const figure = { ...data, rows, title: overview ? "Mean LDND" : "LDND", fromZero: !overview };
  offerHeatmapSaving(container);
  await keepDrawn(container, () => drawHeatmap(container, figure));
  container.on(
    "plotly_click",
    ({
      points: [
        {
          pointIndex: [row, column],
        },
      ],
    }) => {
      const path = overview ? data.links[row] : row !== column && comparePath(data.ids[row], data.ids[column]);
      if (path) location.href = address(path);
    },
  );
  container.on("plotly_hover", ({ points: [{ pointIndex }] }) =>
    mark(overview ? [] : pointIndex.map((row) => data.members[row][0])),
  );
  container.on("plotly_unhover", () => mark([]));
  addEventListener("mark", ({ detail: lists }) => {
    outlineRows(
      container,
      lists.map((list) => data.members.findIndex((members) => members.includes(list))),
    );
  });
}

document.querySelectorAll("[data-order]").forEach(linkCircle);
document.querySelectorAll(".heatmap").forEach(linkHeatmap);
