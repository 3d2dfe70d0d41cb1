// Which item a gloss means, as the build's wordlists/glosses.py decides. `rules` is `glosses` of ipa.json.
import { replaced } from "./sounds.js";

const every = (pattern) => new RegExp(pattern, "g");
const entry = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);
const wordsOf = (text, rules) => text.match(every(rules.patterns.word)) ?? [];

/** [item, fit], or undefined. A lower fit is better. */
export function matchGloss(gloss, language, rules) {
  if (gloss.length > rules.longest) return undefined;
  const whole = replaced(gloss.normalize("NFKC").toLowerCase(), rules.tidying).trim();
  const plain = whole.replace(every(rules.patterns.numbering), "");
  const direct = named(whole, language, rules) ?? named(plain, language, rules);
  if (direct) return direct;
  const qualifiers = [...plain.matchAll(every(rules.patterns.qualifier))].map(([, text]) => text);
  const head = plain.replace(every(rules.patterns.qualifier), " ").trim().replace(/\s+/g, " ");
  const found =
    named(head, language, rules) ?? pronoun(head, language, rules) ?? amongAlternatives(head, language, rules);
  const words = qualifiers.flatMap((text) => wordsOf(text.replace(every(rules.patterns.contrast), ""), rules));
  return found && qualified(found, words, rules);
}

function named(text, language, rules) {
  const labels = rules.labels[language];
  if (entry(labels, text)) return labels[text];
  for (const [lead, kind] of rules.leads[language]) {
    const found = text.startsWith(lead) && entry(labels, text.slice(lead.length));
    if (found && rules.classes[found[0]] === kind) return withClass(found, rules);
  }
  return undefined;
}

const withClass = ([item, fit], { fits, pronouns }) => [
  item,
  fit === fits.ambiguous && !pronouns.includes(item) ? fits.exact : fit,
];

function pronoun(text, language, rules) {
  const [words, labels] = [wordsOf(text, rules), rules.labels[language]];
  for (let length = words.length - 1; length > 0; length--) {
    const found = entry(labels, words.slice(0, length).join(" "));
    if (!found || !rules.pronouns.includes(found[0])) continue;
    const rest = words.slice(length);
    const isOther = rest.slice(1).some((word) => (entry(labels, word) ?? found)[0] !== found[0]);
    return isOther ? undefined : qualified(found, rest, rules);
  }
  return undefined;
}

function amongAlternatives(text, language, rules) {
  const parts = text.split(new RegExp(rules.patterns.alternative)).filter(Boolean);
  const matches = parts.map((part) => named(part, language, rules));
  const [item] = matches.find(Boolean) ?? [];
  if (!item) return undefined;
  const others = parts.filter((_, place) => matches[place]?.[0] !== item);
  if (!others.length) return [item, Math.min(...matches.map(([, fit]) => fit))];
  const words = others.flatMap((part) => wordsOf(part, rules));
  const isDoubtful = matches.some((found) => found && found[0] !== item) || text.match(rules.patterns.inversion);
  if (isDoubtful && !words.every((word) => isKnown(item, word, rules))) return undefined;
  return qualified([item, rules.fits.near], words, rules);
}

const isOwnClass = (item, word, rules) => entry(rules.classNames, word) === rules.classes[item];

const isKnown = (item, word, rules) =>
  isOwnClass(item, word, rules) || rules.harmless[item].includes(word) || rules.harmless.any.includes(word);

function qualified(found, words, rules) {
  const [[item, fit], { fits }] = [found, rules];
  if (words.every((word) => isOwnClass(item, word, rules))) return words.length ? withClass(found, rules) : found;
  const unknown = words.filter((word) => !isKnown(item, word, rules));
  if (!unknown.length) return [item, fit === fits.near ? fits.near : fits.qualified];
  const changing = [...rules.changing[item], ...rules.changing.any];
  const isOtherClass = unknown.includes(words[0]) && entry(rules.classNames, words[0]);
  if (isOtherClass || changing.includes("*") || unknown.some((word) => changing.includes(word))) return undefined;
  return [item, fits.near];
}

/** For all the glosses of a list at once. The first language of the rules is English. */
export function languageOf(glosses, rules) {
  const distinct = [...new Set(glosses)].filter(Boolean);
  const inWords = distinct.filter((gloss) => !/^\d+$/.test(gloss));
  const languages = Object.keys(rules.labels);
  const counts = languages.map(
    (language) => new Set(inWords.map((gloss) => matchGloss(gloss, language, rules)?.[0]).filter(Boolean)).size,
  );
  const most = Math.max(...counts);
  return languages[most >= Math.min(rules.enough, distinct.length / 2) ? counts.indexOf(most) : 0];
}

/** The item of each gloss of one list, or undefined. Of several glosses for an item, only the best count. */
export function itemsOf(glosses, rules) {
  const language = languageOf(glosses, rules);
  const matches = glosses.map((gloss) => matchGloss(gloss, language, rules));
  const isBeaten = ([item, fit]) => matches.some((other) => other?.[0] === item && other[1] < fit);
  return matches.map((found) => (found && !isBeaten(found) ? found[0] : undefined));
}
