// Two lists side by side.
import { comparePath, listLink, loadCatalogue } from "../catalogue.js";
import { cancel, compute } from "../compute.js";
import { correspondenceSection } from "../correspondences.js";
import { finder } from "../finder.js";
import { aboutLdnd, loadSymbols } from "../glossary.js";
import { commonClassification, dateOfSplit } from "../kinship.js";
import { fourDecimals, kilometres } from "../method.js";
import { countedSegments, readCells } from "../ownwords.js";
import {
  caption,
  count,
  counted,
  element,
  facts,
  field,
  fill,
  link,
  note,
  onState,
  state,
  stateText,
  statusLine,
  table,
} from "../page.js";
import { standing } from "../standing.js";
import { wordTable } from "../wordtable.js";

const [catalogue, spread, dates, symbols] = await Promise.all([
  loadCatalogue(),
  table("data/pairs.json"),
  table("data/dates.json"),
  loadSymbols(),
]);
const { settings } = catalogue;
const glosses = catalogue.items.map(([, gloss]) => gloss);
const [status, result] = [statusLine(), element("div")];
const finders = ["a", "b"].map((side) =>
  finder({
    label: side === "a" ? "First list" : "Second list",
    placeholder: "Name or code",
    accept: ({ list }) => list,
    choose: ({ list }) => (location.hash = stateText({ [side]: list.id, ...(side === "a" && { own: "" }) }, state())),
  }),
);
const fields = finders.map((each) => field(each.input.ariaLabel, each, "grow"));
fill(document.getElementById("app"), element("div", { class: "controls" }, fields), status, result);

function show(a, b, comparison) {
  const { ldnd, ldn, chance, shared, pairings, interval } = comparison;
  const km = kilometres(a.place, b.place, settings.earthRadius);
  const named = (list) => (list.url ? listLink(list) : list.name);
  const known = !Number.isNaN(ldnd);
  fill(
    result,
    element("h2", { style: "margin-top: 0" }, named(a), " and ", named(b)),
    facts(
      [
        ["LDND", element("span", { id: "ldnd" }, fourDecimals(ldnd) || "none")],
        known && ["95% interval", interval.map((value) => value.toFixed(2)).join(" – ")],
        ["LDN", fourDecimals(ldn) || "none"],
        ["Shared items", String(shared)],
        !Number.isNaN(km) && ["Apart", `${count(km)} km`],
      ],
      "facts large",
    ),
    caption(aboutLdnd()),
    facts(
      [["Common classification", element("span", {}, commonClassification(a, b))], dateOfSplit(a, b, dates)],
      "facts",
    ),
    !known &&
      note(
        shared
          ? "These lists have too few different words to measure chance resemblance."
          : "These lists have no item in common, so they have no distance.",
      ),
    known && shared < settings.itemsForNeighbours && note(`This distance rests on only ${counted(shared, "item")}.`),
    [a, b]
      .filter(({ leftOut }) => leftOut)
      .map((list) => note(`${list.name} is in no matrix or tree: ${list.leftOut}.`)),
    known &&
      element(
        "div",
        { class: "columns" },
        element(
          "section",
          {},
          element("h3", {}, "The arithmetic"),
          facts(
            [
              [`LDN: the mean over ${counted(shared, "shared item")}`, fourDecimals(ldn)],
              [`Chance: the mean over ${counted(pairings, "pairing")} of different items`, fourDecimals(chance)],
              ["LDND: the first divided by the second", fourDecimals(ldnd)],
            ],
            "arithmetic",
          ),
          caption("The interval comes from resampling the items; see the ", link("method/", "method"), "."),
        ),
        standing(spread, comparison),
      ),
    element("h3", {}, "Word by word"),
    caption(
      "In ",
      settings.comparesIpa ? "IPA" : link("asjpcode/", "ASJPcode"),
      !settings.comparesIpa && `, with [approximate IPA] below${a.typed ? ", or your words as typed" : ""}`,
      `. Matching segments are bold on green; each other column is one edit, counted against the longer word. Synonyms are averaged${settings.keepLoans ? "" : ", and marked loans are dropped"}.`,
    ),
    !settings.comparesIpa && symbols.key(),
    wordTable(a, b, comparison, glosses, !settings.comparesIpa && symbols.inIpa),
    correspondenceSection(a, b, catalogue),
  );
}

function examples() {
  const known = catalogue.lists.filter(({ ordinary }) => ordinary).sort((a, b) => a.rank - b.rank);
  const firsts = [...Map.groupBy(known, (list) => list.iso || list.id).values()].map(([list]) => list).slice(0, 60);
  const pairs = [...Map.groupBy(firsts, (list) => list.family).values()]
    .filter((lists) => lists.length > 1)
    .slice(0, 4);
  return (
    pairs.length > 0 &&
    element(
      "p",
      { class: "subgroups" },
      element("strong", {}, "Try"),
      pairs.map(([a, b]) => link(comparePath(a.id, b.id), `${a.name} and ${b.name}`)),
    )
  );
}

async function ownList(params) {
  const cells = catalogue.items.map((_, place) => params.get("own").split("|")[place] ?? "");
  return {
    name: "Your list",
    typed: cells,
    index: countedSegments(readCells(cells, params.get("in"), await table("data/ipa.json"), settings)),
  };
}

onState(async (params) => {
  const lists = [
    params.has("own") ? await ownList(params) : catalogue.byId.get(params.get("a")),
    catalogue.byId.get(params.get("b")),
  ];
  for (const [side, list] of lists.entries()) finders[side].input.value = list?.name ?? "";
  const [a, b] = lists;
  if (a && b && a !== b) {
    document.title = `${a.name} and ${b.name} · ${document.title.split(" · ").at(-1)}`;
    // The last pair must not stand under the new names while this one waits for its words.
    fill(result);
    return show(a, b, await compute("compare", { a: a.index, b: b.index }, status));
  }
  cancel(status);
  const missing = ["a", "b"].map((side) => params.get(side)).filter((id) => id && !catalogue.byId.has(id));
  fill(
    result,
    missing.map((id) => note(`This site has no list with the ID “${id}”. Search for it above.`)),
    a && a === b && note("Choose two different lists."),
    examples(),
  );
  if (a) finders[1].input.focus();
});
