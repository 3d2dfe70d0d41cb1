// Where one distance stands among those of related and of unrelated pairs.
import { caption, count, element, legend, svg } from "./page.js";
import { offerSaving } from "./save.js";

const [WIDTH, TOP, BASE, MARGIN] = [460, 20, 130, 14];
const sum = (counts) => counts.reduce((total, each) => total + each, 0);

/** `spread` is pairs.json. Nothing, if the site has no pair of languages with known families. */
export function standing(spread, { ldnd, interval }) {
  const kinds = [
    ["related", "c0", "in the same family"],
    ["unrelated", "c1", "in different families"],
  ].filter(([key]) => sum(spread[key]));
  if (!kinds.length) return false;
  const limit = spread.related.length * spread.binWidth;
  const x = (value) => MARGIN + (Math.min(value, limit) / limit) * (WIDTH - 2 * MARGIN);

  function shareFarther(counts) {
    const bin = Math.min(ldnd / spread.binWidth, counts.length - 0.5);
    const share =
      (100 * (sum(counts.slice(Math.floor(bin) + 1)) + counts[Math.floor(bin)] * (1 - (bin % 1)))) / sum(counts);
    return share > 99.9 ? "over 99.9%" : `${share.toFixed(share > 99 ? 1 : 0)}%`;
  }

  function area([key, className]) {
    // The square root keeps the thin tail of close relatives visible.
    const highest = Math.max(...spread[key]);
    const steps = spread[key].map(
      (pairs, bin) => `V${BASE - Math.sqrt(pairs / highest) * (BASE - TOP - 6)}H${x((bin + 1) * spread.binWidth)}`,
    );
    return svg("path", { class: className, d: `M${x(0)} ${BASE}${steps.join("")}V${BASE}z` });
  }

  const sentence = `Closer than ${kinds.map(([key, , words]) => `${shareFarther(spread[key])} of pairs ${words}`).join(", and ")}.`;
  const drawing = svg(
    "svg",
    { class: "spread", viewBox: `0 0 ${WIDTH} ${BASE + 20}`, role: "img", "aria-label": sentence },
    kinds.map(area),
    svg("rect", { x: x(interval[0]), width: x(interval[1]) - x(interval[0]), y: TOP, height: BASE - TOP }),
    svg("line", { x1: x(0), x2: x(limit), y1: BASE, y2: BASE }),
    [0, 0.2, 0.4, 0.6, 0.8, 1].map((tick) => svg("text", { x: x(tick), y: BASE + 16 }, String(tick))),
    svg("line", { class: "here", x1: x(ldnd), x2: x(ldnd), y1: TOP, y2: BASE }),
    svg("text", { x: Math.max(26, Math.min(WIDTH - 26, x(ldnd))), y: TOP - 6 }, "this pair"),
  );
  const figure = element(
    "figure",
    {},
    drawing,
    legend(kinds.map(([, className, words]) => [className, `Pairs ${words}`])),
    caption(
      `LDND among ${count(spread.languages)} languages. Heights are square roots, each curve scaled to its peak.`,
    ),
  );
  offerSaving(figure, "distribution", () => drawing);
  return element("section", {}, element("h3", {}, "Among other pairs"), element("p", {}, sentence), figure);
}
