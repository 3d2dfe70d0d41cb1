// Draws the plotly figures that a findings page embeds. A trace's `meta` is the number of its colour.
import { colour, groupColours } from "./page.js";
import { CONFIG, keepDrawn, loadPlotly, plotAsSvg, themedLayout } from "./plot.js";
import { offerSaving } from "./save.js";
import { comesIntoView } from "./viewport.js";

function themed(trace, colours) {
  const color = colours[trace.meta];
  const bars = (given) =>
    given && { ...given, color: color.replace(")", ", 0.55)").replace("rgb(", "rgba("), width: 0, thickness: 1.5 };
  return {
    ...trace,
    marker: { color, size: trace.x.length > 60 ? 5 : 7 },
    line: { color, width: 2 },
    ...(trace.error_x && { error_x: bars(trace.error_x) }),
    ...(trace.error_y && { error_y: bars(trace.error_y) }),
  };
}

async function draw(container, json) {
  const Plotly = await loadPlotly();
  // plotly writes into what it is given, so each drawing starts from the page's own text.
  const { data, layout } = JSON.parse(json);
  const axis = (given) => ({
    gridcolor: colour("--line"),
    zerolinecolor: colour("--muted"),
    automargin: true,
    fixedrange: true,
    ...given,
    title: { ...given.title, standoff: 8 },
  });
  const colours = groupColours();
  await Plotly.react(
    container,
    data.map((trace) => themed(trace, colours)),
    {
      ...themedLayout(),
      height: 400,
      ...layout,
      width: container.clientWidth,
      margin: { l: 10, r: 10, t: 10, b: 10 },
      hovermode: "closest",
      legend: { orientation: "h", x: 0, y: 1.02, yanchor: "bottom" },
      xaxis: axis(layout.xaxis),
      yaxis: axis(layout.yaxis),
    },
    CONFIG,
  );
}

document.querySelectorAll(".plot").forEach(async (container) => {
  const figure = container.parentNode;
  const json = container.nextElementSibling.textContent;
  figure.dataset.title = container.ariaLabel;
  await comesIntoView(figure);
  await keepDrawn(container, () => draw(container, json));
  offerSaving(figure, "plot", () => plotAsSvg(container));
});
