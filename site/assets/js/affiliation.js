// The classifier of findings/affiliation.py, for one list. All its tables and rules are in classifier.json.

const sum = (values) => values.reduce((total, each) => total + each, 0);
const dot = (a, b) => sum(a.map((value, at) => value * b[at]));
/** A vector times a matrix. */
const times = (vector, matrix) =>
  matrix[0].map((_, column) => vector.reduce((total, value, row) => total + value * matrix[row][column], 0));
const descending = (values, key) => values.toSorted((a, b) => key(b) - key(a));

/** A function that gives two words' odds of being related: the sum over all their alignments. */
function aligner({ match, gap, match_at: matchAt, gap_at: gapAt, lengths }) {
  const row = new Float64Array(lengths.length);
  return (a, b) => {
    row[0] = 1;
    for (let j = 1; j <= b.length; j++) row[j] = row[j - 1] * gap[b[j - 1]] * gapAt[j][0];
    for (let i = 1; i <= a.length; i++) {
      const [matches, skip] = [match[a[i - 1]], gap[a[i - 1]]];
      let diagonal = row[0];
      row[0] *= skip * gapAt[i][0];
      for (let j = 1; j <= b.length; j++) {
        const above = row[j];
        row[j] =
          diagonal * matches[b[j - 1]] * matchAt[i][j] +
          above * skip * gapAt[i][j] +
          row[j - 1] * gap[b[j - 1]] * gapAt[j][i];
        diagonal = above;
      }
    }
    return row[b.length] * lengths[a.length][b.length];
  };
}

/** What they leave over is the probability of none. */
function probabilities({ direct, hidden, bias, output }, options) {
  const logOdds = options.map((features) => {
    const units = times(features, hidden).map((value, unit) => Math.tanh(value + bias[unit]));
    return dot(features, direct) + dot(units, output);
  });
  const highest = Math.max(0, ...logOdds);
  const odds = logOdds.map((value) => Math.exp(value - highest));
  const total = sum(odds) + Math.exp(-highest);
  return odds.map((value) => value / total);
}

/** A word is its form, and its symbols as numbers. */
function wordReader({ symbols, rules }) {
  const words = new Map();
  const soundsOf = (form) => [...form].map((each) => symbols.indexOf(each)).filter((number) => number >= 0);
  return (form) => {
    if (!words.has(form)) words.set(form, { form, sounds: soundsOf(form).slice(0, rules.LONGEST) });
    return words.get(form);
  };
}

/** The nodes, each before all that are under it. A language's node has `words`, by item. */
function treeOf({ parent, languages, rules }, wordOf) {
  const nodes = [];
  for (const above of parent) {
    const node = { parent: nodes[above], children: [], languages: [], distant: 1, close: 1, ratios: [] };
    node.depth = node.parent ? node.parent.depth + 1 : -1;
    node.parent?.children.push(node);
    nodes.push(node);
  }
  for (const [list, number, text] of languages) {
    const words = text.split("|").map((cell) => (cell ? cell.split(",").map(wordOf) : []));
    const language = Object.assign(nodes[number], { list, words });
    for (let node = language; node; node = node.parent) node.languages.push(language);
  }
  for (const { parent: above, children } of nodes) {
    const weights = children.map((child) => (above ? child.languages.length ** rules.BRANCH_POWER : 1));
    const total = sum(weights);
    for (const [place, child] of children.entries()) child.share = weights[place] / total;
  }
  return nodes;
}

const meanOfChildren = (node, value) => node.children.reduce((total, child) => total + child.share * value(child), 0);

/** By item: how much a word resembles the list's other words, as one with a common affix does. */
function echoesOf(own, oddsOf) {
  const attested = own.filter((synonyms) => synonyms.length);
  return own.map((synonyms) => {
    if (!synonyms.length) return 1;
    const odds = attested.map((other) => (other === synonyms ? 1 : oddsOf(synonyms[0].sounds, other[0].sounds)));
    return ((1 + sum(odds.map(Math.sqrt)) / odds.length) / 2) ** 2;
  });
}

/** Gives each node its `scores`, and each family its `ratios` by item. */
function score(nodes, own, echoes, { items, rules }, oddsOf) {
  const [upwards, families] = [nodes.toReversed(), nodes[0].children];
  for (const [item, synonyms] of own.entries()) {
    if (!synonyms.length) continue;
    for (const node of upwards) {
      if (node.words) {
        let best = node.words[item].length ? 0 : 1;
        for (const a of node.words[item]) for (const b of synonyms) best = Math.max(best, oddsOf(a.sounds, b.sounds));
        node.odds = best;
      } else node.odds = meanOfChildren(node, (child) => child.odds);
    }
    const worldwide = 1 + ((nodes[0].odds - 1) * families.length) / (families.length + rules.IMAGINED_FAMILIES);
    const ratio = (node, kept) => 1 - kept + (kept * node.odds) / worldwide / echoes[item];
    for (const node of nodes) {
      node.distant *= ratio(node, items[item][1]);
      node.close *= ratio(node, rules.CLOSE_RETENTION);
    }
    for (const family of families) family.ratios[item] = ratio(family, items[item][1]);
  }
  for (const node of upwards) {
    node.distantWithin = node.distant + meanOfChildren(node, (child) => child.distantWithin);
    node.closeWithin = node.close + meanOfChildren(node, (child) => child.closeWithin);
    node.closest = node.words ? node.close : node.children.reduce((best, child) => Math.max(best, child.closest), 0);
    node.scores = [node.distant, node.distantWithin, node.closeWithin, node.closest].map(Math.log);
  }
}

