// What became of each pasted row. It is drawn from the rows as they are now, so it cannot go stale.
import { listLink } from "./catalogue.js";
import { button, count, counted, element } from "./page.js";
import { folded, PARTIAL } from "./search.js";

const SUGGESTIONS = 5;
// Each takes a search through all lists.
const MISSES_WITH_SUGGESTIONS = 50;

/**
 * An entry is { label, code, meaning, list }, or { label, code, group }. `take(entry, list)` changes its list,
 * and `drop(entry)` removes it.
 * `notes` is code-notes.json, and `chosen` the set of all lists in the matrix.
 */
export function report(entries, { catalogue, search, notes, chosen, take, drop }) {
  const ofLanguage = Map.groupBy(catalogue.lists, ({ language }) => language);
  const named = Map.groupBy(catalogue.lists, ({ name }) => folded(name));
  const byWalsCode = Map.groupBy(catalogue.lists, ({ wals }) => wals);
  const missed = entries.filter(({ list, group }) => !list && !group);

  function explanation({ meaning, code }) {
    const [by, note, ...offers] = notes.meanings[meaning?.number] ?? [];
    const short = meaning?.tooShort;
    let unknown = code ? "not found." : "no code is given.";
    if (/^\w{4}\d{4}$/.test(code)) unknown = "no list has that Glottocode.";
    if (short) unknown = `${short.name} has only ${counted(short.items, "item")}.`;
    return { by, note: note ?? (meaning?.list ? "" : unknown), offers: offers.map((index) => catalogue.lists[index]) };
  }

  function offer(lead, entry, lists) {
    const taking = (list) => button(list.name, () => take(entry, list), { class: "link" });
    return lists.length ? [lead, ...lists.slice(0, SUGGESTIONS).map(taking)] : [];
  }

  /** The lists of other languages that a code spells. WALS codes count only where it found nothing. */
  function namesakesOf({ code, meaning, list }) {
    if (!meaning?.isCode && !catalogue.byId.has(code)) return [];
    const spelled = (list ? [named] : [named, byWalsCode]).flatMap((lists) => lists.get(folded(code)) ?? []);
    return [...new Set(spelled)].filter(({ language }) => language !== list?.language);
  }

  const offerNamesakes = (entry) => offer(" If you meant it as a name, take", entry, namesakesOf(entry));
  const title = ({ label, code }) => element("strong", {}, code && code !== label ? `${label} (${code})` : label);

  function miss(entry, place) {
    const { note, offers } = explanation(entry);
    const name = /code of (.*), and no list/.exec(note)?.[1] ?? entry.code;
    const alike = () =>
      search(name)
        .filter(({ score }) => score <= PARTIAL || name !== entry.code)
        .flatMap(({ list }) => list ?? []);
    const lists = offers.length || place >= MISSES_WITH_SUGGESTIONS ? offers : alike();
    const suggestions = offer(" Take", entry, entry.meaning?.tooShort ? [entry.meaning.tooShort] : lists);
    const removal = button("×", () => drop(entry), { class: "link", "aria-label": `Remove the row ${entry.label}` });
    return element("li", { class: "miss" }, title(entry), `: ${note}`, suggestions, offerNamesakes(entry), removal);
  }

  function groupLine({ group, ...entry }) {
    const taken = group.members.filter((list) => chosen.has(list)).length;
    const text = `: the group ${group.name}, with ${count(taken)} of its ${counted(group.members.length, "list")} chosen.`;
    return element("li", {}, title(entry), text);
  }

  function decision(entry, place) {
    if (entry.group) return groupLine(entry);
    if (!entry.list) return null;
    const { list, meaning } = entry;
    const [rivals, { by, note }] = [ofLanguage.get(list.language), explanation(entry)];
    const remark = list === meaning?.list ? note || list.leftOut : "Your choice.";
    const isExact = meaning?.list === list && !meaning.isCode && meaning.number === undefined;
    if (!remark && by !== "WALS code" && (isExact || rivals.length < 2) && !namesakesOf(entry).length) return null;
    const lead = rivals.length > 1 ? `${counted(rivals.length, "list")}, took` : "took";
    const words = [title(entry), `: ${lead} ${list.name}${by === "WALS code" ? " by its WALS code" : ""}. ${remark}`];
    if (rivals.length < 2) return element("li", {}, words, offerNamesakes(entry));
    const option = (rival) =>
      element(
        "label",
        {},
        element("input", {
          type: "radio",
          name: `row-${place}`,
          checked: rival === list,
          onchange: () => take(entry, rival),
        }),
        listLink(rival),
        " ",
        element("small", {}, [rival.iso, counted(rival.items, "item"), rival.leftOut].filter(Boolean).join(" · ")),
      );
    const options = element("div", {}, entry.isOpen ? rivals.map(option) : []);
    const ontoggle = ({ target }) => {
      entry.isOpen = target.open;
      if (!options.children.length) options.append(...rivals.map(option));
    };
    const details = element(
      "details",
      { open: Boolean(entry.isOpen), ontoggle },
      element("summary", {}, words),
      options,
    );
    return element("li", {}, details, offerNamesakes(entry));
  }

  const lines = element("ul", { class: "report" }, missed.map(miss), entries.map(decision));
  const headline = [
    `Found ${count(entries.length - missed.length)} of ${count(entries.length)}.`,
    missed.length && "What has no list keeps a blank row.",
    lines.querySelector("details") && "Open a line to change its choice.",
  ];
  return { headline: headline.filter(Boolean).join(" "), lines };
}

/** The cells of the commands' table of matches. */
export function matchesOf(entries, notes) {
  return entries.map(({ label, code, meaning, list }) => {
    const [by, note] = notes.meanings[meaning?.number] ?? (list ? ["ID", ""] : ["", "Not found."]);
    return [label, code, list?.id ?? "", list?.iso ?? "", ...(list === meaning?.list ? [by, note] : ["choice", ""])];
  });
}
