// A tree of thousands of leaves, drawn only as far as it is in view and large enough to see.
import { address, count, svg } from "./page.js";

const MAX_ROW_HEIGHT = 26;
const NAMES_FROM = 11;
const FOLDED_ROWS = 2;
const LEFT = 52;

export class TreeView {
  /** `tree` is tree.json. Rows `top` to `top + span` are in view. */
  constructor(drawing, tree, catalogue) {
    Object.assign(this, { drawing, ...tree, folded: new Set(), found: new Set(), top: 0, span: tree.leaves.length });
    this.lists = tree.leaves.map((index) => catalogue.lists[index]);
    this.deepest = tree.depths.reduce((most, depth) => Math.max(most, depth), 0) || 1;
    this.root = tree.depths.length - 1;
    this.family = this.lists.map(({ family }) => (family.isFamily ? family : null));
    this.size = this.lists.map(() => 1);
    this.parent = [];
    tree.children.forEach(([a, b]) => {
      this.parent[a] = this.parent[b] = this.size.length;
      this.size.push(this.size[a] + this.size[b]);
      this.family.push(this.family[a] === this.family[b] ? this.family[a] : null);
    });
    // The largest families keep the map's colours. The others take turns, and are told apart by their labels.
    this.colours = new Map(catalogue.families.slice(0, 8).map((family, number) => [family, `c${number}`]));
    for (const family of this.family)
      if (family && !this.colours.has(family)) this.colours.set(family, `c${this.colours.size % 8}`);
    this.coloured = true;
    this.layOut();
  }

  childrenOf(node) {
    return node < this.lists.length || this.folded.has(node) ? [] : this.children[node - this.lists.length];
  }

  /** Gives each visible node its first row, its number of rows and its middle. */
  layOut() {
    const nodes = this.depths.length;
    [this.rows, this.first, this.middle] = [0, 0, 0].map(() => new Float64Array(nodes));
    const visible = [this.root];
    for (const node of visible) visible.push(...this.childrenOf(node));
    for (const node of visible.toReversed()) {
      this.rows[node] =
        this.childrenOf(node).reduce((sum, child) => sum + this.rows[child], 0) ||
        (this.folded.has(node) ? FOLDED_ROWS : 1);
    }
    for (const node of visible) {
      const [a, b] = this.childrenOf(node);
      if (a !== undefined) [this.first[a], this.first[b]] = [this.first[node], this.first[node] + this.rows[a]];
    }
    for (const node of visible.toReversed()) {
      const [a, b] = this.childrenOf(node);
      this.middle[node] =
        a === undefined ? this.first[node] + this.rows[node] / 2 : (this.middle[a] + this.middle[b]) / 2;
    }
    this.tips = visible.filter((node) => !this.childrenOf(node).length).sort((a, b) => this.first[a] - this.first[b]);
  }

  get rowHeight() {
    return this.drawing.clientHeight / this.span;
  }

  setView(top, span) {
    const total = this.rows[this.root];
    this.span = Math.max(Math.min(span, total), this.drawing.clientHeight / MAX_ROW_HEIGHT);
    this.top = Math.max(0, Math.min(top + (span - this.span) / 2, total - this.span));
  }

  /** Unfolds what hides these leaves, and brings the bulk of them into view. */
  reveal(leaves) {
    for (const leaf of leaves)
      for (let node = leaf; node !== undefined; node = this.parent[node]) this.folded.delete(node);
    this.layOut();
    const [low, high] = [0.05, 0.95].map((share) => this.first[leaves[Math.round(share * (leaves.length - 1))]]);
    const span = Math.max((high - low) * 1.3, 30);
    this.setView((low + high + 1 - span) / 2, span);
  }

  /** Keeps the node where it is on the screen. */
  toggle(node) {
    const offset = this.middle[node] - this.top;
    if (!this.folded.delete(node)) this.folded.add(node);
    this.layOut();
    this.setView(this.middle[node] - offset, this.span);
  }

  /** Folds each largest clade of a single family. */
  foldFamilies() {
    const clades = this.family
      .map((_, node) => node)
      .filter((node) => this.size[node] > FOLDED_ROWS && this.family[node] && !this.family[this.parent[node]]);
    this.folded = new Set(clades);
    this.layOut();
  }

  tipAt(y) {
    const row = this.top + y / this.rowHeight;
    return this.tips.find((node) => row >= this.first[node] && row < this.first[node] + this.rows[node]);
  }

  nameOf(node) {
    return (
      this.lists[node]?.name ?? `${this.family[node]?.name ?? "Several families"}, ${count(this.size[node])} lists`
    );
  }

