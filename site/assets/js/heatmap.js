// A distance matrix as a plotly heatmap.
import { element, groupColours } from "./page.js";
import { CONFIG, loadPlotly, plain, plotAsSvg, themedLayout } from "./plot.js";
import { offerSaving } from "./save.js";

// Dark is close. Lightness falls steadily, so the scale reads without colour vision.
export const SCALE = ["#0b2540", "#114b6b", "#17788a", "#4aa79b", "#a6d3ae", "#f7f5dc"];
const MIN_LABEL_SPACING = 7.5;

/** Rows of a square matrix from the build's lower triangle of ten-thousandths. */
export function fromTriangle(triangle, size) {
  const at = (row, column) => triangle[(row * (row + 1)) / 2 + column];
  return Array.from({ length: size }, (_, row) =>
    Array.from({ length: size }, (_, column) => {
      const units = row >= column ? at(row, column) : at(column, row);
      return units < 0 ? null : units / 10000;
    }),
  );
}

export async function drawHeatmap(container, { labels, colours, rows, title, fromZero = true }) {
  const Plotly = await loadPlotly();
  const size = labels.length;
  const narrow = container.clientWidth < 600;
  const longest = narrow ? 15 : 28;
  const ticks = labels.map((label) => (label.length > longest ? `${label.slice(0, longest - 1)}…` : label));
  const widest = Math.max(...ticks.map((tick) => tick.length));
  const fontSize = narrow || container.clientWidth / size < 20 ? 9 : 12;
  const gutter = Math.round(widest * fontSize * 0.56) + 22;
  const side = Math.min(container.clientWidth - gutter - 8, size * 64);
  const cell = side / size;

  // Invisible suffixes keep equal names apart, since plotly merges equal categories.
  const seen = new Map();
  const categories = labels.map((label) => {
    seen.set(label, (seen.get(label) ?? -1) + 1);
    return plain(label) + "\u200b".repeat(seen.get(label));
  });
  const axis = {
    type: "category",
    showgrid: false,
    ticks: "outside",
    ticklen: 10,
    tickcolor: "rgba(0,0,0,0)",
    automargin: false,
    tickfont: { size: Math.max(7, Math.min(fontSize, cell < MIN_LABEL_SPACING ? fontSize : cell - 0.5)) },
    labelalias: Object.fromEntries(categories.map((name, row) => [name, plain(ticks[row])])),
    ...(cell >= MIN_LABEL_SPACING ? { dtick: 1 } : { nticks: Math.floor(side / 11) }),
  };
  const least = Math.min(...rows.map((row, index) => Math.min(...row.slice(0, index).map((value) => value ?? 1))));
  const trace = {
    type: "heatmap",
    x: categories,
    y: categories,
    z: rows,
    zmin: fromZero ? 0 : Math.min(Math.floor(least * 10) / 10, 0.9),
    zmax: 1,
    colorscale: SCALE.map((stop, step) => [step / (SCALE.length - 1), stop]),
    xgap: cell > 12 ? 1 : 0,
    ygap: cell > 12 ? 1 : 0,
    hoverongaps: false,
    texttemplate: cell >= 34 ? "%{z:.2f}" : undefined,
    hovertemplate: `%{y}<br>%{x}<br><b>${title} %{z:.4f}</b><extra></extra>`,
    colorbar: {
      orientation: "h",
      lenmode: "pixels",
      len: Math.min(260, Math.max(side, 150)),
      thickness: 9,
      outlinewidth: 0,
      x: 0,
      xanchor: "left",
      xpad: 0,
      y: 1,
      yanchor: "bottom",
      nticks: 6,
      tickangle: 0,
      title: { text: title, side: "top" },
    },
  };
  const layout = {
    ...themedLayout(),
    width: container.clientWidth,
    height: side + gutter + 70,
    margin: { l: gutter, b: gutter, t: 70, r: container.clientWidth - gutter - side, autoexpand: false },
    xaxis: { ...axis, tickangle: -90 },
    yaxis: { ...axis, autorange: "reversed" },
    // On a touch screen, dragging must scroll the page.
    dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    shapes: colours ? colourStrip(colours) : [],
  };
  return Plotly.react(container, [trace], layout, CONFIG);
}

export const offerHeatmapSaving = (container) =>
  offerSaving(container.parentNode, "heatmap", () => plotAsSvg(container));

/** Outlines some rows. Plain elements, since a redraw by plotly is too slow to follow the pointer. */
export function outlineRows(container, rows) {
  for (const band of container.querySelectorAll(".band")) band.remove();
  const { margin, width, height, yaxis } = container.layout;
  const [bottom, top] = yaxis.range;
  const rowHeight = (height - margin.t - margin.b) / (bottom - top);
  for (const row of rows.filter((each) => each > top && each < bottom)) {
    const y = margin.t + (row - 0.5 - top) * rowHeight;
    const style = `top: ${y}px; height: ${rowHeight}px; left: ${margin.l}px; width: ${width - margin.l - margin.r}px`;
    container.append(element("div", { class: "band", style }));
  }
}

/** The row whose name is under the pointer, or -1. plotly reports clicks on cells only. */
export function rowOfLabel(container, { clientX, clientY }) {
  const { margin, height, yaxis } = container.layout;
  const [bottom, top] = yaxis.range;
  const box = container.getBoundingClientRect();
  const share = (clientY - box.top - margin.t) / (height - margin.t - margin.b);
  return clientX - box.left < margin.l && share >= 0 && share < 1 ? Math.round(top + share * (bottom - top)) : -1;
}

/** The subgroups' colours beside the rows. */
function colourStrip(colours) {
  const palette = groupColours();
  const shapes = [];
  colours.forEach((number, row) => {
    if (row && colours[row - 1] === number) shapes.at(-1).y1 = row + 0.5;
    else {
      shapes.push({
        type: "rect",
        xref: "paper",
        xsizemode: "pixel",
        xanchor: 0,
        x0: -8,
        x1: -2,
        y0: row - 0.5,
        y1: row + 0.5,
        fillcolor: palette[number],
        line: { width: 0 },
      });
    }
  });
  return shapes;
}
