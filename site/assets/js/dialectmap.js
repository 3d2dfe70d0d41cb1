// Colours a dialect map by group, by speech, or by the distance from a chosen place.
import { choice, element, field, legend, onState, remember } from "./page.js";

const STEPS = 5;
const figure = document.querySelector(".dialect-map figure");
const frame = figure.querySelector("[data-colouring]");
const dots = [...frame.querySelectorAll("circle[data-place]")];
const names = [...frame.querySelectorAll(".place-names text")].map((each) => each.textContent);
const painted = [...frame.querySelectorAll("[data-place]")].map((shape) => [shape, shape.classList[0]]);
const groupKey = figure.querySelector(".legend");
const usual = frame.dataset.colouring;
// The address names a place by its list's folder, which stays the same when lists are added.
const folderOf = (dot) => document.querySelector(`tr[data-list="${dot.dataset.place}"] a`).pathname.split("/").at(-2);

/** Each place's class, and the legend of the steps between the nearest and the farthest. */
function byDistance(from) {
  const away = dots[from].dataset.away.split(",").map((each) => (each ? each / 1000 : NaN));
  const known = away.filter((value, place) => place !== from && !Number.isNaN(value));
  const low = Math.floor(100 * Math.min(...known));
  const step = Math.max(1, Math.ceil((100 * Math.max(...known) - low) / STEPS));
  const classes = away.map((value, place) => {
    if (place === from) return "origin";
    return Number.isNaN(value) ? "blank" : `d${Math.min(STEPS - 1, Math.floor((100 * value - low) / step + 1e-9))}`;
  });
  const bound = (number) => ((low + number * step) / 100).toFixed(2);
  const steps = Array.from({ length: STEPS }, (_, number) => [`d${number}`, `${bound(number)}–${bound(number + 1)}`]);
  return {
    classes: new Map(dots.map((dot, place) => [dot.dataset.place, classes[place]])),
    key: legend([["origin", `LDND from ${names[from]}`], ...steps]),
  };
}

function show(value) {
  const from = dots.findIndex((dot) => value === `from ${folderOf(dot)}`);
  const colouring = from < 0 ? value : "distance";
  const distances = from < 0 ? undefined : byDistance(from);
  frame.dataset.colouring = colouring;
  for (const [shape, group] of painted) {
    shape.classList.replace(shape.classList[0], distances?.classes.get(shape.dataset.place) ?? group);
  }
  figure.querySelector(".legend")?.remove();
  // An empty one, or a saved map would borrow another figure's.
  frame.after(distances?.key ?? ((colouring === "groups" && groupKey) || legend([])));
  for (const text of figure.querySelectorAll("[data-shown]")) text.hidden = text.dataset.shown !== colouring;
}

const hasDistances = (dot) => dot.dataset.away?.split(",").filter(Boolean).length > 1;
const options = [
  ["groups", groupKey ? "Group" : "One colour"],
  ...(figure.querySelector('[data-shown="speech"]') ? [["speech", "Likeness of speech"]] : []),
  ...dots
    .flatMap((dot, place) => (hasDistances(dot) ? [[`from ${folderOf(dot)}`, `Distance from ${names[place]}`]] : []))
    .sort((a, b) => a[1].localeCompare(b[1])),
];
const menu = choice(options, () => {
  remember({ colour: menu.value === usual ? "" : menu.value });
  show(menu.value);
});
figure.before(element("div", { class: "controls" }, field("Colour by", menu)));
onState((params) => {
  menu.value = options.find(([value]) => value === params.get("colour"))?.[0] ?? usual;
  show(menu.value);
});
