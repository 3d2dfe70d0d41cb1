// From pasted names and codes to lists, with a report of every miss and every choice that was made.
import { listLink } from "./catalogue.js";
import { button, count, counted, element } from "./page.js";
import { PARTIAL } from "./search.js";

const SUGGESTIONS = 5;
const isByCode = ({ by }) => by === "iso" || by === "macrolanguage";
const listsOf = (hits) => hits.flatMap(({ list }) => list ?? []).slice(0, SUGGESTIONS);

/**
 * For each entry { text, chosen, options, how }; a miss has no `chosen`, and suggestions as its options.
 * An ISO code also has its `language`, and as `namesakes` the lists of other languages that it spells.
 */
export function resolve(pasted, search, languageOf) {
  const exact = (text) => search(text).filter(({ score }) => score > PARTIAL);
  // A line is one entry if it names something as it stands, since names hold spaces and even commas.
  const split = (text, separators) => {
    if (!separators.length || exact(text).length) return [text];
    const parts = text
      .split(separators[0])
      .map((part) => part.trim().replace(/^["'](.*)["']$/, "$1"))
      .filter(Boolean);
    const onlyCodes = parts.every((part) => /^([a-z]{2,3}|\w{4}\d{4}|[A-Z0-9_]+)$/.test(part));
    return separators.length > 1 || onlyCodes ? parts.flatMap((part) => split(part, separators.slice(1))) : [text];
  };
  const entries = new Set(
    pasted
      .split(/[\r\n\t]+/)
      .map((line) => line.trim())
      .filter(Boolean)
      .flatMap((line) => split(line, [/[,;]/, /\s+/])),
  );
  return [...entries].map((text) => {
    const [matches, language] = [exact(text), languageOf(text)];
    // An ISO code means its own language or nothing.
    const isCode = language || matches[0]?.by === "iso";
    const hits = isCode ? matches.filter(isByCode) : matches;
    const namesakes = isCode ? listsOf(matches.filter((hit) => !isByCode(hit))) : [];
    const lists = hits.filter(({ list }) => list);
    if (!hits.length) return { text, chosen: [], options: listsOf(search(language ?? text)), language, namesakes };
    if (hits[0].group && !lists.length) {
      const { name, members } = hits[0].group;
      return { text, chosen: members.filter(({ leftOut }) => !leftOut), options: members, how: `the group ${name}` };
    }
    const [{ by, how }] = lists;
    // Where a name fits, the lists with that WALS code are other languages.
    const rivals =
      by === "id"
        ? lists.slice(0, 1)
        : lists.filter((hit) => (by === "iso" ? hit.by === by : hit.by !== "wals" || by === "wals"));
    const options = rivals.map(({ list }) => list);
    return {
      text,
      chosen: [options.find(({ leftOut }) => !leftOut) ?? options[0]],
      options,
      how,
      by,
      language,
      namesakes,
    };
  });
}

/** `checkbox` makes the control that adds or removes a list. */
export function report(entries, checkbox, add) {
  const missed = entries.filter(({ chosen }) => !chosen.length);
  const needsWord = ({ chosen, options, by }) =>
    chosen.length && (options.length > 1 || by === "wals" || by === "macrolanguage");
  const decided = entries.filter(needsWord);
  const ambiguous = entries.filter(({ chosen, namesakes }) => chosen.length && namesakes?.length);
  const offer = (lead, lists = []) =>
    lists.length
      ? [lead, ...lists.slice(0, SUGGESTIONS).map((list) => button(list.name, () => add([list]), { class: "link" }))]
      : [];
  const offerNamesakes = (lists) => offer(" If you meant it as a name or WALS code, add", lists);
  const whyMissed = ({ how, language }) => {
    if (language) return `: the ISO 639 code of ${language}, and no list has that code.`;
    return how ? `: ${how} has no list in the matrix.` : ": not found.";
  };
  const miss = (entry) =>
    element(
      "li",
      { class: "miss" },
      element("strong", {}, entry.text),
      whyMissed(entry),
      offer(" Add", entry.options),
      offerNamesakes(entry.namesakes),
    );
  const reading = ({ text, chosen, language, namesakes }) =>
    element(
      "li",
      {},
      element("strong", {}, text),
      `: taken as the ISO 639 code of ${language ?? chosen[0].name}.`,
      offerNamesakes(namesakes),
    );
  const decision = ({ text, chosen, options, how }) => {
    const took = chosen.length > 1 ? `the ${count(chosen.length)} in the matrix` : chosen[0].name;
    const summary = element(
      "summary",
      {},
      element("strong", {}, text),
      `${how ? ` (${how})` : ""}: ${counted(options.length, "list")}, took ${took}`,
    );
    const boxes = element("div");
    const line = (list) =>
      element(
        "label",
        {},
        checkbox(list),
        listLink(list),
        " ",
        element("small", {}, [list.iso, counted(list.items, "item"), list.leftOut].filter(Boolean).join(" · ")),
      );
    return element(
      "li",
      {},
      element("details", { ontoggle: () => boxes.replaceChildren(...options.map(line)) }, summary, boxes),
    );
  };
  const headline = `Found ${count(entries.length - missed.length)} of ${count(entries.length)}.${decided.length ? " Open a line to change its choice." : ""}`;
  return [
    element("p", { role: "status" }, headline),
    element("ul", { class: "report" }, missed.map(miss), ambiguous.map(reading), decided.map(decision)),
  ];
}
