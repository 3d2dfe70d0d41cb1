// Finding families and subgroups by their names, or by those that another classification has for them.
import { folded, partly, SCORES } from "./search.js";

// How far a group without a page falls behind in a partial match.
const WITHOUT_PAGE = 12;

/** `otherNames` is that of search.json. Gives the function from a text to its hits, in no order. */
export function groupSearcher({ groups, lists }, otherNames) {
  const entries = [
    ...groups.map((group) => ({ group, name: group.name, how: "" })),
    ...otherNames.map(([name, source, number]) => ({
      group: groups[number],
      name,
      how: `the closest here to ${name} in ${source}`,
    })),
  ].map((entry) => ({ ...entry, name: ` ${folded(entry.name)} ` }));

  return (text) => {
    const query = folded(text);
    const hits = new Map();
    for (const { group, name, how } of entries) {
      const isExact = name === ` ${query} `;
      // Another classification's name is no reason to offer a group until it is nearly typed.
      if (how && !(name.startsWith(` ${query}`) && 2 * query.length >= name.length - 2)) continue;
      // "Bantu" is as much in Narrow Bantu as in Bantu A, so the larger leads.
      const part = name.includes(` ${query} `) ? SCORES.start : partly(query, name);
      const score = isExact ? SCORES.group : part - (group.url ? 0 : WITHOUT_PAGE);
      // Among partial matches, a large group stands with the well-known languages.
      const order = lists.length / group.members.length - 1;
      if (score > (hits.get(group)?.score ?? 0)) hits.set(group, { group, score, by: isExact && "group", how, order });
    }
    return [...hits.values()];
  };
}
