// Small things that every script needs.
import { withRetry } from "./failures.js";

export { onState, remember, state, stateText } from "./state.js";

export const root = new URL("../../", import.meta.url);

/** An element. Strings among the children become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

/** A colour of the stylesheet as it looks now, for canvases and plots. */
export function colour(variable, className = "") {
  const probe = element("span", { class: className, style: `color: var(${variable})` });
  document.body.append(probe);
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value;
}

export const groupColours = () => Array.from({ length: 9 }, (_, number) => colour("--c", `c${number}`));

// Not toLocaleString, whose first call loads locale data in the middle of a keystroke.
export const count = (number) => String(Math.round(number)).replace(/\B(?=(\d{3})+$)/g, ",");
export const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

export const address = (path) => new URL(path, root).href;
export const link = (path, ...children) => element("a", { href: address(path) }, ...children);
export const button = (label, onclick, attributes = {}) =>
  element("button", { type: "button", class: "button", onclick, ...attributes }, label);
export const field = (label, control, className = "") =>
  element("label", { class: `field ${className}` }, element("span", {}, label), control);
export const note = (...children) => element("p", { class: "note" }, ...children);
export const caption = (...children) => element("p", { class: "caption" }, ...children);
export const statusLine = () => element("p", { class: "status", role: "status" });

/** An entry of a list of chosen things. `remove` draws the list anew, and the focus stays in its place. */
export function chip(name, remove, content = name) {
  function onclick() {
    const list = entry.parentNode;
    const place = [...list.children].indexOf(entry);
    remove();
    (list.children[place] ?? list.lastChild)?.lastChild.focus();
  }
  const entry = element("li", {}, content, button("×", onclick, { class: "link", "aria-label": `Remove ${name}` }));
  return entry;
}

/** Like replaceChildren, but skipping what is false or missing. */
export const fill = (parent, ...children) => parent.replaceChildren(...element("div", {}, ...children).childNodes);

/** `options` are [value, label] pairs. */
export function choice(options, onchange) {
  return element(
    "select",
    { onchange },
    options.map(([value, label]) => element("option", { value }, label)),
  );
}

export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children.flat().filter(Boolean));
  return made;
}

export const legend = (entries) =>
  element(
    "ul",
    { class: "legend" },
    entries.map(([className, ...label]) => element("li", { class: className }, ...label)),
  );

export function facts(entries, className = "") {
  const fact = ([name, value]) => element("div", {}, element("dt", {}, name), element("dd", {}, value));
  return element("dl", { class: className }, entries.filter(Boolean).map(fact));
}

// What a file holds, for the notice that it did not load.
const CONTENTS = {
  "asjpcode.json": "the key to ASJPcode",
  "chance.json": "the level of chance",
  "classifier.json": "the classifier's tables",
  "code-notes.json": "the notes on language codes",
  "codes.json": "the language codes",
  "countries.csv": "the table of countries",
  "countries.json": "the countries",
  "country-names.json": "the countries' other names",
  "dates.json": "the dates",
  "ipa.json": "the rules for reading words",
  "land.json": "the map",
  "land-detailed.json": "the detailed map",
  "lists.json": "the index of lists",
  "pairs.json": "the distances of other pairs",
  "search.json": "the names to search",
  "tree.json": "the world tree",
  "words.json": "the words",
};

/** A file of the site as "json" or "text". If it does not load, the visitor is told, and this waits for a retry. */
export function load(path, format) {
  const name = path.split("/").at(-1);
  return withRetry(() =>
    fetch(address(path))
      .then((response) => (response.ok ? response[format]() : Promise.reject()))
      .catch(() => Promise.reject(new Error(CONTENTS[name] ?? name))),
  );
}

const loaded = new Map();

/** One of the build's tables, fetched once. */
export function table(path) {
  if (!loaded.has(path)) loaded.set(path, load(path, "json"));
  return loaded.get(path);
}

export function download(name, content) {
  const href = URL.createObjectURL(content instanceof Blob ? content : new Blob(content));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
