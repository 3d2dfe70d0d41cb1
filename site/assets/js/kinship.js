// What the classification and the dated trees say of two lists.
import { groupLink } from "./catalogue.js";
import { count, element, link } from "./page.js";

export function commonClassification(a, b) {
  if (!a.family?.isFamily || !b.family.isFamily) return "unknown";
  const common = a.ancestry.filter((group) => b.ancestry.includes(group));
  if (!common.length) return `none: ${a.family.name} and ${b.family.name}`;
  return common.flatMap((group, place) => [place > 0 && " › ", groupLink(group)]);
}

const roundYears = (years) => {
  const step = years >= 1000 ? 100 : 10;
  return count(Math.round(years / step) * step);
};

/** From the family's dated tree: the date, and a remark on it. */
function splitInTree(a, b, dates) {
  if (dates.language[a.index] === dates.language[b.index]) return ["none", "these are lists of one language"];
  const undated = [a, b].find((list) => dates.position[list.index] < 0);
  if (undated) return ["none", `${undated.name} is not dated: ${undated.kind || undated.leftOut}`];
  const [from, to] = [a, b].map((list) => dates.position[list.index]).sort((x, y) => x - y);
  const years = dates.years
    .slice(from, to)
    .reduce((oldest, each) => (Math.abs(each) > Math.abs(oldest) ? each : oldest));
  if (years < 0)
    return [`older than about ${roundYears(-years)} years`, "their branches are no more alike than chance"];
  return [
    `${roundYears(years / dates.rangeFactor)} to ${roundYears(years * dates.rangeFactor)} years ago`,
    [
      "from the family's ",
      link("findings/dates/", "dated tree"),
      `; such ranges hold about ${Math.round(100 * dates.coverage)}% of known ages`,
    ],
  ];
}

/** Only relatives have a split to date. `dates` is dates.json. */
export function dateOfSplit(a, b, dates) {
  if (!a.family?.isFamily || a.family !== b.family) return false;
  const [date, remark] = splitInTree(a, b, dates);
  return ["Date of the split", element("span", { id: "date" }, `${date} `, element("small", {}, "(", remark, ")"))];
}
