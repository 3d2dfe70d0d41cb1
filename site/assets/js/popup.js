// A small list beside the pointer: a tip while hovering, or a menu after a click.
import { element } from "./page.js";

const TIP_LINES = 5;
let current;

export function closePopup() {
  current?.remove();
  current = undefined;
}

function open(figure, event, className, lines) {
  closePopup();
  if (!lines.length) return;
  current = element(
    "ul",
    { class: className },
    lines.map((line) => element("li", {}, line)),
  );
  figure.append(current);
  const frame = figure.getBoundingClientRect();
  const left = Math.min(event.clientX - frame.left + 12, frame.width - current.offsetWidth);
  Object.assign(current.style, { left: `${Math.max(left, 0)}px`, top: `${event.clientY - frame.top + 12}px` });
}

/** Leaves an open menu alone. */
export function showTip(figure, event, texts) {
  if (current?.isConnected && !current.matches(".tip")) return;
  const more = texts.length > TIP_LINES ? [`and ${texts.length - TIP_LINES} more: click to choose`] : [];
  open(figure, event, "popup tip", [...texts.slice(0, TIP_LINES), ...more]);
}

export const hideTip = () => current?.matches(".tip") && closePopup();
export const showMenu = (figure, event, entries) => open(figure, event, "popup", entries);

addEventListener("pointerdown", (event) => event.target.closest?.(".popup") || closePopup());
addEventListener("keydown", (event) => event.key === "Escape" && closePopup());
