// The heatmap of learned sound correspondences.
import { COLOUR_BAR, COLOUR_SCALE } from "./heatplot.js";
import { CONFIG, keepDrawn, loadPlotly, plotAsSvg, themedLayout } from "./plot.js";
import { offerSaving } from "./save.js";
import { comesIntoView } from "./viewport.js";

const container = document.getElementById("weights");
const { symbols, rows } = JSON.parse(document.getElementById("weights-data").textContent);

const figure = container.parentNode;
figure.dataset.title = "Learned sound correspondences";
await comesIntoView(figure);
await keepDrawn(container, async () => {
  const Plotly = await loadPlotly();
  const width = container.clientWidth;
  const axis = {
    type: "category",
    dtick: 1,
    tickangle: 0,
    ticks: "",
    fixedrange: true,
    tickfont: { size: width < 500 ? 8 : 12 },
  };
  const trace = {
    type: "heatmap",
    x: symbols,
    y: symbols,
    z: rows,
    zmin: -4,
    zmax: 4,
    reversescale: true,
    colorscale: COLOUR_SCALE,
    hovertemplate: "%{y} and %{x}<br><b>PMI %{z:.2f}</b><extra></extra>",
    colorbar: {
      ...COLOUR_BAR,
      len: 0.6,
      tickvals: [-4, -2, 0, 2, 4],
      ticktext: ["≤ −4", "−2", "0", "2", "≥ 4"],
      title: { text: "PMI", side: "top" },
    },
  };
  const layout = {
    ...themedLayout(),
    width,
    height: width + 70,
    margin: { l: 20, r: 4, t: 70, b: 24, autoexpand: false },
    xaxis: axis,
    yaxis: { ...axis, autorange: "reversed" },
  };
  return Plotly.react(container, [trace], layout, CONFIG);
});
offerSaving(figure, "heatmap", () => plotAsSvg(container));
