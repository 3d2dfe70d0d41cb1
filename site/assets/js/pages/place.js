// The visitor's own list among all the others.
import { loadCatalogue } from "../catalogue.js";
import { loadChance } from "../chance.js";
import { cancel, compute } from "../compute.js";
import { loadSymbols } from "../glossary.js";
import { neighbourTable } from "../neighbours.js";
import { countedSegments, guessTranscription, readCells } from "../ownwords.js";
import { button, caption, choice, counted, element, field, fill, note, statusLine, table } from "../page.js";
import { keptInTab, onState, remember, showChoice, state, stateText } from "../state.js";
import { verdictSection } from "../verdict.js";
import { wordForm } from "../wordform.js";
import { spelt } from "../wordtable.js";
import { worldMap } from "../worldmap.js";

const NEAREST = 15;
const NAMES = { ipa: "IPA", americanist: "Americanist (y is the glide)", asjpcode: "ASJPcode" };

// Not awaited yet: the form need not wait for the largest table.
const knownFamilies = table("data/classifier.json");
const [catalogue, tables, likeChance, symbols] = await Promise.all([
  loadCatalogue(),
  table("data/ipa.json"),
  loadChance(),
  loadSymbols(),
]);
const { items, settings } = catalogue;
// So that the list is still here for a visitor who comes back by the menu.
const draft = keptInTab("draft", "");
const transcription = choice(
  settings.comparesIpa ? [["ipa", "IPA"]] : [["", "Decide from the words"], ...Object.entries(NAMES)],
  edited,
);
const everything = element("input", {
  type: "checkbox",
  onchange: () => {
    edited();
    place();
  },
});
const form = wordForm(items, tables, transcription, edited);
const { cells } = form;
const [status, verdict, nearestTable] = [statusLine(), element("div"), element("div")];
const map = await worldMap({ label: "Map of the nearest lists" });
const result = element(
  "section",
  { hidden: true },
  verdict,
  element("h2", {}, "Nearest lists"),
  element("div", { class: "columns" }, nearestTable, map.figure),
);

/** Shows how each word is read. */
function read() {
  const used = transcription.value || guessTranscription(cells(), tables);
  const words = readCells(cells(), used ?? "ipa", tables, settings);
  const shown = ({ segments, unknown, loan, tooLong, counted: counts }) => [
    element(
      "span",
      { class: "segments" },
      segments.map((segment) => element("span", {}, segment)),
    ),
    " ",
    used === "asjpcode" && segments.length > 0 && symbols.inIpa(segments.join("")),
    " ",
    unknown.length > 0 && element("span", { class: "problem" }, `ignored ${unknown.join(" ")} `),
    tooLong && element("span", { class: "problem" }, `over ${tables.maxSegments} segments `),
    !counts && element("span", { class: "tag" }, loan ? "loan" : "not used"),
  ];
  for (const [item, synonyms] of words.entries()) fill(form.readings[item], synonyms.flatMap(shown));
  const list = countedSegments(words);
  const size = list.filter((synonyms) => synonyms.length).length;
  const flawed = words.flat().filter(({ unknown }) => unknown.length).length;
  const summary = used
    ? `${counted(size, "item")} read as ${NAMES[used]}.${flawed ? ` ${counted(flawed, "word")} with ignored symbols: check them above.` : ""}`
    : "These words could be IPA or ASJPcode, or ordinary spelling, which must be transcribed first. Choose the transcription.";
  return { used, list, size, summary: size ? summary : "" };
}

function edited() {
  result.hidden = true;
  cancel(status);
  status.textContent = read().summary;
  remember({
    own: cells().some(Boolean) && cells().join("|"),
    in: transcription.value,
    all: everything.checked && "1",
  });
  draft.set(String(state()));
}

async function place() {
  const { used, list, size, summary } = read();
  if (!used || size < settings.itemsForNeighbours) {
    status.textContent = used ? `${summary} At least ${settings.itemsForNeighbours} items are needed.` : summary;
    return;
  }
  const [typed, known] = [cells().join("|"), await knownFamilies];
  if (typed !== cells().join("|")) return;
  // The classifier reads ASJPcode, also where the site's distances are of IPA.
  const inAsjpcode = countedSegments(readCells(cells(), used, tables, { ...settings, comparesIpa: false }));
  const forms = inAsjpcode.map((synonyms) => synonyms.map((segments) => segments.join("")));
  fill(
    verdict,
    verdictSection(known && (await compute("classify", { forms, known }, status)), catalogue, symbols.inIpa),
  );
  const found = await compute("row", { list }, status);
  status.textContent = summary;
  const offered = (other) =>
    (everything.checked ? other.items >= settings.minItems : other.ordinary) && found[other.index].ldnd >= 0;
  const nearest = catalogue.lists
    .filter(offered)
    .sort((a, b) => found[a.index].ldnd - found[b.index].ldnd)
    .slice(0, NEAREST);
  const close = nearest.filter(({ index }) => !likeChance(found[index]));
  const comparison = (other) => `compare/${stateText({ own: typed, in: used, b: other.id })}`;
  fill(
    nearestTable,
    size < settings.minItems && note(`With fewer than ${settings.minItems} items, read this with care.`),
    !close.length && note("No list is clearly closer than chance would make it."),
    neighbourTable(nearest, found, likeChance, comparison),
  );
  result.hidden = false;
  map.show(
    [
      { className: "c2", lists: close.slice(0, 3), label: "Nearest", extra: 5 },
      { className: "c0", lists: close.slice(3), label: "Next nearest", extra: 1 },
      { className: "c8", lists: nearest.filter((other) => !close.includes(other)), label: "Like chance" },
    ],
    nearest,
  );
  map.fit(nearest.slice(0, 5));
  verdict.scrollIntoView({ block: "nearest" });
}

async function example() {
  const { index } = catalogue.byId.get("DUTCH") ?? catalogue.lists.find(({ leftOut }) => !leftOut);
  const { items: own, segments } = await compute("compare", { a: index, b: index }, status);
  const words = own.map(({ first }) => spelt(first, segments, settings.comparesIpa ? " " : "").join(", "));
  form.replace(words, settings.comparesIpa ? "ipa" : "asjpcode");
  place();
}

fill(
  document.getElementById("app"),
  form.parts,
  caption("Put commas between synonyms and % before a loan. Beside each word are its segments, as they are compared."),
  !settings.comparesIpa && symbols.key(),
  element(
    "div",
    { class: "controls" },
    field("Transcription", transcription),
    button("Find the nearest lists and the family", place, { class: "button primary" }),
    button("Try an example", example),
    button("Clear", () => form.replace([], transcription.options[0].value)),
    form.undo,
    element("label", {}, everything, "Include constructed, proto- and ancient languages"),
  ),
  status,
  result,
);

function showState(params) {
  showChoice(transcription, params.get("in") ?? "");
  everything.checked = params.has("all");
  form.show(params.get("own")?.split("|") ?? []);
}

onState((params) => {
  showState(draft.get() ? new URLSearchParams(draft.get()) : params);
  if (!params.has("own")) return;
  // An address with another list sets this tab's own aside.
  if (params.get("own") !== cells().join("|")) form.replace(params.get("own").split("|"));
  showState(params);
  place();
});
