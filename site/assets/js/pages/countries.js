// A country's languages and its nearest countries, and the table of chosen ones.
import { comparePath, listLink, loadCatalogue } from "../catalogue.js";
import { loadCountryNames } from "../countrynames.js";
import { aboutLdnd } from "../glossary.js";
import { fourDecimals } from "../method.js";
import {
  button,
  caption,
  chip,
  choice,
  count,
  download,
  element,
  field,
  fill,
  link,
  load,
  note,
  onState,
  remember,
  statusLine,
  table,
} from "../page.js";
import { keptInTab, showChoice } from "../state.js";
import { plainTable, scrolling } from "../tables.js";

const NEAREST = 15;
// Dozens of small territories have English alone, and would fill the table.
const OF_ONE_DISTANCE = 2;
const MEASURES = {
  weighted: "All languages, by their shares",
  main: "The most spoken languages",
  official: "The closest official languages",
};

const [catalogue, { countries, distances }, { called, namesIn }] = await Promise.all([
  loadCatalogue(),
  table("data/countries.json"),
  loadCountryNames(),
]);
countries.forEach((country, index) => {
  country.index = index;
});
const alphabetical = countries.toSorted((a, b) => a.name.localeCompare(b.name, "en"));
const chosen = new Set();
let showsAll = false;

function distance(measure, a, b) {
  const [low, high] = [Math.min(a.index, b.index), Math.max(a.index, b.index)];
  const units = distances[measure][(high * (high + 1)) / 2 + low];
  return units < 0 ? NaN : units / 10000;
}

const percent = (share) => `${Math.floor(100 * share + 1e-6)}%`;
const picker = choice([["", "Choose…"], ...alphabetical.map(({ iso2, name }) => [iso2, name])], viewChanged);
picker.style.width = "100%";
const measure = choice(Object.entries(MEASURES), viewChanged);
const [view, chips, status] = [element("div"), element("ul", { class: "chips" }), statusLine()];

const tableOf = (label, headings, rows, numeric) =>
  scrolling(label, plainTable(headings, rows, { numeric, className: "wrapping" }));

function languagesOf(country) {
  const rows = country.languages.map(([name, share, isOfficial, list]) => [
    [name, isOfficial && " ", isOfficial && element("span", { class: "tag" }, "official")],
    `${share}%`,
    list < 0 ? "none" : listLink(catalogue.lists[list]),
  ]);
  const remarks = country.languages.filter(([, , , list, text]) => list >= 0 && text);
  return element(
    "div",
    {},
    element("h2", {}, `Languages of ${country.name}`),
    tableOf("Languages", ["Language", "Speakers", "List"], rows, [1]),
    caption(
      `Speakers are a share of the population, with those who have it as a second language. Lists cover ${percent(country.coverage)} of these shares. `,
      remarks.map(([name, , , , text]) => `${name}: ${text} `),
    ),
  );
}

function nearestTo(country) {
  const by = (other, key = measure.value) => distance(key, country, other);
  const others = alphabetical
    .filter((other) => other !== country && !Number.isNaN(by(other)))
    .sort((a, b) => by(a) - by(b) || by(a, "weighted") - by(b, "weighted"));
  const mainList = (each) => catalogue.lists[each.languages[0][3]];
  const value = (other) =>
    measure.value === "main" && mainList(other) !== mainList(country)
      ? link(comparePath(mainList(country).id, mainList(other).id), fourDecimals(by(other)))
      : fourDecimals(by(other));
  const equals = Map.groupBy(others, (other) => by(other));
  const first = [...equals.values()].flatMap((some) => some.slice(0, OF_ONE_DISTANCE)).slice(0, NEAREST);
  const more = (other) => {
    const some = equals.get(by(other));
    const hidesSome = !showsAll && some[OF_ONE_DISTANCE - 1] === other && some.length > OF_ONE_DISTANCE;
    return hidesSome && element("small", {}, ` and ${some.length - OF_ONE_DISTANCE} more`);
  };
  const rows = (showsAll ? others : first).map((other) => [
    [element("label", {}, checkbox(other), other.name), more(other)],
    value(other),
    other.languages[0][0],
    percent(other.coverage),
  ]);
  const showAll = () => {
    showsAll = true;
    remember({ all: "1" });
    draw();
    view.querySelector("[data-country]").focus();
  };
  return element(
    "div",
    {},
    element("h2", {}, "Nearest countries"),
    others.length
      ? tableOf("Nearest countries", ["Country", "LDND", "Most spoken", "Covered"], rows, [1, 3])
      : note(`${country.name} has no such distance, as the data has no list for the language that it needs.`),
    others.length > rows.length && element("p", {}, button(`Show all ${count(others.length)}`, showAll)),
    others.length > 0 &&
      caption(
        aboutLdnd(),
        "Covered is the part of a country's shares that has a list. Tick a country to add it to your table.",
      ),
  );
}

