// What plotly needs to draw a part of a distance matrix.
import { groupColours } from "./page.js";
import { plain, themedLayout } from "./plot.js";
import { pageFont, shortened, textWidth } from "./textfit.js";

// Dark is close. Lightness falls steadily, so the scale reads without colour vision.
const STOPS = ["#0b2540", "#114b6b", "#17788a", "#4aa79b", "#a6d3ae", "#f7f5dc"];
export const COLOUR_SCALE = STOPS.map((stop, step) => [step / (STOPS.length - 1), stop]);
export const COLOUR_BAR = {
  orientation: "h",
  thickness: 9,
  outlinewidth: 0,
  x: 0,
  xanchor: "left",
  xpad: 0,
  y: 1,
  yanchor: "bottom",
};
export const MAX_CELL = 64;
const MIN_ROW = 10;
const MIN_BAR = 150;
const MIN_LABEL_SPACING = 7.5;
// Up to this many, rows grow higher than columns are wide, so that each has room for its name.
const MAX_STRETCHED_ROWS = 150;
// The corner above the names holds the zoom buttons.
const [MIN_GUTTER, TOP] = [112, 70];
const NOTE_BELOW = {
  font: { size: 11 },
  showarrow: false,
  xref: "paper",
  yref: "paper",
  x: 0,
  y: 0,
  xanchor: "left",
  yanchor: "top",
};

/** Where the cells lie in a container of this width, and the names as they fit beside them. */
export function frameOf(labels, room) {
  const size = labels.length;
  const fontSize = room < 600 || room / size < 20 ? 9 : 12;
  const font = pageFont(fontSize);
  const names = labels.map((label) => shortened(label, Math.min(room * 0.33, 190), font));
  const longest = Math.ceil(Math.max(...names.map((name) => textWidth(name, font)))) + 16;
  const left = Math.max(MIN_GUTTER, longest);
  const width = Math.min(room - left - 8, size * MAX_CELL);
  const height = size <= MAX_STRETCHED_ROWS ? Math.max(width, size * MIN_ROW) : width;
  const outerWidth = Math.min(room, left + Math.max(width, MIN_BAR) + 16);
  return { names, fontSize, outerWidth, left, top: TOP, bottom: longest, width, height };
}

/** The trace and the layout. `across` and `down` are { from, span }, in cells. */
export function heatPlot({ rows, colours, title, fromZero = true }, frame, across, down) {
  const [columnsShown, rowsShown] = [across, down].map(({ from, span }) =>
    [...rows.keys()].slice(Math.floor(from), Math.ceil(from + span)),
  );
  const [cellWidth, cellHeight] = [frame.width / across.span, frame.height / down.span];
  const axis = (shown, cell) => {
    const named = cell >= MIN_LABEL_SPACING ? shown : [];
    return {
      showgrid: false,
      zeroline: false,
      ticks: "outside",
      ticklen: 10,
      tickcolor: "rgba(0,0,0,0)",
      tickfont: { size: Math.max(7, Math.min(frame.fontSize, cell - 0.5)) },
      showticklabels: named.length > 0,
      tickvals: named,
      ticktext: named.map((row) => plain(frame.names[row])),
    };
  };
  const least = Math.min(...rows.map((row, index) => Math.min(...row.slice(0, index).map((value) => value ?? 1))));
  const gap = Math.min(cellWidth, cellHeight) > 12 ? 1 : 0;
  const trace = {
    type: "heatmap",
    x0: columnsShown[0],
    y0: rowsShown[0],
    z: rowsShown.map((row) => columnsShown.map((column) => rows[row][column])),
    zmin: fromZero ? 0 : Math.min(Math.floor(least * 10) / 10, 0.9),
    zmax: 1,
    colorscale: COLOUR_SCALE,
    xgap: gap,
    ygap: gap,
    texttemplate: cellWidth >= 34 && cellHeight >= 14 ? "%{z:.2f}" : undefined,
    colorbar: {
      ...COLOUR_BAR,
      lenmode: "pixels",
      len: Math.min(260, Math.max(frame.width, MIN_BAR)),
      nticks: 6,
      tickangle: 0,
      title: { text: title, side: "top" },
    },
  };
  const xaxis = { ...axis(columnsShown, cellWidth), tickangle: -90, range: edges(across) };
  const { outerWidth, left, top, width, height } = frame;
  const yaxis = { ...axis(rowsShown, cellHeight), range: edges(down).reverse() };
  const note = yaxis.showticklabels ? "Columns are in the same order." : "Zoom in to see the names.";
  const bottom = xaxis.showticklabels ? frame.bottom : 24;
  const layout = {
    ...themedLayout(),
    width: outerWidth,
    height: top + height + bottom,
    margin: { l: left, b: bottom, t: top, r: outerWidth - left - width, autoexpand: false },
    xaxis,
    yaxis,
    annotations: xaxis.showticklabels ? [] : [{ ...NOTE_BELOW, text: note }],
    shapes: colours ? colourStrip(colours) : [],
  };
  return [[trace], layout];
}

// plotly puts a cell's middle at its number.
const edges = ({ from, span }) => [from - 0.5, from + span - 0.5];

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
