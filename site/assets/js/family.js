// The page of a family or subgroup.
import { drawHeatmap, fromTriangle } from "./heatmap.js";
import { root } from "./page.js";
import { keepDrawn } from "./plot.js";

const container = document.querySelector(".heatmap");
if (container) {
  const data = JSON.parse(document.getElementById("heatmap-data").textContent);
  const overview = Boolean(data.links);
  const rows = fromTriangle(data.triangle, data.labels.length);
  const figure = { ...data, rows, title: overview ? "Mean LDND" : "LDND", fromZero: !overview };
  await keepDrawn(container, () => drawHeatmap(container, figure));
  container.on("plotly_click", ({ points: [point] }) => {
    const link = data.links?.[point.pointIndex[0]];
    if (link) location.href = new URL(link, root);
  });
}
