// The classifier's verdict on the visitor's list, and the words behind it.
import { groupLink } from "./catalogue.js";
import { caption, element, link, note } from "./page.js";

const SHOWN_FROM = 0.01;

function percent(share) {
  if (share > 0.99) return "over 99%";
  return share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`;
}

function tableOf(className, headings, rows) {
  const cells = (tag, row) =>
    row.map((cell, column) => element(tag, { class: column === row.length - 1 && "n" }, cell));
  return element(
    "table",
    { class: className },
    element("thead", {}, element("tr", {}, cells("th", headings))),
    element(
      "tbody",
      {},
      rows.map((row) => element("tr", {}, cells("td", row))),
    ),
  );
}

function tellingWords(telling, family, { lists, items }) {
  const similar = ({ list, form }, rank) => [
    `${rank ? ", " : ""}${form} `,
    element("small", {}, link(lists[list].url, lists[list].name)),
  ];
  const rows = telling.map(({ place, form, ratio, matches }) => [
    [`${form} `, element("small", {}, items[place][1])],
    matches.flatMap(similar),
    `×${ratio.toFixed(1)}`,
  ]);
  return element(
    "div",
    {},
    tableOf("telling", ["Your word", `Most similar in ${family.name}`, "Weight"], rows),
    caption(
      "The items that speak most for that family, in ASJPcode. ",
      "A weight says how much likelier the word is in it than elsewhere.",
    ),
  );
}

/** `verdict` is what affiliation.js gives, or null if the site knows no family. */
export function verdictSection(verdict, catalogue) {
  if (!verdict?.families.length) return note("This site has no classified lists to compare these words with.");
  const { families, none, subgroup, telling, isSure } = verdict;
  const groupOf = ({ list, depth }) => catalogue.lists[list].ancestry[depth];
  const [first, ...others] = families;
  const wins = first.probability > none;
  const row = (choice, before = "") => [[before, groupLink(groupOf(choice))], percent(choice.probability)];
  const noFamily = ["No known family", percent(none)];
  const rows = [
    !wins && noFamily,
    row(first),
    subgroup && row(subgroup, "› "),
    ...others.filter(({ probability }) => probability >= SHOWN_FROM).map((each) => row(each)),
    wins && noFamily,
  ];
  const name = groupOf(first).name;
  const title = wins ? `${isSure ? "Family:" : "Perhaps"} ${name}` : "No known family";
  const probabilities = element(
    "div",
    {},
    tableOf("verdict", ["Family", "Probability"], rows.filter(Boolean)),
    caption(
      "From the words alone, among this site's families. Loans count like inherited words. See ",
      link("findings/classification/", "how often these probabilities are right"),
      ".",
    ),
  );
  return [
    element("h2", {}, title),
    element("div", { class: "columns" }, probabilities, wins && tellingWords(telling, groupOf(first), catalogue)),
  ];
}
