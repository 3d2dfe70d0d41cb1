// A family's cognate sets, and the sounds that match in them, as in the build's distances/correspondences.py.
import { table } from "./page.js";

export const loadRules = () => table("data/cognates.json");

/** Undefined for a group without sets. `wordsOf` gives a list's words that are in a set with others. */
export async function loadSets(family) {
  const file = (await loadRules()).files[family?.url];
  if (!file) return undefined;
  const { lists, segments, inIpa } = await table(file);
  const wordsOf = ({ index }) =>
    lists[index] &&
    Array.from({ length: lists[index].length / 3 }, (_, place) => {
      const [item, set, packed] = lists[index].slice(3 * place, 3 * place + 3);
      const sounds = [...packed].map((code) => segments[code]);
      return { item, set, sounds, text: sounds.map(([text]) => text).join("") };
    });
  return { wordsOf, inIpa };
}

/** The best global alignment of two words' [segment, class] pairs, with "" for a gap. */
function aligned(a, b, { scores, gap, same }) {
  const best = Array.from({ length: a.length + 1 }, (_, i) =>
    Array.from({ length: b.length + 1 }, (_, j) => gap * (i + j)),
  );
  const paired = (i, j) =>
    best[i - 1][j - 1] + scores[a[i - 1][1]][b[j - 1][1]] + (a[i - 1][0] === b[j - 1][0] ? same : 0);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) best[i][j] = Math.max(paired(i, j), best[i - 1][j] + gap, best[i][j - 1] + gap);
  }
  const pairs = [];
  for (let [i, j] = [a.length, b.length]; i || j; ) {
    if (i && j && best[i][j] === paired(i, j)) pairs.unshift([a[--i][0], b[--j][0]]);
    else if (i && best[i][j] === best[i - 1][j] + gap) pairs.unshift([a[--i][0], ""]);
    else pairs.unshift(["", b[--j][0]]);
  }
  return { score: best[a.length][b.length], pairs };
}

/** Of two lists' words. Different sounds come first, the regular ones leading, and then the commonest. */
export function correspondences(firstWords, secondWords, rules) {
  const bySet = (words) =>
    Map.groupBy(
      words.toSorted((x, y) => x.item - y.item || x.set - y.set),
      ({ item, set }) => `${item} ${set}`,
    );
  const [others, found, totals] = [bySet(secondWords), new Map(), [new Map(), new Map()]];
  for (const [key, own] of bySet(firstWords)) {
    if (!others.has(key)) continue;
    // Of synonyms in one set, only the most alike are counted.
    const { x, y, pairs } = own
      .flatMap((x) => others.get(key).map((y) => ({ x, y, ...aligned(x.sounds, y.sounds, rules) })))
      .reduce((most, each) => (each.score > most.score ? each : most));
    for (const sounds of pairs) {
      const name = sounds.join(" ");
      const row = found.get(name) ?? found.set(name, { sounds, times: 0, examples: new Map() }).get(name);
      row.times++;
      if (!row.examples.has(x.item)) row.examples.set(x.item, [x.text, y.text]);
      for (const [side, sound] of sounds.entries()) totals[side].set(sound, (totals[side].get(sound) ?? 0) + 1);
    }
  }
  const rows = [...found.values()].map((row) => {
    const of = row.sounds.map((sound, side) => totals[side].get(sound));
    const rarer = Math.min(...of.filter((_, side) => row.sounds[side]));
    const regular = row.examples.size >= rules.fewestRegular && 2 * row.times >= rarer;
    return { ...row, of, regular, same: row.sounds[0] === row.sounds[1] };
  });
  return rows.sort((x, y) => x.same - y.same || y.regular - x.regular || y.times - x.times);
}
