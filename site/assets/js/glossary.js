// What the tools' terms and symbols mean, to be shown where they stand.
import { approximateIpa } from "./approximate.js";
import { element, link, table } from "./page.js";
import { plainTable } from "./tables.js";

export const aboutLdnd = () => [
  link("method/#from-words-to-a-distance", "LDND"),
  " is the share of sounds that differ between words of the same meaning (LDN), divided by that between words of different meanings. It is 0 where all words are the same, and about 1 for chance resemblance. ",
];

/** `inIpa` gives a word of ASJPcode in approximate IPA, and `key` a folded table of the symbols. */
export async function loadSymbols() {
  const [symbols, tables] = await Promise.all([table("data/asjpcode.json"), table("data/ipa.json")]);
  const ipa = (text) => element("span", { class: "ipa", lang: "und-fonipa" }, text);
  const inIpa = (word) => ipa(`[${approximateIpa(word, tables)}]`);
  const row = ([symbol, sound]) => [element("span", { class: "form" }, symbol), ipa(tables.approximate[symbol]), sound];
  const key = () =>
    element(
      "details",
      { class: "symbols" },
      element("summary", {}, "The symbols of ASJPcode"),
      plainTable(["Symbol", "Roughly", "Sound"], symbols.map(row)),
      element("p", {}, link("asjpcode/#modifiers", 'The modifiers * " ~ and $')),
    );
  return { inIpa, key };
}
