// ASJPcode and IPA, and telling what a list is written in, as the build's sounds/ does. The tables are ipa.json.

/** With each of Python's [pattern, replacement] applied in turn. */
export const replaced = (text, changes) =>
  changes.reduce((result, [pattern, replacement]) => result.replace(new RegExp(pattern, "g"), replacement), text);

export const hasIpaSign = (text, { signs }) => new RegExp(signs.ipa).test(text.normalize("NFD"));

/** The segments of a word in ASJPcode, and the characters that had to be ignored. `tables` is ipa.json. */
export function parseAsjpcode(word, tables) {
  const [segments, unknown] = [[], []];
  for (const character of word) {
    const span = tables.spans[character];
    if (tables.symbols.includes(character)) segments.push(character);
    else if (span <= segments.length) segments.push(segments.splice(-span).join("") + character);
    else if (character.trim()) unknown.push(character);
  }
  return { segments, unknown };
}

/** The roles are explained in sounds/ipa.py. */
export function convertIpa(word, { ipa, inContext }) {
  const roleOf = (symbol) => ipa[symbol]?.[0];
  const unaliased = (text) => (roleOf(text) === "alias" ? ipa[text][1] : text);
  const letters = word
    .normalize("NFD")
    .replace(/([\u0316-\u0333]+)\u030c/g, "\u030c$1")
    .replace(/.\p{M}?/gsu, (pair) => (roleOf(pair) === "alias" ? unaliased(pair) : [...pair].map(unaliased).join("")));
  const symbols = [...replaced(letters, inContext)];
  const fresh = () => ({ text: "", row: "", kind: "", letters: [], main: 0, modifiers: new Set() });
  const [segments, unknown] = [[fresh()], []];
  let tied = false;
  symbols.forEach((symbol, position) => {
    let last = segments.at(-1);
    const role = symbol.trim() ? roleOf(symbol) : "boundary";
    const isSound = role === "consonant" || role === "vowel";
    if (last.row && (roleOf(last.row + symbol) ?? "alias") !== "alias") {
      last.row += symbol;
      last.text += symbol;
      last.letters.splice(-1, 1, ipa[last.row][1]);
    } else if (!role) unknown.push(symbol);
    else if (role === "boundary") {
      if (last.kind) segments.push(fresh());
    } else if (role !== "tie" && role !== "tone") {
      const starts = isSound && !(tied && role === "consonant" && last.kind === role);
      const leads = role === "prenasal" && roleOf(symbols[position + 1]) === "consonant";
      if (last.kind && (starts || leads)) {
        last = fresh();
        segments.push(last);
      }
      last.text += symbol;
      if (role === "modifier") last.modifiers.add(ipa[symbol][1]);
      else if (role !== "detail") {
        last.letters.push(ipa[symbol][1]);
        Object.assign(last, isSound ? { row: symbol, kind: role, main: last.letters.length - 1 } : { row: "" });
      }
    }
    tied = role === "tie";
  });
  if (!segments.at(-1).kind) unknown.push(...segments.pop().text);
  const written = ({ letters: plain, main, modifiers }) => {
    const letters = plain.with(main, plain[main] + [...modifiers].sort().join(""));
    const joiner = ["", "~", "$"][Math.min(letters.length, 3) - 1];
    return [...letters.slice(0, 3), joiner, ...letters.slice(3).map((each) => `${each}~`)].join("");
  };
  return { asjpcode: segments.map(written).join(""), segments: segments.map(({ text }) => text), unknown };
}

/** What the words of one list show by themselves: "ipa", "asjpcode" or undefined. */
export function ownEvidence(given, tables) {
  const { signs: patterns } = tables;
  const words = [...new Set(given)].map((word) => word.normalize("NFD"));
  const having = (name) => words.filter((word) => new RegExp(patterns[name]).test(word));
  const misfits = {
    ipa: words.filter((word) => convertIpa(word, tables).unknown.some((symbol) => /\p{L}/u.test(symbol))),
    asjpcode: words.filter((word) => parseAsjpcode(word, tables).unknown.length),
  };
  const digits = having("toneDigit").length <= patterns.enough * words.length ? having("asjpDigit") : [];
  const signs = {
    ipa: having("ipa").length,
    asjpcode: [...new Set([...having("asjp"), ...digits])].filter((word) => !misfits.asjpcode.includes(word)).length,
  };
  const many = patterns.tooMany * words.length;
  const shows = (key, other) =>
    signs[key] > 0 &&
    signs[key] >= patterns.enough * words.length &&
    signs[other] <= patterns.tooMany * Math.max(signs[key], many) &&
    misfits[key].length <= many;
  if (shows("ipa", "asjpcode")) return "ipa";
  return shows("asjpcode", "ipa") ? "asjpcode" : undefined;
}

function americanistCounts(words, { americanist }) {
  const text = words.join("\n").normalize("NFD");
  const count = (pattern) => text.match(new RegExp(pattern, "g"))?.length ?? 0;
  return Object.fromEntries(Object.entries(americanist).map(([name, pattern]) => [name, count(pattern)]));
}

export function yIsGlide(words, tables) {
  const { letter, nucleus, plainJ, beforeVowel, onset } = americanistCounts(words, tables);
  if (letter && !nucleus && !plainJ) return words.some((word) => word.includes("y"));
  if (beforeVowel <= tables.glidesForNucleus * nucleus) return false;
  return plainJ ? onset >= 2 : Boolean(letter || onset || beforeVowel >= 2);
}

/** The changes that make IPA of one list's c, j and y. */
export function respellings(words, withGlide, tables) {
  const found = americanistCounts(words, tables);
  return [
    found.hacekC && found.plainC && [tables.americanist.plainC, "ts"],
    withGlide && found.plainJ && !found.affricateJ && [tables.americanist.plainJ, "dʒ"],
    withGlide && ["y", "j"],
  ].filter(Boolean);
}
