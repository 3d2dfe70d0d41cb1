// Dragging, zooming and keys for a drawing that is larger than its frame.
import { button, element } from "./page.js";

const CLICK_SLACK = 5;
const KEY_STEP = 60;

/**
 * `view` has pan(dx, dy), zoom(factor, x, y), reset(), click(event, x, y) and hover(event, x, y), in pixels of
 * the frame. While view.boxing is set, a drag calls view.box(corners, finished) in place of pan.
 * A view may also have doubleClick(x, y) in place of zooming, and `keys`: actions by key, in place of panning.
 */
export function viewport(drawing, view) {
  const pointers = new Map();
  let start;
  let dragged = false;
  const at = (event) => {
    const frame = drawing.getBoundingClientRect();
    return [event.clientX - frame.left, event.clientY - frame.top];
  };
  const zoomMiddle = (factor) => view.zoom(factor, drawing.clientWidth / 2, drawing.clientHeight / 2);

  drawing.addEventListener("pointerdown", (event) => {
    start = at(event);
    pointers.set(event.pointerId, start);
    dragged = pointers.size > 1;
  });
  drawing.addEventListener("pointermove", (event) => {
    const [now, before] = [at(event), pointers.get(event.pointerId)];
    if (!before || !event.buttons) return view.hover(event, ...now);
    dragged ||= Math.hypot(now[0] - start[0], now[1] - start[1]) > CLICK_SLACK;
    if (!dragged) return;
    drawing.setPointerCapture(event.pointerId);
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    const apart = (point) => Math.hypot(point[0] - other[0], point[1] - other[1]) || 1;
    if (other) view.zoom(apart(now) / apart(before), ...other);
    else if (view.boxing) view.box([start, now], false);
    else view.pan(now[0] - before[0], now[1] - before[1]);
    pointers.set(event.pointerId, now);
  });
  for (const type of ["pointerup", "pointercancel", "pointerleave"]) {
    drawing.addEventListener(type, (event) => {
      if (pointers.delete(event.pointerId) && dragged && view.boxing) view.box([start, at(event)], true);
    });
  }
  drawing.addEventListener("click", (event) => (dragged ? event.preventDefault() : view.click(event, ...at(event))));
  drawing.addEventListener("dblclick", (event) =>
    view.doubleClick ? view.doubleClick(...at(event)) : view.zoom(2.5, ...at(event)),
  );
  drawing.addEventListener("dragstart", (event) => event.preventDefault());
  // The wheel scrolls the page until the visitor has clicked the drawing. A pinch on a touchpad sets ctrlKey.
  drawing.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey && document.activeElement !== drawing) return;
      event.preventDefault();
      view.zoom(Math.exp(-Math.max(-60, Math.min(60, event.deltaY)) / 200), ...at(event));
    },
    { passive: false },
  );
  drawing.setAttribute("tabindex", 0);
  const keys = {
    ArrowLeft: () => view.pan(KEY_STEP, 0),
    ArrowRight: () => view.pan(-KEY_STEP, 0),
    ArrowUp: () => view.pan(0, KEY_STEP),
    ArrowDown: () => view.pan(0, -KEY_STEP),
    "+": () => zoomMiddle(2),
    "=": () => zoomMiddle(2),
    "-": () => zoomMiddle(0.5),
    ...view.keys,
  };
  drawing.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target !== drawing || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });

  const control = (text, label, action) => button(text, action, { "aria-label": label, title: label });
  const controls = [
    control("+", "Zoom in", () => zoomMiddle(2)),
    control("−", "Zoom out", () => zoomMiddle(0.5)),
    control("⤢", "Show all", () => view.reset()),
  ];
  return element("div", { class: "viewport" }, drawing, element("div", { class: "zoom" }, controls));
}

const CHARTS_WAIT_MS = 3000;

/** Settles when the element is about to scroll into view, or else a while later, so that a printout has it too. */
export function comesIntoView(target) {
  return new Promise((resolve) => {
    const observer = new IntersectionObserver(
      (entries) => {
        if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
        observer.disconnect();
        resolve();
      },
      { rootMargin: "100px" },
    );
    observer.observe(target);
    setTimeout(resolve, CHARTS_WAIT_MS);
  });
}

/** At most one call a frame. */
export function eachFrame(draw) {
  let waiting = false;
  return () => {
    if (!waiting)
      requestAnimationFrame(() => {
        waiting = false;
        draw();
      });
    waiting = true;
  };
}

/** One call, after the calls have stopped for a moment. */
export function whenSettled(action, delay = 250) {
  let timer;
  return (...values) => {
    clearTimeout(timer);
    timer = setTimeout(() => action(...values), delay);
  };
}
