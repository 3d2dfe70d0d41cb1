// The visitor's own list: from typed cells to the segments that are compared.
import { withVariantsApart, wordsOfList } from "./cells.js";
import { itemsOf, languageOf, matchGloss } from "./glosses.js";
import { convertIpa, ownEvidence, parseAsjpcode, replaced, respellings, yIsGlide } from "./sounds.js";
import { segmentsWithTone } from "./tone.js";

const textsOf = (words) => words.flat().flatMap(({ text }) => text || []);

/** For each cell its words as { segments, unknown, loan, counted }, under the site's settings. */
export function readCells(cells, transcription, tables, settings) {
  const isAsjpcode = transcription === "asjpcode" && !settings.comparesIpa;
  const typed = wordsOfList(cells, tables).map((words) => (isAsjpcode ? words : withVariantsApart(words, tables)));
  const changes = respellings(textsOf(typed), transcription === "americanist", tables);
  const readWord = (text) => {
    if (isAsjpcode) return parseAsjpcode(text, tables);
    const respelt = replaced(text.normalize("NFD"), changes);
    const { asjpcode, segments, unknown } = convertIpa(respelt, tables);
    if (settings.keepsTone && segments.length) return { segments: segmentsWithTone(respelt, tables), unknown };
    return { segments: settings.comparesIpa ? segments : parseAsjpcode(asjpcode, tables).segments, unknown };
  };
  return typed.map((words) => {
    let rank = 0;
    return words.flatMap(({ text, loan }) => {
      const read = readWord(text);
      const tooLong = read.segments.length > tables.maxSegments;
      const usable = read.segments.length > 0 && !tooLong;
      const counted = usable && rank < settings.synonyms && (settings.keepLoans || !loan);
      // Only in ASJPcode does a word without a sound take a synonym's place, as in the official program.
      if (isAsjpcode || read.segments.length) rank++;
      return text ? { ...read, loan, tooLong, counted } : [];
    });
  });
}

/** "ipa", "americanist" or "asjpcode", decided for the list as a whole; undefined without evidence. */
export function guessTranscription(cells, tables) {
  const words = textsOf(wordsOfList(cells, tables));
  const shown = ownEvidence(words, tables);
  return shown === "ipa" && yIsGlide([...new Set(words)], tables) ? "americanist" : shown;
}

/** What the worker takes. */
export const countedSegments = (read) =>
  read.map((words) => words.filter(({ counted }) => counted).map(({ segments }) => segments));

/** A line as [gloss, words], parted by a tab, or else by the first colon, comma or space after a gloss. */
function splitLine(line, isGloss) {
  if (line.includes("\t")) {
    const cells = line.split("\t").map((cell) => cell.trim());
    const [gloss, ...words] = cells.length > 2 && /^\d+\.?$/.test(cells[0]) ? cells.slice(1) : cells;
    return [gloss, words.filter(Boolean).join(", ")];
  }
  const text = line.trim().replace(/^\d+[.\s,;]+(?=\p{L}+.*[:,;= ]\s*\S)/u, "");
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

/**
 * Pasted text as one cell for each item, or a problem. Lines may name their item by a gloss; otherwise they, or the
 * cells of one row, follow the order of the items.
 */
export function cellsFromPaste(text, items, { glosses: rules }) {
  const lines = text.replace(/\r\n?/g, "\n").replace(/\n$/, "").split("\n");
  const filled = lines.filter((line) => line.trim());
  const rows = filled.map((line) => line.split("\t").map((cell) => cell.trim()));
  const numbers = items.map(([number]) => String(number));
  const placeOfOwn = (name) => items.findIndex(([, gloss]) => gloss.toLowerCase() === name.toLowerCase());
  const isWide = rows.length === 2 && rows[0].length > 3;
  const language = languageOf(
    filled.map((line) => line.match(/\p{L}+/u)?.[0] ?? ""),
    rules,
  );
  const isGloss = (name) => matchGloss(name, language, rules) || placeOfOwn(name) >= 0 || numbers.includes(name);
  const pairs = (
    isWide
      ? rows[0].map((name, column) => [name, rows[1][column] ?? ""])
      : filled.map((line) => splitLine(line, isGloss))
  ).filter(([, words]) => words !== undefined);
  const names = pairs.map(([name]) => name);
  const digits = names.filter((name) => /^\d+$/.test(name));
  // Numbers alone are taken only if they are those of the items, which a running count is not.
  const isNumbered = 2 * digits.length > names.length;
  const areOurs = digits.length >= items.length / 2 && digits.every((name) => numbers.includes(name));
  if (isNumbered && !areOurs) return { problem: "These numbers may not be Swadesh's. Start each line with its gloss." };
  const matched = itemsOf(names, rules);
  const places = names.map((name, line) => {
    if (isNumbered) return numbers.indexOf(name);
    if (matched[line]) return numbers.indexOf(String(matched[line]));
    return items.findIndex(
      ([number, gloss]) => !(number in rules.classes) && gloss.toLowerCase() === name.toLowerCase(),
    );
  });
  const found = places.filter((place) => place >= 0).length;
  if (found > Math.min((isWide ? rows[0] : filled).length, items.length) / 3) {
    const cells = items.map(() => []);
    pairs.forEach(([, words], line) => {
      if (words) cells[places[line]]?.push(words.replace(/^"(.*)"$/, "$1"));
    });
    const skipped = names.filter((_, line) => places[line] < 0);
    const some = skipped.slice(0, 10).join(", ") + (skipped.length > 10 ? ` and ${skipped.length - 10} more` : "");
    return {
      cells: cells.map((words) => words.join(", ")),
      problem: skipped.length && `Not items of this list, so passed over: ${some}.`,
    };
  }
  const candidates = [
    lines,
    filled,
    ...(filled.length === 1 ? [rows[0], filled[0].split(/[,;]/), filled[0].trim().split(/\s+/)] : []),
  ];
  const cells = candidates.find((each) => each.length === items.length);
  if (cells) return { cells: cells.map((cell) => cell.trim().replaceAll("\t", ", ")) };
  const entries = filled.length === 1 ? rows[0].length : lines.length;
  return {
    problem: `Found ${entries} entries for ${items.length} items. Give one a line, in order and blank where unknown, or start each line with its item.`,
  };
}
