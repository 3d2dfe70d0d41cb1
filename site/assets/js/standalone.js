// A drawing of the page as an SVG element that looks the same without the page's stylesheets.
import { svg } from "./page.js";

const INHERITED = [
  "fill",
  "fill-opacity",
  "fill-rule",
  "stroke",
  "stroke-opacity",
  "stroke-width",
  "stroke-linecap",
  "stroke-linejoin",
  "stroke-dasharray",
  "paint-order",
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
  "visibility",
];

/** `drawing` is an SVG element or a canvas. */
export function standalone(drawing) {
  const { width, height } = drawing.getBoundingClientRect();
  const ground = getComputedStyle(drawing).backgroundColor;
  const copy = drawing.matches("canvas") ? svg("image", { href: drawing.toDataURL() }) : styledCopy(drawing);
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  const hasGround = ground !== "rgba(0, 0, 0, 0)";
  return svg("svg", { width, height }, hasGround && svg("rect", { width, height, fill: ground }), copy);
}

function styledCopy(drawing) {
  const copy = drawing.cloneNode(true);
  const originals = [drawing, ...drawing.querySelectorAll("*")];
  [copy, ...copy.querySelectorAll("*")].forEach((each, place) => {
    const original = originals[place];
    const style = getComputedStyle(original);
    const parent = place > 0 && getComputedStyle(original.parentNode);
    for (const property of INHERITED) {
      const value = style.getPropertyValue(property);
      const differs = !parent || value !== parent.getPropertyValue(property);
      if (differs || each.hasAttribute(property)) each.setAttribute(property, value);
    }
    if (parent && each.matches("svg")) each.setAttribute("overflow", style.overflow);
    if (style.opacity !== "1") each.setAttribute("opacity", style.opacity);
    if (style.vectorEffect === "non-scaling-stroke") scaleStroke(each, style, original.getScreenCTM());
    if (each.matches("circle") && style.r.endsWith("px")) each.setAttribute("r", parseFloat(style.r));
    if (each.matches("a[href]")) each.setAttribute("href", new URL(each.getAttribute("href"), location.href));
    if (style.display === "none" || each.matches(".marker, .cursor")) each.remove();
  });
  return copy;
}

/** A stroke in the screen's pixels would thin out in a larger picture, so it gets the drawing's own units. */
function scaleStroke(shape, style, { a, b, c, d }) {
  const [across, down] = [Math.hypot(a, b), Math.hypot(c, d)];
  const inUnits = (lengths) => lengths.replace(/[\d.]+px/g, (length) => parseFloat(length) / down);
  shape.setAttribute("stroke-width", inUnits(style.strokeWidth));
  shape.setAttribute("stroke-dasharray", inUnits(style.strokeDasharray));
  if (Math.abs(across / down - 1) < 0.001 || !shape.matches("path")) return;
  // A tree is stretched to its frame. With the stretch in its points, upright lines are as thick as level ones.
  shape.setAttribute("d", stretched(shape.getAttribute("d"), across / down));
  shape.setAttribute("transform", `${shape.getAttribute("transform") ?? ""} scale(${down / across} 1)`);
}

/** For path data without arcs. */
function stretched(data, factor) {
  return data.replace(/([a-z])([^a-z]*)/gi, (_, command, text) => {
    const isX = (place) => /h/i.test(command) || (!/v/i.test(command) && place % 2 === 0);
    const numbers = text.match(/-?(\d+\.?\d*|\.\d+)/g) ?? [];
    return command + numbers.map((number, place) => (isX(place) ? (number * factor).toFixed(2) : number)).join(" ");
  });
}
