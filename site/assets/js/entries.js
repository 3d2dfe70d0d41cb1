// From pasted text to the visitor's own rows: { label, code }, in their order and with their repeats.
import { folded } from "./search.js";

const unquoted = (cell) => cell.trim().replace(/^["'](.*)["']$/, "$1");
const CELLS = { "\t": /\t/, ";": /;(?=(?:[^"]*"[^"]*")*[^"]*$)/, ",": /,(?=(?:[^"]*"[^"]*")*[^"]*$)/ };

/** `isKnown` tells whether a text names something as it stands. `headings` are the build's. */
export function entriesIn(pasted, codes, isKnown, headings) {
  const lines = pasted.split(/[\r\n]+/).filter((line) => line.trim());
  // Names hold spaces and even commas, so a text is parted only if it is none.
  const atCommas = (text) => (isKnown(text) ? [text] : text.split(/[,;]/).map(unquoted).filter(Boolean));
  const atSpaces = (text) => {
    const words = text.split(/\s+/);
    const fitting = words.filter((word) => codes.keysOf(word).length || (word === word.toUpperCase() && isKnown(word)));
    return !isKnown(text) && fitting.length === words.length ? words : [text];
  };
  return (
    underHeader(lines, headings) ??
    lines
      .flatMap((line) => line.split("\t").map((cell) => cell.trim()))
      .filter(Boolean)
      .flatMap(atCommas)
      .flatMap(atSpaces)
      .map((code) => ({ label: code, code }))
  );
}

function underHeader([header = "", ...lines], { codeHeadings, labelHeadings }) {
  const separator = CELLS[Object.keys(CELLS).find((each) => header.includes(each)) ?? "\t"];
  const cellsOf = (line) => line.split(separator).map((cell) => unquoted(cell).replaceAll('""', '"'));
  const keys = cellsOf(header).map((cell) => folded(cell).replaceAll(" ", ""));
  const column = (names) => keys.indexOf(names.find((name) => keys.includes(name)));
  const [code, label] = [column(codeHeadings), column(labelHeadings)];
  if (code < 0 || !lines.length) return null;
  return lines
    .map(cellsOf)
    .map((cells) => ({
      label: cells[label] || cells[code],
      code: cells[label] && ["NA", "N/A", "#N/A"].includes(cells[code]) ? "" : (cells[code] ?? ""),
    }))
    .filter((entry) => entry.label);
}