const checkbox = (country) =>
  element("input", {
    type: "checkbox",
    "data-country": country.iso2,
    checked: chosen.has(country),
    onchange: ({ target }) => setChosen([country], target.checked),
  });

function draw() {
  const country = called(picker.value);
  addShown.hidden = !country;
  fill(view, country && element("div", { class: "columns" }, languagesOf(country), nearestTo(country)));
}

function viewChanged() {
  showsAll = false;
  remember({ country: picker.value, measure: measure.selectedIndex && measure.value, all: "" });
  draw();
}

function setChosen(some, isChosen) {
  for (const country of some) chosen[isChosen ? "add" : "delete"](country);
  remember({ chosen: [...chosen].map(({ iso2 }) => iso2).join(" ") });
  fill(
    chips,
    [...chosen].map((country) => chip(country.name, () => setChosen([country], false))),
  );
  for (const box of view.querySelectorAll("[data-country]")) box.checked = chosen.has(called(box.dataset.country));
  saving.disabled = chosen.size < 2;
  status.textContent = chosen.size < 2 ? "Choose at least two countries." : `${count(chosen.size ** 2)} ordered pairs.`;
}

function add(texts) {
  setChosen(texts.map(called).filter(Boolean), true);
  const unknown = texts.filter((text) => !called(text));
  if (unknown.length) status.textContent = `Not in the table: ${unknown.join("; ")}. Try their ISO codes.`;
}

const draft = keptInTab("pasted", "");
const pasted = element("textarea", {
  rows: 2,
  placeholder: "DE FR NAM, South Africa …",
  spellcheck: "false",
  oninput: () => draft.set(pasted.value),
});
pasted.value = draft.get();
const addPasted = () => add(namesIn(pasted.value));

/** The rows of the whole table, so that the two cannot differ. */
async function save() {
  const [header, ...lines] = (await load("downloads/countries.csv", "text")).split("\n");
  const codes = new Set([...chosen].map(({ iso2 }) => iso2));
  const kept = lines.filter((line) => line.split(",", 2).every((code) => codes.has(code)));
  download(`countries_${catalogue.settings.stamp}.csv`, [[header, ...kept, ""].join("\n")]);
}

const saving = button("Download CSV", save, { class: "button primary" });
const addShown = button("Add the country shown", () => add([picker.value]));

if (countries.length) {
  fill(
    document.getElementById("app"),
    element("div", { class: "controls" }, field("Country", picker, "grow"), field("Distance by", measure)),
    view,
    element("h2", {}, "A table of your own"),
    element("p", {}, field("Paste countries' names or ISO codes", pasted)),
    element(
      "div",
      { class: "controls" },
      button("Add these", addPasted),
      addShown,
      button("Clear", () => setChosen([...chosen], false)),
      saving,
    ),
    chips,
    status,
  );
  // The notes on the table follow the tool.
  document.querySelector(".lead").after(document.getElementById("app"));
  onState((params) => {
    picker.value = called(params.get("country") ?? "")?.iso2 ?? "";
    showChoice(measure, params.get("measure"));
    showsAll = params.has("all");
    chosen.clear();
    draw();
    add((params.get("chosen") ?? "").split(" ").filter(Boolean));
  });
} else document.getElementById("app").remove();
