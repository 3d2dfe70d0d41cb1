// Pointing at a list in one figure of a page marks it in all. Elements name their list in data-list.
import { svg } from "./page.js";
import { hideTip, showMenu, showTip } from "./popup.js";

const REACH = 9;
const RING_GAP = 4;
let marked = "";

export function mark(lists) {
  if (String(lists) === marked) return;
  marked = String(lists);
  for (const old of document.querySelectorAll(".marked")) old.classList.remove("marked");
  for (const old of document.querySelectorAll(".marker")) old.remove();
  for (const each of lists.flatMap((list) => [...document.querySelectorAll(`[data-list="${list}"]`)])) {
    each.classList.add("marked");
    const map = each.closest(".map");
    if (!map) continue;
    const [cx, cy] = centre(each);
    map.append(svg("circle", { class: "marker", cx, cy, r: each.getBBox().width / 2 + RING_GAP }));
  }
  dispatchEvent(new CustomEvent("mark", { detail: lists }));
}

/** The page's own link to a list, from one of its tables. */
export const linkTo = (list) => document.querySelector(`tr[data-list="${list}"] a`);

function centre(dot) {
  if (dot.matches("circle")) return [dot.cx.baseVal.value, dot.cy.baseVal.value];
  const { e, f } = dot.transform.baseVal[0].matrix;
  return [e, f];
}

export function linkFigures() {
  for (const type of ["pointerover", "focusin"]) {
    addEventListener(type, ({ target }) => {
      if (target.closest?.(".map, .heatmap, .circle")) return;
      const list = target.closest?.("[data-list]")?.dataset.list;
      mark(list ? [Number(list)] : []);
    });
  }
  for (const map of document.querySelectorAll(".map:has([data-list])")) answerPointer(map);
}

/** Dots may cover each other, so the pointer picks all that are near it. */
function answerPointer(map) {
  const figure = map.closest("figure");
  let dots;
  const near = (event) => {
    dots ??= [...map.querySelectorAll("[data-list]")].map((dot) => [Number(dot.dataset.list), ...centre(dot)]);
    const matrix = map.getScreenCTM();
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(matrix.inverse());
    const away = dots.map(([list, dotX, dotY]) => [list, Math.hypot(dotX - x, dotY - y) * matrix.a]);
    return away
      .filter(([, pixels]) => pixels <= REACH)
      .sort((a, b) => a[1] - b[1])
      .map(([list]) => list);
  };
  const links = (lists) => lists.map(linkTo).filter(Boolean);
  map.addEventListener("pointermove", (event) => {
    const lists = near(event);
    mark(lists.slice(0, 1));
    showTip(
      figure,
      event,
      links(lists).map((each) => each.textContent),
    );
  });
  map.addEventListener("pointerleave", hideTip);
  map.addEventListener("click", (event) =>
    showMenu(
      figure,
      event,
      links(near(event)).map((each) => each.cloneNode(true)),
    ),
  );
}