  draw() {
    const { drawing, rowHeight } = this;
    const [width, height] = [drawing.clientWidth, drawing.clientHeight];
    const withNames = rowHeight >= NAMES_FROM;
    const edge = width - Math.min(width * 0.46, 400);
    const x = (node) => (LEFT + (this.depths[node] / this.deepest) * (edge - LEFT - 10)).toFixed(1);
    const y = (row) => Math.max(-20, Math.min(height + 20, (row - this.top) * rowHeight)).toFixed(1);
    const colourOf = (node) => (this.coloured && this.colours.get(this.family[node])) || "c-1";
    const inView = (node) => this.first[node] < this.top + this.span && this.first[node] + this.rows[node] > this.top;
    const [paths, marks] = [new Map(), []];
    const line = (node, data) => paths.set(colourOf(node), (paths.get(colourOf(node)) ?? "") + data);

    for (const pending = [this.root]; pending.length; ) {
      const node = pending.pop();
      const at = y(this.middle[node]);
      if (this.folded.has(node)) {
        const d = `M${x(node)} ${at}L${edge - 6} ${y(this.first[node] + 0.2)}V${y(this.first[node] + FOLDED_ROWS - 0.2)}z`;
        marks.push(svg("path", { class: `folded ${colourOf(node)}`, d, "data-node": node }));
      } else if (this.rows[node] > 1 && this.rows[node] * rowHeight < 2) {
        line(node, `M${x(node)} ${at}H${x(this.someLeaf(node))}`);
      } else {
        for (const child of this.childrenOf(node)) {
          line(child, `M${x(node)} ${at}V${y(this.middle[child])}H${x(child)}`);
          if (inView(child)) pending.push(child);
        }
        const roomy =
          this.childrenOf(node).length &&
          Math.min(...this.childrenOf(node).map((child) => this.rows[child])) * rowHeight >= NAMES_FROM;
        if (roomy && at > 0 && at < height)
          marks.push(svg("circle", { class: "joint", cx: x(node), cy: at, r: 4, "data-node": node }));
      }
    }

    const tips = this.tips.filter(inView);
    const found = tips
      .filter((node) => this.found.has(node))
      .map((node) => `M${edge - 4} ${y(this.first[node])}h${withNames ? width - edge : -14}v${rowHeight}H${edge - 4}z`);
    drawing.replaceChildren(
      svg("path", { class: "found", d: found.join("") }),
      svg(
        "g",
        { class: "branches", style: `--thin: ${withNames ? 1.6 : 0.9}` },
        [...paths].map(([className, d]) => svg("path", { class: className, d })),
      ),
      svg("g", {}, marks),
      svg("g", {}, this.bands(tips, { edge, width, y, colourOf, withNames })),
    );
  }

  someLeaf(node) {
    return node < this.lists.length ? node : this.someLeaf(this.children[node - this.lists.length][0]);
  }

  /** The strip of family colours, with the names of lists where they fit and else of families. */
  bands(tips, { edge, width, y, colourOf, withNames }) {
    const runs = [];
    for (const node of tips) {
      const [last, stop] = [runs.at(-1), this.first[node] + this.rows[node]];
      if (last && this.family[last.node] === this.family[node]) last.stop = stop;
      else runs.push({ node, start: this.first[node], stop });
    }
    const strips = [...Map.groupBy(runs, ({ node }) => colourOf(node))].map(([className, parts]) =>
      svg("path", {
        class: `band-colour ${className}`,
        d: parts.map(({ start, stop }) => `M${edge} ${y(start)}h9V${y(stop)}h-9z`).join(""),
      }),
    );
    const text = (at, content, attributes = {}) =>
      svg("text", { x: edge + 15, y: Number(at) + 4, ...attributes }, content);
    const names = (withNames ? tips : []).map((node) => {
      const label = text(y(this.middle[node]), this.nameOf(node));
      return this.lists[node] ? svg("a", { href: address(this.lists[node].url), tabindex: -1 }, label) : label;
    });
    const taken = [];
    const labels = [];
    const named = withNames && width < 700 ? [] : runs.filter(({ node }) => this.family[node]);
    for (const { node, start, stop } of named.sort((a, b) => b.stop - b.start - (a.stop - a.start))) {
      const at = (Number(y(Math.max(start, this.top))) + Number(y(Math.min(stop, this.top + this.span)))) / 2;
      if (
        (stop - start) * this.rowHeight < 3 ||
        taken.some(([other, family]) => Math.abs(other - at) < (family === this.family[node] ? 90 : 14))
      )
        continue;
      taken.push([at, this.family[node]]);
      labels.push(
        text(
          at,
          this.family[node].name,
          withNames ? { class: "family", x: width - 10, "text-anchor": "end" } : { class: "family" },
        ),
      );
    }
    return [...strips, ...names, ...labels];
  }
}
