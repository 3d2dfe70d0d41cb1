// Finding lists and concepts by any name or code.

/** Without case, accents or punctuation. */
export function folded(text) {
  const plain = text
    .normalize("NFKD")
    .replace(/[\p{M}'’ʼ]/gu, "")
    .toLowerCase();
  return plain.replace(/[^\p{L}\p{N}]+/gu, " ").trim() || plain.trim();
}

// From the best kind of match down. Those above PARTIAL are exact.
// ISO codes lead, since many of them spell the ID, name or WALS code of another language.
export const SCORES = {
  table: 120,
  iso: 110,
  macrolanguage: 105,
  id: 100,
  concept: 97,
  name: 96,
  group: 95,
  glottocode: 93,
  glottologName: 90,
  wals: 80,
  start: 60,
};
export const PARTIAL = 70;
// Among partial matches, a concept follows this many of the best-known lists.
const CONCEPT_RANK = 200;
const CODE_NAMES = { iso: "ISO code", glottocode: "Glottocode", wals: "WALS code" };

// "German" should find Standard German.
const searchable = (name) => (name ? ` ${folded(name).replace(/^standard /, "")} ` : "");

export const bestFirst = (a, b) => b.score - a.score || a.order - b.order;

/** The score of a partial match. All are folded, and `name` and `all` have a space at each end. */
export function partly(query, name, all = name) {
  if (name.startsWith(` ${query}`)) return SCORES.start;
  if (query.split(" ").every((word) => all.includes(` ${word}`))) return 50;
  return query.length > 2 && all.includes(query) ? 30 : 0;
}

function conceptHits(concepts, query) {
  return concepts.flatMap(([name, url]) => {
    const isExact = folded(name) === query;
    if (!isExact && !(query.length > 2 && folded(name).startsWith(query))) return [];
    return { concept: { name, url }, score: isExact ? SCORES.concept : SCORES.start, order: CONCEPT_RANK };
  });
}

/** The list that the table of `codes` gives for a text comes first, as it would in a command. */
export function searcher(catalogue, codes, concepts, searchGroups) {
  const lists = catalogue.lists.map((list) => {
    const [name, glottologName] = [searchable(list.name), searchable(list.glottologName)];
    const all = ` ${folded(`${list.name} ${list.id} ${list.glottologName}`)} `;
    return {
      list,
      name,
      glottologName,
      all,
      anywhere: [all, name, glottologName, list.glottocode, list.wals].join(" "),
    };
  });

  /** Hits, best first: { list, group or concept, score, by, how }. */
  return function search(text) {
    const query = folded(text);
    if (!query) return [];
    const [whole, start] = [searchable(text), ` ${query}`];
    const code = catalogue.codeIn(text);
    const iso = catalogue.codes.aliases[code] ?? code;
    const members = catalogue.codes.members[iso] ?? [];
    const byCode = (list) => (iso && list.iso === iso && "iso") || (members.includes(list.iso) && "macrolanguage");
    const id = text.trim();
    const hits = [];
    // Every match but those by ID or ISO code holds the query's last word, and few lists do.
    const last = query.split(" ").at(-1);
    for (const entry of lists.filter(
      ({ list, anywhere }) => anywhere.includes(last) || list.id === id || byCode(list),
    )) {
      const { list } = entry;
      const by =
        byCode(list) ||
        (list.id === id && "id") ||
        (entry.name === whole && "name") ||
        (list.glottocode === query && "glottocode") ||
        (entry.glottologName === whole && "glottologName") ||
        (list.wals === query && "wals");
      let score = by
        ? SCORES[by]
        : Math.max(partly(query, entry.name, entry.all), entry.glottologName.startsWith(start) ? 55 : 0);
      if (!score && query.length > 4 && list.glottocode.startsWith(query)) score = 40;
      if (score) hits.push({ list, score, by, how: explain(by, query), order: list.rank });
    }
    const meant = codes.meaning(id)?.list;
    if (meant) {
      const hit = hits.find(({ list }) => list === meant) ?? hits[hits.push({ list: meant, order: 0 }) - 1];
      Object.assign(hit, { score: SCORES.table, how: hit.by ? hit.how : `stands for “${id}”` });
    }
    return [...hits, ...searchGroups(text), ...conceptHits(concepts, query)].sort(bestFirst);
  };
}

function explain(by, query) {
  if (by === "macrolanguage") return `member of the macrolanguage ${query}`;
  return by in CODE_NAMES ? `${CODE_NAMES[by]} ${query}` : "";
}
