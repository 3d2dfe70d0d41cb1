// The classifier's verdict on the visitor's list, and the words behind it.
import { groupLink } from "./catalogue.js";
import { caption, element, link, note } from "./page.js";
import { plainTable } from "./tables.js";

const SHOWN_FROM = 0.01;

function percent(share) {
  if (share > 0.99) return "over 99%";
  return share < 0.01 ? "under 1%" : `${Math.round(100 * share)}%`;
}

function tellingWords(telling, family, { lists, items }, inIpa) {
  const similar = ({ list, form }, rank) => [
    `${rank ? ", " : ""}${form} `,
    inIpa(form),
    " ",
    element("small", {}, link(lists[list].url, lists[list].name)),
  ];
  const rows = telling.map(({ place, form, ratio, matches }) => [
    [`${form} `, element("small", {}, items[place][1]), " ", inIpa(form)],
    matches.flatMap(similar),
    `×${ratio.toFixed(1)}`,
  ]);
  return element(
    "div",
    {},
    plainTable(["Your word", `Most similar in ${family.name}`, "Weight"], rows, { numeric: [2], className: "telling" }),
    caption(
      "The items that speak most for that family, in ASJPcode and [approximate IPA]. ",
      "A weight says how much likelier the word is in it than elsewhere.",
    ),
  );
}

/** `verdict` is what affiliation.js gives, or null if the site knows no family. */
export function verdictSection(verdict, catalogue, inIpa) {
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
    plainTable(["Family", "Probability"], rows.filter(Boolean), { numeric: [1], className: "verdict" }),
    caption(
      "From the words alone, among this site's families. Loans count like inherited words. See ",
      link("findings/classification/", "how often these probabilities are right"),
      ".",
    ),
  );
  return [
    element("h2", {}, title),
    element(
      "div",
      { class: "columns" },
      probabilities,
      wins && tellingWords(telling, groupOf(first), catalogue, inIpa),
    ),
  ];
}
