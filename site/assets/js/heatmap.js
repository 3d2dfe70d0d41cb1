// A distance matrix as a heatmap. plotly draws it, and its gestures are those of the maps and the tree.
import { frameOf, heatPlot, MAX_CELL } from "./heatplot.js";
import { address, element, link } from "./page.js";
import { CONFIG, loadPlotly, plotAsSvg } from "./plot.js";
import { closePopup, hideTip, showMenu, showTip } from "./popup.js";
import { offerSaving } from "./save.js";
import { eachFrame, viewport } from "./viewport.js";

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

const byTouch = () => matchMedia("(pointer: coarse)").matches;

export class Heatmap {
  /** `container` lies in a figure. `pointed` hears of the row and column under the pointer. */
  constructor(container, pointed = () => {}) {
    Object.assign(this, { container, pointed, figure: container.closest("figure") });
    this.redraw = eachFrame(() => this.draw());
    this.figure.prepend(viewport(container, this));
    Object.assign(container, { role: "img", ariaLabel: "Heatmap of distances" });
    container.addEventListener("pointerleave", () => {
      hideTip();
      pointed([]);
    });
    offerSaving(this.figure, "heatmap", async () => {
      await this.drawn;
      return plotAsSvg(container);
    });
  }

  /**
   * `matrix` has labels, rows, title, and may have colours and fromZero. Its `target(row, column)` gives the
   * [path, text] that a cell leads to, if any; on a row's name, the column is undefined.
   */
  show(matrix) {
    const isNew = String(matrix.labels) !== String(this.matrix?.labels);
    Object.assign(this, { matrix, size: matrix.labels.length });
    this.frame = frameOf(matrix.labels, this.container.clientWidth);
    this.container.ariaLabel = `Heatmap of ${matrix.title}`;
    if (isNew) this.across = this.down = { from: 0, span: this.size };
    this.drawn = this.draw();
    return this.drawn;
  }

  async draw() {
    const Plotly = await loadPlotly();
    // Lets the page answer between plotly's start and its first drawing.
    if (!this.container.layout) await new Promise((resolve) => setTimeout(resolve));
    const [traces, layout] = heatPlot(this.matrix, this.frame, this.across, this.down);
    this.container.classList.toggle("zoomed", this.down.span < this.size);
    await Plotly.react(this.container, traces, layout, { ...CONFIG, staticPlot: true });
  }

  get zoomed() {
    return this.across.span < this.size || this.down.span < this.size;
  }

  get boxing() {
    return !byTouch() && !this.zoomed;
  }

  setView(across, down) {
    const within = ({ from, span }) => ({ from: Math.max(0, Math.min(from, this.size - span)), span });
    [this.across, this.down] = [within(across), within(down)];
    closePopup();
    this.outline([]);
    this.redraw();
  }

  /** The column and row at a point of the container, with fractions. */
  position(x, y) {
    const { frame, across, down } = this;
    return [
      across.from + ((x - frame.left) / frame.width) * across.span,
      down.from + ((y - frame.top) / frame.height) * down.span,
    ];
  }

  /** [row, column] on a cell, [row] on a name, and else nothing. */
  cellAt(x, y) {
    const { left, top, width, height } = this.frame;
    if (y < top || y >= top + height || x >= left + width) return [];
    const [column, row] = this.position(x, y).map(Math.floor);
    return x < left ? [row] : [row, column];
  }

  describe([row, column]) {
    const { labels, rows, title } = this.matrix;
    if (column === undefined) return row === undefined ? [] : [labels[row]];
    const value = rows[row][column];
    return [labels[row], labels[column], value === null ? `No ${title}` : `${title} ${value.toFixed(4)}`];
  }

  outline(rows) {
    for (const band of this.container.querySelectorAll(".band")) band.remove();
    const { frame, down } = this;
    const rowHeight = frame.height / down.span;
    for (const row of rows.filter((each) => each + 0.5 > down.from && each + 0.5 < down.from + down.span)) {
      this.addBand(frame.left, frame.top + (row - down.from) * rowHeight, frame.width, rowHeight);
    }
  }

  /** A plain element, since a redraw by plotly is too slow to follow the pointer. */
  addBand(left, top, width, height) {
    const style = `left: ${left}px; top: ${top}px; width: ${width}px; height: ${height}px`;
    this.container.append(element("div", { class: "band", style }));
  }

  pan(dx, dy) {
    const { frame, across, down } = this;
    this.setView(
      { ...across, from: across.from - (dx / frame.width) * across.span },
      { ...down, from: down.from - (dy / frame.height) * down.span },
    );
  }

  zoom(factor, x, y) {
    const { frame, across, down } = this;
    const [column, row] = this.position(x, y);
    const scaled = ({ from, span }, at, pixels) => {
      const next = Math.min(this.size, Math.max(span / factor, Math.min(pixels / MAX_CELL, span)));
      return { from: at - ((at - from) * next) / span, span: next };
    };
    // A heatmap that fills a touch screen keeps all its rows, so that dragging still scrolls the page.
    const keepsRows = byTouch() && frame.height > 0.7 * innerHeight;
    this.setView(scaled(across, column, frame.width), keepsRows ? down : scaled(down, row, frame.height));
  }

  reset() {
    const all = { from: 0, span: this.size };
    this.setView(all, all);
  }

  box([[x1, y1], [x2, y2]], finished) {
    hideTip();
    this.outline([]);
    if (!finished) return this.addBand(Math.min(x1, x2), Math.min(y1, y2), Math.abs(x1 - x2), Math.abs(y1 - y2));
    const corners = [this.position(x1, y1), this.position(x2, y2)];
    const [across, down] = [0, 1].map((axis) => {
      const ends = corners.map((corner) => Math.max(0, Math.min(this.size - 1, Math.floor(corner[axis]))));
      return { from: Math.min(...ends), span: Math.abs(ends[0] - ends[1]) + 1 };
    });
    this.setView(across, down);
  }

  hover(event, x, y) {
    const cell = this.cellAt(x, y);
    this.pointed(cell);
    showTip(this.figure, event, this.describe(cell));
  }

  /** Asks first where the click may be half of a double-click, or the only way to see a cell's value. */
  click(event, x, y) {
    const cell = this.cellAt(x, y);
    const [path, text] = (cell.length && this.matrix.target(...cell)) || [];
    if (byTouch() || this.zoomed)
      showMenu(this.figure, event, [...this.describe(cell), ...(path ? [link(path, text)] : [])]);
    else if (path) location.href = address(path);
  }

  doubleClick(x, y) {
    if (this.zoomed) this.reset();
    else this.zoom(2.5, x, y);
  }
}
