// The heatmap of learned sound correspondences.
import { offerHeatmapSaving, SCALE } from "./heatmap.js";
import { CONFIG, keepDrawn, loadPlotly, themedLayout } from "./plot.js";

const container = document.getElementById("weights");
const { symbols, rows } = JSON.parse(document.getElementById("weights-data").textContent);

offerHeatmapSaving(container);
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
    colorscale: SCALE.map((stop, step) => [step / (SCALE.length - 1), stop]),
    hovertemplate: "%{y} and %{x}<br><b>PMI %{z:.2f}</b><extra></extra>",
    colorbar: {
      orientation: "h",
      len: 0.6,
      thickness: 9,
      outlinewidth: 0,
      x: 0,
      xanchor: "left",
      xpad: 0,
      y: 1,
      yanchor: "bottom",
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