/** The square root of how often a word has each symbol; for a group, its children's mean. */
function soundFrequencies(node, symbols) {
  const values = new Array(symbols.length).fill(0);
  if (node.words) {
    const words = node.words.flat();
    for (const { sounds } of words) for (const sound of sounds) values[sound]++;
    return values.map((count) => Math.sqrt(count / Math.max(words.length, 1)));
  }
  for (const child of node.children)
    soundFrequencies(child, symbols).forEach((value, at) => {
      values[at] += child.share * value;
    });
  return values;
}

function familyProbabilities(families, own, echoes, coverage, { model, rules, symbols }) {
  const { centre, axes, spread } = model.profile;
  const profileOf = (node) =>
    times(
      soundFrequencies(node, symbols).map((value, at) => value - centre[at]),
      axes,
    );
  const ownProfile = profileOf({ words: own });
  const echo = sum(echoes.map(Math.log));
  const features = families.map((family) => {
    const fit = profileOf(family).map((mean, axis) => {
      const trust = spread[axis] / (1 + spread[axis]);
      return ownProfile[axis] ** 2 * (1 - trust) - (ownProfile[axis] - trust * mean) ** 2 / (1 + trust);
    });
    const capped = sum(family.ratios.map((ratio) => Math.log(Math.min(ratio, rules.CAPPED_RATIO))));
    const scores = [...family.scores, capped, sum(fit) / 2, echo].map((value) => Math.asinh(value / rules.SCORE_SCALE));
    return [...scores, Math.log(family.languages.length) / 4, Math.log(families.length) / 4, coverage, 1];
  });
  return probabilities(model.family, features);
}

/** The mean number of groups on the way from a node down to a language. */
const levelsOf = ({ languages, depth }) => sum(languages.map((each) => each.depth)) / languages.length - depth;

/** The deepest subgroup that is more likely than not. */
function likelySubgroup({ node, probability }, root, coverage, known) {
  const { children } = node;
  const compressed = (value) => Math.asinh(value / known.rules.SCORE_SCALE);
  const fineness = Math.log(levelsOf(root) - 1);
  const featuresOf = (child) => {
    const rivals = children.length > 1 ? children.filter((other) => other !== child) : children;
    const lead = (value, kind) => value - Math.max(...rivals.map(({ scores }) => scores[kind]));
    return [
      ...child.scores.map(lead).map(compressed),
      ...child.scores.map(compressed),
      Math.log(child.languages.length) / 4,
      Math.log(node.languages.length) / 4,
      Math.log(levelsOf(child)),
      fineness,
      Math.log(children.length) / 2,
      Number(children.length === 1),
      Number(node.depth === 0),
      coverage,
      1,
    ];
  };
  const groups = children.filter(({ words }) => !words);
  const likely = probabilities(known.model.subgroup, groups.map(featuresOf))
    .map((share, place) => ({ node: groups[place], probability: probability * share }))
    .find((choice) => choice.probability > 0.5);
  return likely && (likelySubgroup(likely, root, coverage, known) ?? likely);
}

function tellingItems(family, own, { items, rules }, oddsOf) {
  const telling = [...own.keys()].filter((item) => family.ratios[item] > 1);
  return descending(telling, (item) => family.ratios[item])
    .slice(0, rules.ITEMS_SHOWN)
    .map((item) => {
      const words = family.languages.flatMap(({ list, words }) => words[item].map((word) => ({ list, ...word })));
      const distinct = [...new Map(words.toReversed().map((word) => [String(word.sounds), word])).values()];
      const bySynonym = own[item].map(({ form, sounds }) => {
        const scored = distinct.map((word) => ({ ...word, odds: oddsOf(word.sounds, sounds) }));
        return { form, matches: descending(scored, ({ odds }) => odds).slice(0, rules.WORDS_SHOWN) };
      });
      const [{ form, matches }] = descending(bySynonym, (each) => each.matches[0]?.odds);
      const alike = matches.filter(({ odds }) => odds > 1);
      return { place: items[item][0], form, ratio: family.ratios[item], matches: alike };
    });
}

/**
 * `forms` are the synonyms in ASJPcode for each of the site's items. A group in the verdict is given as one of
 * its lists, and its depth in that list's ancestry.
 */
export function classify(forms, known) {
  const [wordOf, oddsOf] = [wordReader(known), aligner(known.model.words)];
  const nodes = treeOf(known, wordOf);
  const own = known.items.map(([place]) => forms[place].slice(0, known.rules.MOST_SYNONYMS).map(wordOf));
  const compared = own.map((synonyms, item) =>
    nodes[0].languages.some(({ words }) => words[item].length) ? synonyms : [],
  );
  const coverage = compared.filter((synonyms) => synonyms.length).length / known.rules.MOST_ITEMS;
  if (!coverage) return { families: [] };
  const echoes = echoesOf(own, oddsOf);
  score(nodes, compared, echoes, known, oddsOf);
  const shares = familyProbabilities(nodes[0].children, own, echoes, coverage, known);
  const choices = nodes[0].children.map((node, place) => ({ node, probability: shares[place] }));
  const ranked = descending(choices, ({ probability }) => probability).slice(0, known.rules.FAMILIES_NAMED);
  const plain = ({ node, probability }) => ({ list: node.languages[0].list, depth: node.depth, probability });
  const subgroup = likelySubgroup(ranked[0], nodes[0], coverage, known);
  return {
    families: ranked.map(plain),
    none: Math.max(0, 1 - sum(shares)),
    isSure: ranked[0].probability >= known.rules.SURE,
    subgroup: subgroup && plain(subgroup),
    telling: tellingItems(ranked[0].node, compared, known, oddsOf),
  };
}
