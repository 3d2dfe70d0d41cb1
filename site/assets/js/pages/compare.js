// Two lists side by side.
import { comparePath, groupLink, listLink, loadCatalogue } from "../catalogue.js";
import { cancel, compute } from "../compute.js";
import { correspondenceSection } from "../correspondences.js";
import { finder } from "../finder.js";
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

const [catalogue, spread, dates] = await Promise.all([
  loadCatalogue(),
  table("data/pairs.json"),
  table("data/dates.json"),
]);
const { settings } = catalogue;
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

function commonClassification(a, b) {
  if (!a.family?.isFamily || !b.family.isFamily) return "unknown";
  const common = a.ancestry.filter((group) => b.ancestry.includes(group));
  if (!common.length) return `none: ${a.family.name} and ${b.family.name}`;
  return common.flatMap((group, place) => [place > 0 && " › ", groupLink(group)]);
}

const roundYears = (years) => {
  const step = years >= 1000 ? 100 : 10;
  return count(Math.round(years / step) * step);
};

/** From the family's dated tree: the date, and a remark on it. */
function splitInTree(a, b) {
  if (dates.language[a.index] === dates.language[b.index]) return ["none", "these are lists of one language"];
  const undated = [a, b].find((list) => dates.position[list.index] < 0);
  if (undated) return ["none", `${undated.name} is not dated: ${undated.kind || undated.leftOut}`];
  const [from, to] = [a, b].map((list) => dates.position[list.index]).sort((x, y) => x - y);
  const years = dates.years
    .slice(from, to)
    .reduce((oldest, each) => (Math.abs(each) > Math.abs(oldest) ? each : oldest));
  if (years < 0)
    return [`older than about ${roundYears(-years)} years`, "their branches are no more alike than chance"];
  return [
    `${roundYears(years / dates.rangeFactor)} to ${roundYears(years * dates.rangeFactor)} years ago`,
    [
      "from the family's ",
      link("findings/dates/", "dated tree"),
      `; such ranges hold about ${Math.round(100 * dates.coverage)}% of known ages`,
    ],
  ];
}

/** Only relatives have a split to date. */
function dateOfSplit(a, b) {
  if (!a.family?.isFamily || a.family !== b.family) return false;
  const [date, remark] = splitInTree(a, b);
  return ["Date of the split", element("span", { id: "date" }, `${date} `, element("small", {}, "(", remark, ")"))];
}

function wordTable(a, b, { items, segments }) {
  const spelt = (words) => words.map((word) => [...word].map((code) => segments[code]).join("")).join(", ") || "–";
  const column = ([x, y]) =>
    element(
      "span",
      { class: x === y ? "same" : "edit" },
      [x, y].map((code) => element("span", {}, segments[code] ?? "–")),
    );
  const row = ({ first, second, pairs, ldn }, place) =>
    element(
      "tr",
      {},
      element("td", {}, catalogue.items[place][1]),
      pairs.length
        ? [
            element(
              "td",
              {},
              pairs.map(({ columns }) => element("span", { class: "aligned" }, columns.map(column))),
            ),
            element(
              "td",
              { class: "n" },
              pairs.map(({ edits, longer }) => element("div", {}, `${edits}/${longer}`)),
            ),
            element(
              "td",
              { class: "n" },
              element("span", { class: "meter", style: `--alike: ${100 - 100 * ldn}%` }),
              fourDecimals(ldn),
            ),
          ]
        : element("td", { colspan: 3 }, element("small", {}, `not shared: ${spelt(first)} / ${spelt(second)}`)),
    );
  const titles = [["Item"], [`${a.name} over ${b.name}`], ["Edits", "n"], ["LDN", "n"]];
  const half = (rows) =>
    element(
      "table",
      { class: "pairs" },
      element(
        "thead",
        {},
        element(
          "tr",
          {},
          titles.map(([title, className]) => element("th", { class: className }, title)),
        ),
      ),
      element("tbody", {}, rows),
    );
  const rows = items.map(row);
  const middle = Math.ceil(rows.length / 2);
  return element(
    "div",
    { class: "columns" },
    [rows.slice(0, middle), rows.slice(middle)].map((part) => element("div", {}, half(part))),
  );
}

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
    facts([["Common classification", element("span", {}, commonClassification(a, b))], dateOfSplit(a, b)], "facts"),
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
          caption(
            "LDND is 0 for identical lists and about 1 for chance resemblance. The interval comes from resampling the items; see the ",
            link("method/", "method"),
            ".",
          ),
        ),
        standing(spread, comparison),
      ),
    correspondenceSection(a, b, catalogue),
    element("h3", {}, "Word by word"),
    caption(
      "In ",
      settings.comparesIpa ? "IPA" : link("asjpcode/", "ASJPcode"),
      `. Matching segments are bold on green; each other column is one edit, counted against the longer word. Synonyms are averaged${settings.keepLoans ? "" : ", and marked loans are dropped"}.`,
    ),
    wordTable(a, b, comparison),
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
