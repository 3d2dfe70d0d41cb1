// A cell as people type it, read as the build's formats/typed_cells.py reads it. The tables are ipa.json.
import { hasIpaSign } from "./sounds.js";

const every = (pattern) => new RegExp(pattern, "g");

const tidy = (text) =>
  text
    .replace(/[\ufeff\u200b\u200e\u200f\u2060\xad]/g, "")
    .replace(/[\uff01-\uff5e]/g, (wide) => wide.normalize("NFKC"))
    .normalize("NFC")
    .replace(/[^\S\n\t]/g, " ")
    .trim();

const isPlaceholder = (text, { cells }) =>
  new RegExp(cells.placeholder).test(text) || new RegExp(cells.saysNothing, "i").test(text);

/** For each cell of one list, its words as { text, loan }. An empty one takes a synonym's place. */
export function wordsOfList(typed, tables) {
  const cells = typed.map(tidy).map((cell) => (isPlaceholder(cell, tables) ? "" : cell));
  const pairs = cells.map((cell) => cell.match(tables.cells.speltAndSounded)).filter(Boolean);
  const [before, inside] = [1, 2].map((part) => pairs.filter((pair) => hasIpaSign(pair[part], tables)).length);
  const isBracketed = 2 * pairs.length > cells.filter(Boolean).length && inside > 2 * before;
  return cells.map((cell) =>
    wordsIn(isBracketed ? cell.replace(every(tables.cells.speltAndSounded), "$2") : cell, tables),
  );
}

function wordsIn(cell, tables) {
  const { aside, enclosed, afterword, prefix, separator } = tables.cells;
  let hasRemarks = false;
  const setAside = () => {
    hasRemarks = true;
    return "";
  };
  const text = cell
    .replace(every(aside), setAside)
    .trim()
    .replace(every(enclosed), "$1$2$3")
    .replace(every(afterword), setAside)
    .replace(every(prefix), "");
  const listed = text.replace(every(separator), ",").replace(/[, \t]+$/, "");
  if (!listed || isPlaceholder(text.trim(), tables)) return [];
  return listed
    .split(",")
    .map((word) => word.trim().replace(/\s+/g, " "))
    .map((word) => ({ text: word.replace(/^[% ]+/, ""), loan: word.startsWith(tables.loanMark) }))
    .filter(({ text: word }) => !isPlaceholder(word, tables) && (word || !hasRemarks));
}

/** In IPA, a tilde may part two words. */
export const withVariantsApart = (words, { cells }) =>
  words.flatMap((word) => word.text.split(new RegExp(cells.variants)).map((text) => ({ ...word, text })));
