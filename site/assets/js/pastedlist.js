// From a pasted word list to one cell for each item.
import { itemsOf, languageOf, matchGloss } from "./glosses.js";

const NUMBERED = /^\s*(\d+)(?:[.):,;]|(?=\s)|$) *\t?(.*)/;
const NAMED_IN_A_PROBLEM = 10;

const cellsOf = (line) => line.split("\t").map((cell) => cell.trim());
const asCell = (text) =>
  cellsOf(text)
    .filter(Boolean)
    .join(", ")
    .replace(/^"(.*)"$/, "$1");

/** A line as [gloss, words], parted by a tab, or else by the first colon, comma or space after a gloss. */
function splitLine(line, isGloss) {
  if (line.includes("\t")) {
    const [gloss, ...words] = cellsOf(line);
    return [gloss, words.join("\t")];
  }
  const text = line.trim();
  const splits = [
    /^"(.*?)"\s*[,;]\s*(.*)/,
    /^(.*?)\s*[:=：]\s+(.*)/,
    /^((?:[^(,;]|\([^)]*\))*?)\s*[,;]\s*(.*)/,
    /^(.*?)[:=：](.*)/,
  ];
  const bySpace = [/^(.*?\))\s+(.*)/, /^(\S+ \S+)\s+(.*)/, /^(\S+)\s+(.*)/];
  const pairs = [...splits, ...bySpace].flatMap((pattern) =>
    pattern.test(text) ? [text.match(pattern).slice(1)] : [],
  );
  return pairs.find(([gloss]) => isGloss(gloss)) ?? pairs[0] ?? [text];
}

/** `pairs` are [name, words], and `places` their items' places or -1. */
function gathered(pairs, places, items) {
  const cells = items.map(() => []);
  for (const [line, [, words]] of pairs.entries()) if (asCell(words)) cells[places[line]]?.push(asCell(words));
  const skipped = pairs.filter((_, line) => places[line] < 0).map(([name]) => name);
  const more = skipped.length > NAMED_IN_A_PROBLEM ? ` and ${skipped.length - NAMED_IN_A_PROBLEM} more` : "";
  const some = skipped.slice(0, NAMED_IN_A_PROBLEM).join(", ") + more;
  return {
    cells: cells.map((words) => words.join(", ")),
    problem: skipped.length > 0 && `Not items of this list, so passed over: ${some}.`,
  };
}

/** Nothing, if too few lines start with a gloss. */
function byGloss(lines, items, rules) {
  const placeOfOwn = (name) => items.findIndex(([, gloss]) => gloss.toLowerCase() === name.toLowerCase());
  const language = languageOf(
    lines.map((line) => line.match(/\p{L}+/u)?.[0] ?? ""),
    rules,
  );
  const isGloss = (name) => matchGloss(name, language, rules) || placeOfOwn(name) >= 0;
  const pairs = lines.map((line) => splitLine(line, isGloss)).filter(([, words]) => words !== undefined);
  const matched = itemsOf(
    pairs.map(([name]) => name),
    rules,
  );
  const places = pairs.map(([name], line) => {
    if (matched[line]) return items.findIndex(([number]) => number === Number(matched[line]));
    return items[placeOfOwn(name)]?.[0] in rules.classes ? -1 : placeOfOwn(name);
  });
  const found = places.filter((place) => place >= 0).length;
  return found > Math.min(lines.length, items.length) / 3 ? gathered(pairs, places, items) : null;
}

/** Numbers are taken only if they are those of the items. A running count may follow any list's order. */
function byNumber(pairs, items) {
  const places = pairs.map(([number]) => items.findIndex(([item]) => item === Number(number)));
  if (pairs.length >= items.length / 2 && !places.includes(-1)) return gathered(pairs, places, items);
  const countsItems = pairs.length === items.length && pairs.every(([number], line) => Number(number) === line + 1);
  return {
    problem: "These numbers may not be Swadesh's, so nothing was taken. Start each line with its gloss.",
    inOrder: countsItems && pairs.map(([, words]) => asCell(words)),
  };
}

function byOrder(lines, filled, items) {
  const inOneLine =
    filled.length === 1 ? [cellsOf(filled[0]), filled[0].split(/[,;]/), filled[0].trim().split(/\s+/)] : [];
  const cells = [lines, filled, ...inOneLine].find((each) => each.length === items.length);
  if (cells) return { cells: cells.map(asCell) };
  const entries = (inOneLine[0] ?? lines).length;
  return {
    problem: `Found ${entries} ${entries === 1 ? "entry" : "entries"} for ${items.length} items. Give one a line, in order and blank where unknown, or start each line with its item.`,
  };
}

/**
 * The `cells`, a `problem`, or both. Lines may name their item by a gloss or by Swadesh's number; otherwise they,
 * or the cells of one row, follow the order of the items. `inOrder` has the cells if the visitor vouches for that.
 */
export function cellsFromPaste(text, items, { glosses: rules }) {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "").split("\n");
  const filled = lines.filter((line) => line.trim());
  const [top = [], below = []] = filled.map(cellsOf);
  const isWide = filled.length === 2 && top.length > 3;
  const entries = isWide ? top.map((name, column) => `${name}\t${below[column] ?? ""}`) : filled;
  const numbered = entries.flatMap((line) => (NUMBERED.test(line) ? [line.match(NUMBERED).slice(1)] : []));
  if (2 * numbered.length <= entries.length) return byGloss(entries, items, rules) ?? byOrder(lines, filled, items);
  const unnumbered = entries.map((line) => line.replace(NUMBERED, "$2"));
  return byGloss(unnumbered, items, rules) ?? byNumber(numbered, items);
}
