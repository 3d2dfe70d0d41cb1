// A choice of lists: what was pasted, in its order, and what was added in other ways.
import { count, remember } from "./page.js";

export const MAX_LISTS = 2000;

const withoutGroups = (entries) => entries.filter(({ group }) => !group);

export class Selection {
  /** { label, code, meaning, list }, or { label, code, group }, whose lists are among the added ones. */
  entries = [];
  added = new Set();

  /** The pasted entries that have a row of their own. */
  get ownRows() {
    return withoutGroups(this.entries);
  }

  /** In the data's order, as the matrices have them. */
  get lists() {
    const all = new Set([...this.added, ...this.entries.flatMap(({ list }) => list ?? [])]);
    return [...all].sort((a, b) => a.index - b.index);
  }

  /** Adds all or nothing. Returns why nothing, or "". */
  add(lists, entries = []) {
    const own = withoutGroups([...this.entries, ...entries]);
    const others = new Set([...this.added, ...lists]);
    for (const { list } of own) others.delete(list);
    const total = own.length + others.size;
    if (total > MAX_LISTS) {
      return `Nothing was added. That would make ${count(total)} lists, and the limit here is ${count(MAX_LISTS)}. The downloads page has the whole matrix.`;
    }
    this.entries.push(...entries);
    for (const list of lists) this.added.add(list);
    return "";
  }

  remove(list) {
    this.added.delete(list);
    this.entries = this.entries.filter((entry) => entry.list !== list);
  }

  drop(entry) {
    this.entries = this.entries.filter((each) => each !== entry);
  }

  clear() {
    [this.entries, this.added] = [[], new Set()];
  }

  /** The pasted rows, then the other lists. A code that is missing, or shared by several lists, cannot label alone. */
  rows(key) {
    const { lists } = this;
    const pasted = new Set(this.entries.map(({ list }) => list));
    const others = lists.filter((list) => !pasted.has(list)).map((list) => ({ label: list.id, list }));
    const [uses, at] = [Map.groupBy(lists, (list) => list[key]), new Map(lists.map((list, place) => [list, place]))];
    const coded = (list) => {
      if (!list[key]) return list.id;
      return uses.get(list[key]).length > 1 ? `${list[key]}_${list.id}` : list[key];
    };
    return [...this.ownRows, ...others].map(({ label, list }) => ({
      label: key === "given" || !list ? label : coded(list),
      list,
      at: at.get(list),
    }));
  }

  /** A label or a list that is not the code's own is kept with the number of its row. */
  remember() {
    const numbered = (value) => this.entries.map((entry, place) => value(entry) && `${place}:${value(entry)}`);
    remember({
      group: "",
      list: this.lists.filter((list) => this.added.has(list)).map(({ id }) => id),
      code: this.entries.map(({ code }) => code || " "),
      label: numbered(({ label, code }) => label !== code && label),
      take: numbered(({ list, meaning }) => list !== meaning?.list && list?.id),
    });
  }
}

/** The pasted rows that `remember` wrote: { label, code }, and the ID of any list that was `taken` instead. */
export function rememberedRows(params) {
  const byRow = (key) => new Map(params.getAll(key).map((text) => [parseInt(text, 10), text.replace(/^\d+:/, "")]));
  const [labels, taken] = [byRow("label"), byRow("take")];
  return params
    .getAll("code")
    .slice(0, MAX_LISTS)
    .map((code, place) => ({ label: labels.get(place) ?? code, code: code.trim(), taken: taken.get(place) }));
}
