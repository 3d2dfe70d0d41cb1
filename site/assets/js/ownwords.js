// The visitor's own list: from typed cells to the segments that are compared.
import { convertIpa, parseAsjpcode } from "./method.js";

/** For each cell its words as { segments, unknown, loan, counted }, under the site's settings. */
export function readCells(cells, transcription, tables, settings) {
  return cells.map((cell) => {
    const words = wordsIn(cell.trim(), tables).filter(
      (word) => word && word !== tables.missing && !/^[-–—?]+$/.test(word),
    );
    return words.map((word, rank) => {
      const loan = word.startsWith(tables.loanMark);
      const read = readWord(loan ? word.slice(1) : word, transcription, tables, settings);
      const tooLong = read.segments.length > tables.maxSegments;
      const usable = read.segments.length > 0 && !tooLong;
      return { ...read, loan, tooLong, counted: usable && rank < settings.synonyms && (settings.keepLoans || !loan) };
    });
  });
}

function wordsIn(cell, { placeholders, remark, enclosed, separator }) {
  const every = (pattern) => new RegExp(pattern, "g");
  const plain = cell.replace(every(remark), "").replace(every(enclosed), "$1$2").replace(every(separator), ",");
  return placeholders.includes(cell) ? [] : plain.split(",").map((word) => word.trim());
}

function readWord(word, transcription, tables, { comparesIpa }) {
  if (transcription === "asjpcode" && !comparesIpa) return parseAsjpcode(word, tables);
  const { asjpcode, segments, unknown } = convertIpa(word, tables);
  return { segments: comparesIpa ? segments : parseAsjpcode(asjpcode, tables).segments, unknown };
}

/** "ipa" or "asjpcode", decided for the list as a whole; undefined if both fit and they read differently. */
export function guessTranscription(cells, tables, settings) {
  const [ipa, asjpcode] = ["ipa", "asjpcode"].map((each) => readCells(cells, each, tables, settings).flat());
  const misfits = (words) => words.filter(({ unknown }) => unknown.length).length;
  if (misfits(ipa) !== misfits(asjpcode)) return misfits(ipa) < misfits(asjpcode) ? "ipa" : "asjpcode";
  const alike = ipa.every((word, place) => String(word.segments) === String(asjpcode[place].segments));
  return alike ? "asjpcode" : undefined;
}

/** What the worker takes. */
export const countedSegments = (read) =>
  read.map((words) => words.filter(({ counted }) => counted).map(({ segments }) => segments));

/**
 * Pasted text as one cell for each item, or a problem. Lines may name their item, by gloss or number, before a
 * tab, colon, comma or space; otherwise they, or the cells of one row, follow the order of the items.
 */
export function cellsFromPaste(text, items) {
  const places = new Map(
    items.flatMap(([number, gloss], place) => [
      [gloss.toLowerCase(), place],
      [String(number), place],
    ]),
  );
  const placeOf = (name) => {
    const plain = name
      .toLowerCase()
      .replace(/^(to|the) /, "")
      .replace("thou", "you");
    return places.get(plain) ?? places.get(plain.replace(/s$/, ""));
  };
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "").split("\n");
  const filled = lines.filter((line) => line.trim());
  const rows = filled.map((line) => line.split("\t"));
  const wide = rows.length === 2 && rows[0].filter((name) => placeOf(name.trim()) >= 0).length > 2;
  const pairs = wide
    ? rows[0].map((name, column) => [name.trim(), rows[1][column] ?? ""])
    : filled.map(
        (line) =>
          line
            .match(/^\s*(?:\d+[.\s,;]+(?=[A-Za-z]+\s*[\t:,;= ]\s*\S))?((?:to |the )?\w+)\s*(?:[\t:,;= ]\s*(.*))?$/i)
            ?.slice(1) ?? [line.trim()],
      );
  const named = pairs.filter(([name, words]) => words !== undefined && placeOf(name) >= 0);
  if (named.length > pairs.length / 3) {
    const cells = items.map(() => []);
    for (const [name, words] of named)
      cells[placeOf(name)].push(
        words
          .replace(/\s*\/\/.*/, "")
          .replace(/^"(.*)"$/, "$1")
          .split("\t"),
      );
    const skipped = pairs.filter((pair) => !named.includes(pair) && !(placeOf(pair[0]) >= 0)).map(([name]) => name);
    const joined = cells.map((words) =>
      words
        .flat()
        .map((word) => word.trim())
        .filter(Boolean)
        .join(", "),
    );
    return {
      cells: joined,
      problem: skipped.length && `Not items of this list, so passed over: ${skipped.join(", ")}.`,
    };
  }
  const candidates = [
    lines,
    filled,
    ...(filled.length === 1 ? [rows[0], filled[0].split(/[,;]/), filled[0].trim().split(/\s+/)] : []),
  ];
  const cells = candidates.find((each) => each.length === items.length);
  if (cells) return { cells: cells.map((cell) => cell.trim().replaceAll("\t", ", ")) };
  const found = filled.length === 1 ? rows[0].length : lines.length;
  return {
    problem: `Found ${found} entries for ${items.length} items. Give one a line, in order and blank where unknown, or start each line with its item.`,
  };
}
