// Figures as SVG or PNG files.
import { button, colour, download, element, svg } from "./page.js";

const STYLES = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "opacity",
  "vector-effect",
  "paint-order",
  "font-family",
  "font-size",
  "font-weight",
  "text-anchor",
];
const LEGEND_ROW = 22;
const MAX_CANVAS_SIDE = 16000;

/** `source` gives an SVG element of the page, or a promise of the text of a finished SVG file. */
export function offerSaving(figure, name, source) {
  async function save(format) {
    const drawing = await source();
    const text = typeof drawing === "string" ? drawing : standalone(drawing, figure);
    const file = new Blob([text], { type: "image/svg+xml" });
    const subject = document
      .querySelector("h1")
      .firstChild.textContent.toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-");
    download(
      `${subject}-${name}.${format}`.replace(/^-|-(?=-)/g, ""),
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

/** With the stylesheet's effect written into each element, and the legend below. */
function standalone(drawing, figure) {
  const copy = drawing.cloneNode(true);
  const originals = [drawing, ...drawing.querySelectorAll("*")];
  [copy, ...copy.querySelectorAll("*")].forEach((each, place) => {
    const style = getComputedStyle(originals[place]);
    const inherited = place && getComputedStyle(originals[place].parentNode);
    for (const property of STYLES) {
      const value = style.getPropertyValue(property);
      if (!inherited || value !== inherited.getPropertyValue(property)) each.setAttribute(property, value);
    }
    if (each.matches("circle") && style.r) each.setAttribute("r", parseFloat(style.r));
    if (each.matches("a")) each.setAttribute("href", new URL(each.getAttribute("href"), location.href));
  });
  for (const marker of copy.querySelectorAll(".marker")) marker.remove();
  const { width, height } = drawing.getBoundingClientRect();
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);

  const key = svg("g", { "font-family": "sans-serif", "font-size": 13, fill: colour("--ink") });
  let [x, y] = [12, height + LEGEND_ROW];
  const legend = figure.querySelector(".legend") ?? document.querySelector(".legend");
  for (const entry of drawing.matches(".near, .explorer") || !legend ? [] : legend.children) {
    const room = entry.textContent.length * 7.2 + 28;
    if (x > 12 && x + room > width) [x, y] = [12, y + LEGEND_ROW];
    key.append(svg("circle", { cx: x, cy: y - 4, r: 5, fill: colour("--c", entry.className) }));
    key.append(svg("text", { x: x + 10, y }, entry.textContent));
    x += room;
  }
  const whole = svg(
    "svg",
    { width, height: key.children.length ? y + 12 : height },
    svg("rect", { width: "100%", height: "100%", fill: colour("--paper") }),
    svg("rect", { width, height, fill: getComputedStyle(drawing).backgroundColor.replace("rgba(0, 0, 0, 0)", "none") }),
    copy,
    key,
  );
  return new XMLSerializer().serializeToString(whole);
}

async function rasterised(file) {
  const image = element("img", { src: URL.createObjectURL(file) });
  await image.decode();
  const scale = Math.min(3, MAX_CANVAS_SIDE / Math.max(image.width, image.height));
  const canvas = element("canvas", {
    width: Math.round(image.width * scale),
    height: Math.round(image.height * scale),
  });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve) => canvas.toBlob(resolve));
}
