// The compare page's table of sound correspondences.
import { correspondences, loadRules, loadSets } from "./cognates.js";
import { caption, counted, element, link } from "./page.js";

const FIRST_ROWS = 12;
const FIRST_EXAMPLES = 3;

function wordsCell(examples, glosses) {
  const words = [...examples].map(([item, [x, y]]) =>
    element("span", { class: "example" }, element("span", { class: "form" }, `${x} : ${y}`), ` ‘${glosses.get(item)}’`),
  );
  const rest = words.slice(FIRST_EXAMPLES);
  const more = rest.length > 0 && element("details", {}, element("summary", {}, `${rest.length} more`), rest);
  return element("td", {}, words.slice(0, FIRST_EXAMPLES), more);
}

function rowsTable(label, rows, lists, glosses) {
  const soundCell = (row, side) =>
    element(
      "td",
      {},
      element("strong", { class: "form" }, row.sounds[side] || "–"),
      row.sounds[side] && element("small", {}, ` of ${row.of[side]}`),
    );
  const line = (row) =>
    element(
      "tr",
      {},
      soundCell(row, 0),
      soundCell(row, 1),
      element("td", {}, `${row.times} `, row.regular && element("span", { class: "tag" }, "regular")),
      wordsCell(row.examples, glosses),
    );
  const titles = [...lists.map(({ name }) => name), "Times", "Words"].map((title) => element("th", {}, title));
  return element(
    "div",
    { class: "scroll", tabindex: 0, role: "region", "aria-label": label },
    element("table", {}, element("thead", {}, element("tr", {}, titles)), element("tbody", {}, rows.map(line))),
  );
}

async function contents(lists, glosses) {
  const [a, b] = lists;
  const sets = a.family === b.family && (await loadSets(a.family));
  const words = sets ? lists.map(sets.wordsOf) : [];
  if (!words[0] || !words[1]) return [caption("These are found for two lists of one family that are in the matrix.")];
  const rules = await loadRules();
  const rows = correspondences(...words, rules);
  if (!rows.length) return [caption("These lists have no cognates.")];
  const differing = rows.filter(({ same }) => !same);
  const leading = differing.slice(0, FIRST_ROWS).filter(({ times }) => times > 1);
  const folded = (label, some) =>
    some.length > 0 && element("details", {}, element("summary", {}, label), rowsTable(label, some, lists, glosses));
  const [rest, alike] = [differing.slice(leading.length), rows.slice(differing.length)];
  return [
    caption(
      "The sounds that face each other in ",
      rules.given ? "the data's own cognates" : link("findings/trees/#cognates", "automatically detected cognates"),
      `, in ${sets.inIpa ? "IPA" : "ASJPcode"}; a dash is no sound. After each sound stands how often its list has it in those words. “Regular” means in at least ${rules.fewestRegular} items, and for at least half of one of the two sounds. It is a count, and no proof of a sound law.`,
    ),
    leading.length ? rowsTable("Differing sounds", leading, lists, glosses) : caption("No difference recurs."),
    folded(counted(rest.length, "further difference"), rest),
    folded(`${counted(alike.length, "sound")} that both have in the same words`, alike),
  ].filter(Boolean);
}

/** It fills itself once the family's sets have loaded. */
export function correspondenceSection(a, b, { items }) {
  const section = element("section", { id: "correspondences" }, element("h3", {}, "Sound correspondences"));
  contents([a, b], new Map(items)).then((parts) => section.append(...parts));
  return section;
}
