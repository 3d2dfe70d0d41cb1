// For the pair list of a visitor's own rows: what each LDND owes to the choice of lists, and of items.
import { compute } from "./compute.js";

/** Resolves to a function from two of `lists` to the least and greatest LDND, and the interval's two ends. */
export async function uncertaintyOf(catalogue, lists, status) {
  const full = catalogue.lists.filter(
    ({ items, kind }) => items >= catalogue.settings.minItems && kind !== "proto-language",
  );
  const ofLanguage = Map.groupBy(full, ({ language }) => language);
  const rivalsOf = (list) => [list, ...(ofLanguage.get(list.language) ?? [])];
  const everyone = [...new Set(lists.flatMap(rivalsOf))];
  const indices = (some) => ({ lists: some.map(({ index }) => index) });
  const { ldnd } = await compute("matrix", indices(everyone), status);
  const intervals = await compute("intervals", indices(lists), status);
  const [place, row] = [everyone, lists].map((some) => new Map(some.map((list, at) => [list, at])));
  return (a, b) => {
    let [least, greatest] = [NaN, NaN];
    for (const first of rivalsOf(a)) {
      for (const second of rivalsOf(b)) {
        const value = ldnd[place.get(first) * everyone.length + place.get(second)];
        if (value < least || Number.isNaN(least)) least = value;
        if (value > greatest || Number.isNaN(greatest)) greatest = value;
      }
    }
    const [earlier, later] = [row.get(a), row.get(b)].sort((x, y) => x - y);
    return [least, greatest, ...(a === b ? [0, 0] : intervals[later][earlier])];
  };
}
