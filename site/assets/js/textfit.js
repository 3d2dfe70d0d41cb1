// Text in drawings, which neither wraps nor shortens by itself.

const NARROWEST_LETTERS = 0.72;
let ruler;

/** `font` is as in CSS. */
export function textWidth(text, font) {
  ruler ??= new OffscreenCanvas(1, 1).getContext("2d");
  ruler.font = font;
  return ruler.measureText(text).width;
}

export const pageFont = (size, weight = 400) => `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;

/** Cuts the middle, since the names of one language's lists differ at their ends. */
export function shortened(text, room, font) {
  const letters = [...text];
  let result = text;
  for (let kept = letters.length - 2; kept > 3 && textWidth(result, font) > room; kept--) {
    const head = Math.ceil(kept / 4);
    result = `${letters.slice(0, head).join("")}…${letters.slice(head - kept).join("")}`;
  }
  return result;
}

/** Writes a name into an SVG text element: in narrower letters if it is long, and cut only if that is not enough. */
export function writeWithin(label, name, room, font) {
  label.textContent = shortened(name, room / NARROWEST_LETTERS, font);
  label.removeAttribute("textLength");
  if (textWidth(label.textContent, font) > room) {
    label.setAttribute("textLength", room);
    label.setAttribute("lengthAdjust", "spacingAndGlyphs");
  }
  return label;
}

/** Lines that fit the room. They break at spaces, and after the slashes of an address. */
export function wrapped(text, room, font) {
  const lines = [];
  for (const word of text.match(/[^\s/]*\/+\s*|\S+\s*/g) ?? []) {
    if (lines.length && textWidth(lines.at(-1) + word.trim(), font) <= room) lines.push(lines.pop() + word);
    else lines.push(word);
  }
  return lines;
}
