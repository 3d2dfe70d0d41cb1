// Finding lists and groups by any name or code.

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
const SCORES = {
  table: 120,
  iso: 110,
  macrolanguage: 105,
  id: 100,
  name: 96,
  group: 95,
  glottocode: 93,
  glottologName: 90,
  wals: 80,
};
export const PARTIAL = 70;
const CODE_NAMES = { iso: "ISO code", glottocode: "Glottocode", wals: "WALS code" };

// "German" should find Standard German.
const searchable = (name) => (name ? ` ${folded(name).replace(/^standard /, "")} ` : "");

/** The list that the table of `codes` gives for a text comes first, as it would in a command. */
export function searcher(catalogue, codes) {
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
  const groups = catalogue.groups.map((group) => ({ group, name: ` ${folded(group.name)} ` }));

  /** Hits, best first: { list or group, score, by, how }. */
  return function search(text) {
    const query = folded(text);
    if (!query) return [];
    const [whole, start, words] = [searchable(text), ` ${query}`, query.split(" ").map((word) => ` ${word}`)];
    const code = catalogue.codeIn(text);
    const iso = catalogue.codes.aliases[code] ?? code;
    const members = catalogue.codes.members[iso] ?? [];
    const byCode = (list) => (iso && list.iso === iso && "iso") || (members.includes(list.iso) && "macrolanguage");
    const id = text.trim();
    const partly = (name, all = name) => {
      if (name.startsWith(start)) return 60;
      if (words.every((word) => all.includes(word))) return 50;
      return query.length > 2 && all.includes(query) ? 30 : 0;
    };
    const hits = [];
    // Every match but those by ID or ISO code holds the query's last word, and few lists do.
    const last = words.at(-1).trim();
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
        : Math.max(partly(entry.name, entry.all), entry.glottologName.startsWith(start) ? 55 : 0);
      if (!score && query.length > 4 && list.glottocode.startsWith(query)) score = 40;
      if (score) hits.push({ list, score, by, how: explain(by, query), order: list.rank });
    }
    const meant = codes.meaning(id)?.list;
    if (meant) {
      const hit = hits.find(({ list }) => list === meant) ?? hits[hits.push({ list: meant, order: 0 }) - 1];
      Object.assign(hit, { score: SCORES.table, how: hit.by ? hit.how : `stands for “${id}”` });
    }
    for (const { group, name } of groups) {
      const exact = name === `${start} `;
      const score = exact ? SCORES.group : partly(name) - (group.url ? 0 : 12);
      // Among partial matches, a large group stands with the well-known languages.
      const order = catalogue.lists.length / group.members.length - 1;
      if (score > 0) hits.push({ group, score, by: exact && "group", how: "", order });
    }
    return hits.sort((a, b) => b.score - a.score || a.order - b.order);
  };
}

function explain(by, query) {
  if (by === "macrolanguage") return `member of the macrolanguage ${query}`;
  return by in CODE_NAMES ? `${CODE_NAMES[by]} ${query}` : "";
}
