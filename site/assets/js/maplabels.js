// Places names beside the dots of a map. All lengths are in pixels of the frame.
import { pageFont, textWidth } from "./textfit.js";

const DOT_RADIUS = 3;
// In lines above or below the dot. Beyond the first, a name needs a leader.
const NEAR = [0, -1, 1];
const FAR = [-2, 2, -3, 3, -4, 4, -5, 5];

/**
 * `dots` are { text, x, y }, the most important first. Each name takes the first place around its dot that is in the
 * frame and clear of other names and their dots, or is left out. Gives the dots with `left`, `middle` and `far`.
 */
export function placeLabels(dots, width, height, fontSize) {
  const [font, line] = [pageFont(fontSize, 600), fontSize + 2];
  const inFrame = dots.filter(({ x, y }) => x > 0 && x < width && y > 0 && y < height);
  const taken = inFrame.map(({ x, y }) => ({ left: x - DOT_RADIUS, right: x + DOT_RADIUS, middle: y }));
  const free = ({ left, right, middle }) =>
    left > 0 &&
    right < width &&
    middle > line / 2 &&
    middle < height - line / 2 &&
    taken.every((other) => Math.abs(other.middle - middle) >= line || other.left > right || other.right < left);

  function place(dot, steps) {
    const length = textWidth(dot.text, font);
    // The first dot is the map's subject, and is drawn larger.
    const gap = dot === dots[0] ? 14 : 9;
    const centred = Math.max(2, Math.min(dot.x - length / 2, width - length - 2));
    const lefts = (step) =>
      step ? [centred, dot.x + gap / 2, dot.x - gap / 2 - length] : [dot.x + gap, dot.x - gap - length];
    const found = steps
      .flatMap((step) => lefts(step).map((left) => ({ left, right: left + length, middle: dot.y + step * (line + 1) })))
      .find(free);
    if (found) taken.push(found);
    return found && { ...dot, ...found, far: steps === FAR };
  }

  const beside = inFrame.map((dot) => place(dot, NEAR));
  return inFrame.map((dot, number) => beside[number] ?? place(dot, FAR)).filter(Boolean);
}
