// The visitor's own list: from typed cells to the segments that are compared.
import { withVariantsApart, wordsOfList } from "./cells.js";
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
