// The build's table of codes and names. Only the order of look-ups is repeated here, from wordlists/codes.py.
import { loadCatalogue } from "./catalogue.js";
import { table } from "./page.js";
import { folded } from "./search.js";

let loading;
export const loadCodes = () => (loading ??= Promise.all([loadCatalogue(), table("data/codes.json")]).then(assemble));

function assemble([catalogue, data]) {
  const [tag, glottocode] = [new RegExp(data.tag), new RegExp(data.glottocode)];
  const { itemsWhenAskedFor } = catalogue.settings;

  /** What to look up among the codes, the most exact first. Empty if the text is no code. */
  function keysOf(text) {
    const small = text.trim().toLowerCase();
    const code = catalogue.codeIn(text) || glottocode.exec(small)?.[1];
    if (code) return [code];
    const [, language, extended, ...others] = tag.exec(small) ?? [];
    if (!language) return [];
    if (extended) return [`${language}_${extended}`];
    return [...others.filter(Boolean).map((each) => `${language}_${each}`), language];
  }

  const entry = (from, key) =>
    Object.hasOwn(from, key) && { number: from[key], list: catalogue.lists[data.lists[from[key]]] };
  const ofId = (list) => (list.items < itemsWhenAskedFor ? { tooShort: list } : { list });

  /** Undefined if the text is unknown. Else any `list`, and the `number` of its note unless it is an ID. */
  function meaning(text) {
    const prefixed = text.startsWith(data.idPrefix) && catalogue.byId.get(text.slice(data.idPrefix.length));
    if (prefixed) return ofId(prefixed);
    const [named, exact] = [entry(data.names, folded(text)), catalogue.byId.get(text)];
    const keys = named && folded(text).includes(" ") ? [] : keysOf(text);
    const coded = keys.map((key) => entry(data.codes, key)).find(Boolean);
    if (coded) return { ...coded, isCode: true };
    if (exact && !data.yieldingIds.includes(text)) return ofId(exact);
    return named || undefined;
  }

  return { keysOf, meaning };
}
