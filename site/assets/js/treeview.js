// A tree of thousands of leaves, drawn only as far as it is in view and large enough to see.
import { address, count, svg } from "./page.js";
import { pageFont, shortened, textWidth, writeWithin } from "./textfit.js";

const MAX_ROW_HEIGHT = 26;
const NAMES_FROM = 11;
const FOLDED_ROWS = 2;
const ROWS_AROUND_FIND = 30;
const NAME_INDENT = 15;
// The room for names changes in steps, so that the tree does not tremble while it is dragged.
const ROOM_STEP = 30;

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
    // The groups that hold all of a node's lists, from the family down.
    this.ancestry = this.lists.map(({ ancestry }, leaf) => (this.family[leaf] ? ancestry : []));
    tree.children.forEach(([a, b]) => {
      this.parent[a] = this.parent[b] = this.size.length;
      this.size.push(this.size[a] + this.size[b]);
      this.ancestry.push(this.ancestry[a].filter((group) => this.ancestry[b].includes(group)));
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
    const span = Math.max((high - low) * 1.3, ROWS_AROUND_FIND);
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

  /** Puts the keyboard's cursor on a tip, and brings it into view with its name. */
  point(node) {
    this.cursor = node;
    const span = this.rowHeight < NAMES_FROM ? ROWS_AROUND_FIND : this.span;
    const top = span === this.span ? this.top : this.middle[node] - span / 2;
    this.setView(Math.max(Math.min(top, this.first[node] - 1), this.first[node] + this.rows[node] + 1 - span), span);
  }

  /** The cursor, while it is a tip in view. */
  get pointed() {
    return this.tips.includes(this.cursor) && this.inView(this.cursor) ? this.cursor : undefined;
  }

  /** A cursor that is out of view starts again: on a found list, or in the middle. */
  step(tips) {
    const place = Math.max(0, Math.min(this.tips.length - 1, this.tips.indexOf(this.cursor) + tips));
    const start =
      this.tips.find((node) => this.found.has(node) && this.inView(node)) ??
      this.tipAt(this.drawing.clientHeight / 2) ??
      this.tips[0];
    this.point(this.pointed === undefined ? start : this.tips[place]);
  }

  inView(node) {
    return this.first[node] < this.top + this.span && this.first[node] + this.rows[node] > this.top;
  }

  /** The width beside the tree: about half, and on a narrow screen more if the names need it. */
  roomFor(named, width, font) {
    const longest = Math.max(0, ...named.map((node) => textWidth(this.nameOf(node), font)));
    const needed = Math.ceil((longest + NAME_INDENT + 4) / ROOM_STEP) * ROOM_STEP;
    return Math.max(Math.min(width * 0.46, 400), Math.min(needed, width * 0.72));
  }

  tipAt(y) {
    const row = this.top + y / this.rowHeight;
    return this.tips.find((node) => row >= this.first[node] && row < this.first[node] + this.rows[node]);
  }

  nameOf(node) {
    return (
      this.lists[node]?.name ??
      `${this.ancestry[node].at(-1)?.name ?? "Several families"}, ${count(this.size[node])} lists`
    );
  }

  draw() {
    const { drawing, rowHeight } = this;
    const [width, height] = [drawing.clientWidth, drawing.clientHeight];
    const withNames = rowHeight >= NAMES_FROM;
    const tips = this.tips.filter((node) => this.inView(node));
    const font = pageFont(12);
    const edge = width - this.roomFor(withNames ? tips : [], width, font);
    // A wide tree leaves room for the zoom buttons.
    const left = width < 700 ? 8 : 52;
    const x = (node) => (left + (this.depths[node] / this.deepest) * (edge - left - 10)).toFixed(1);
    const y = (row) => Math.max(-20, Math.min(height + 20, (row - this.top) * rowHeight)).toFixed(1);
    const colourOf = (node) => (this.coloured && this.colours.get(this.family[node])) || "c-1";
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
          if (this.inView(child)) pending.push(child);
        }
        const roomy =
          this.childrenOf(node).length &&
          Math.min(...this.childrenOf(node).map((child) => this.rows[child])) * rowHeight >= NAMES_FROM;
        if (roomy && at > 0 && at < height)
          marks.push(svg("circle", { class: "joint", cx: x(node), cy: at, r: 4, "data-node": node }));
      }
    }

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
      svg("g", {}, this.bands(tips, { edge, width, y, colourOf, withNames, font })),
    );
    if (this.pointed !== undefined) {
      const frame = { x: edge - 4, y: y(this.first[this.cursor]), width: width - edge + 2 };
      drawing.append(svg("rect", { class: "cursor", ...frame, height: this.rows[this.cursor] * rowHeight }));
    }
  }

  someLeaf(node) {
    return node < this.lists.length ? node : this.someLeaf(this.children[node - this.lists.length][0]);
  }

  /** The strip of family colours, with the names of lists where they fit and else of families. */
  bands(tips, { edge, width, y, colourOf, withNames, font }) {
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
      svg("text", { x: edge + NAME_INDENT, y: Number(at) + 4, ...attributes }, content);
    const room = width - edge - NAME_INDENT - 3;
    const names = (withNames ? tips : []).map((node) => {
      const label = writeWithin(text(y(this.middle[node])), this.nameOf(node), room, font);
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
          shortened(this.family[node].name, room, pageFont(12, 600)),
          withNames ? { class: "family", x: width - 10, "text-anchor": "end" } : { class: "family" },
        ),
      );
    }
    return [...strips, ...names, ...labels];
  }
}
