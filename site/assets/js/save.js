// Figures as SVG or PNG files, with their title, legend, caption and credit.
import { button, colour, download, element, svg } from "./page.js";
import { pageFont, textWidth, wrapped } from "./textfit.js";

const MARGIN = 16;
const MIN_WIDTH = 340;
const LEGEND_SIZE = 13;
// 300 dots an inch across a page of 20 cm.
const PRINT_WIDTH = 2400;
const MAX_CANVAS_SIDE = 16000;
// Safari's limit.
const MAX_CANVAS_AREA = 4096 ** 2;

const shownDrawing = (figure) => [...figure.querySelectorAll("svg, canvas")].find((each) => each.checkVisibility());

/**
 * `source` gives an SVG element or canvas of the page, or a promise of the text of a finished SVG file.
 * The title is the figure's data-title, or else the page's subject with the drawing's aria-label.
 */
export function offerSaving(figure, name, source = () => shownDrawing(figure)) {
  async function save(format) {
    const given = await source();
    const isText = typeof given === "string";
    const drawing = isText
      ? new DOMParser().parseFromString(given, "image/svg+xml").documentElement
      : (await import("./standalone.js")).standalone(given);
    const subject = document.title.split(" · ")[0];
    const label = (isText ? figure.querySelector("[role=img]") : given)?.getAttribute("aria-label") ?? name;
    const title = firstClause(figure.dataset.title ?? (label.includes(subject) ? label : `${subject}: ${label}`));
    const text = new XMLSerializer().serializeToString(sheet(figure, drawing, title));
    const file = new Blob([text], { type: "image/svg+xml" });
    download(
      `${slug(figure.dataset.title ? title : `${subject} ${name}`)}.${format}`,
      format === "svg" ? file : await rasterised(file),
    );
  }
  const saver = (format) =>
    button(format.toUpperCase(), () => save(format), {
      class: "link",
      "aria-label": `Save ${name} as ${format.toUpperCase()}`,
    });
  figure.append(element("p", { class: "save" }, "Save as ", saver("svg"), saver("png")));
}

// A label may go on to tell screen readers where the values are.
const firstClause = (text) => text.split("; ")[0];
const slug = (text) => (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).slice(0, 14).join("-");
// biome-ignore lint/performance/useDomNodeTextContent: what is hidden on the screen must stay out of the file
const textOf = (node) => node?.innerText.replace(/\s+/g, " ").trim() ?? "";

/** Entries are { text, swatch }. A figure without a legend takes from a neighbour's the colours that it uses. */
function legendOf(figure, drawing) {
  const numbered = [...figure.querySelectorAll("g[data-list]:has(> title + circle + text)")].reverse();
  if (numbered.length) {
    return numbered.map((mark) => ({
      text: ["text", "title"].map((part) => mark.querySelector(part).textContent).join(" "),
    }));
  }
  const holder = figure.closest(":has(ul.legend)");
  const legends = [...(holder?.querySelectorAll("ul.legend") ?? [])].filter((each) => each.checkVisibility());
  const entries = (legend) =>
    [...(legend?.children ?? [])].map((entry) => ({
      text: textOf(entry),
      className: entry.className,
      swatch: getComputedStyle(entry, "::before").backgroundColor,
    }));
  if (holder === figure) return legends.flatMap(entries);
  const painted = drawing.outerHTML;
  // The same red may mean something else, so the class must be there too. plotly keeps no classes.
  const hasClass = (name) => figure.querySelector(".heatmap") || drawing.getElementsByClassName(name).length > 0;
  return entries(legends[0]).filter(({ swatch, className }) => painted.includes(swatch) && hasClass(className));
}

/** Without the sentences that tell how to use the page. */
const captionOf = (figure) =>
  textOf(figure.querySelector("figcaption, .caption"))
    .split(/(?<=\.) /)
    .filter((sentence) => !/^(Click|Drag|Double-click|Open) /.test(sentence))
    .join(" ");

/** The footer up to its links, any warning about the data, and the page without its state, which may be private. */
function credit() {
  const data = document.querySelector("footer p")?.firstChild?.textContent.replace(/[\s(.]*$/, ".");
  const warning = document.querySelector(".starter strong")?.textContent;
  const site = `${textOf(document.querySelector(".brand"))}, ${location.origin}${location.pathname}`;
  return [data, warning && `The lists are ${warning}.`, site].filter(Boolean).join(" ");
}

/** The title, the drawing, and what explains it, from top to bottom. */
function sheet(figure, drawing, title) {
  const room = Math.max(MIN_WIDTH, parseFloat(drawing.getAttribute("width")));
  const parts = [];
  let y = MARGIN / 2;

  function write(text, size, fill, weight = 400) {
    for (const line of wrapped(text, room, pageFont(size, weight))) {
      y += Math.round(size * 1.4);
      parts.push(svg("text", { x: MARGIN, y, fill, "font-size": size, "font-weight": weight }, line));
    }
    y += 8;
  }

  function writeLegend(entries) {
    let x = Infinity;
    for (const { text, swatch } of entries) {
      const indent = swatch ? 16 : 0;
      const width = indent + textWidth(text, pageFont(LEGEND_SIZE));
      if (x + width > MARGIN + room) [x, y] = [MARGIN, y + 21];
      if (swatch) parts.push(svg("circle", { cx: x + 5.5, cy: y - 4.5, r: 5.5, fill: swatch }));
      parts.push(svg("text", { x: x + indent, y, fill: ink, "font-size": LEGEND_SIZE }, text));
      x += width + 18;
    }
    y += 6;
  }

  const [ink, muted] = [colour("--ink"), colour("--muted")];
  write(title, 17, ink, 600);
  y += 4;
  const legend = legendOf(figure, drawing);
  parts.push(svg("g", { id: "drawing", transform: `translate(${MARGIN} ${y})` }, drawing));
  y += Math.ceil(parseFloat(drawing.getAttribute("height")));
  writeLegend(legend);
  write(captionOf(figure), 12, muted);
  write(credit(), 10, muted);
  const [width, height] = [Math.ceil(room) + 2 * MARGIN, y + MARGIN / 2];
  return svg(
    "svg",
    { width, height, viewBox: `0 0 ${width} ${height}`, "font-family": getComputedStyle(document.body).fontFamily },
    svg("title", {}, title),
    svg("rect", { width, height, fill: colour("--paper") }),
    parts,
  );
}

async function rasterised(file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  await image.decode();
  const { width, height } = image;
  const scale = Math.min(
    Math.max(3, Math.ceil(PRINT_WIDTH / width)),
    MAX_CANVAS_SIDE / Math.max(width, height),
    Math.sqrt(MAX_CANVAS_AREA / (width * height)),
  );
  const canvas = element("canvas", { width: Math.floor(width * scale), height: Math.floor(height * scale) });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
