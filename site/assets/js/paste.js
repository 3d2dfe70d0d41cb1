// From pasted names and codes to lists, with a report of every miss and every choice that was made.
import { listLink } from "./catalogue.js";
import { button, count, counted, element } from "./page.js";
import { PARTIAL } from "./search.js";

/** For each entry { text, chosen, options, how }; a miss has no `chosen`, and suggestions as its options. */
export function resolve(pasted, search) {
  const exact = (text) => search(text).filter(({ score }) => score > PARTIAL);
  // A line is one entry if it names something as it stands, since names hold spaces and even commas.
  const split = (text, separators) => {
    if (!separators.length || exact(text).length) return [text];
    const parts = text.split(separators[0]).map((part) => part.trim().replace(/^["'](.*)["']$/, "$1")).filter(Boolean);
    const onlyCodes = parts.every((part) => /^([a-z]{3}|\w{4}\d{4}|[A-Z0-9_]+)$/.test(part));
    return separators.length > 1 || onlyCodes ? parts.flatMap((part) => split(part, separators.slice(1))) : [text];
  };
  const entries = new Set(pasted.split(/[\r\n\t]+/).map((line) => line.trim()).filter(Boolean).flatMap((line) => split(line, [/[,;]/, /\s+/])));
  return [...entries].map((text) => {
    const hits = exact(text);
    const lists = hits.filter(({ list }) => list);
    if (!hits.length) return { text, chosen: [], options: search(text).flatMap(({ list }) => list ?? []).slice(0, 5) };
    if (hits[0].group && !lists.length) {
      const { name, members } = hits[0].group;
      return { text, chosen: members.filter(({ leftOut }) => !leftOut), options: members, how: `the group ${name}` };
    }
    const [{ by, how }] = lists;
    // Where a code is ISO's, its namesakes in WALS are other languages.
    const rivals = by === "id" ? lists.slice(0, 1) : lists.filter((hit) => (by === "iso" ? hit.by === by : hit.by !== "wals" || by === "wals"));
    const options = rivals.map(({ list }) => list);
    return { text, chosen: [options.find(({ leftOut }) => !leftOut) ?? options[0]], options, how, by };
  });
}

/** `checkbox` makes the control that adds or removes a list. */
export function report(entries, checkbox, add) {
  const missed = entries.filter(({ chosen }) => !chosen.length);
  const needsWord = ({ chosen, options, by }) => chosen.length && (options.length > 1 || by === "wals" || by === "macrolanguage");
  const decided = entries.filter(needsWord);
  const miss = ({ text, options, how }) =>
    element("li", { class: "miss" }, element("strong", {}, text), how ? `: ${how} has no list in the matrix.` : ": not found.",
      options.length > 0 && " Add", options.slice(0, 5).map((list) => button(list.name, () => add([list]), { class: "link" })));
  const decision = ({ text, chosen, options, how }) => {
    const took = chosen.length > 1 ? `the ${count(chosen.length)} in the matrix` : chosen[0].name;
    const summary = element("summary", {}, element("strong", {}, text), `${how ? ` (${how})` : ""}: ${counted(options.length, "list")}, took ${took}`);
    const boxes = element("div");
    const line = (list) => element("label", {}, checkbox(list), listLink(list), " ", element("small", {}, [list.iso, counted(list.items, "item"), list.leftOut].filter(Boolean).join(" · ")));
    return element("li", {}, element("details", { ontoggle: () => boxes.replaceChildren(...options.map(line)) }, summary, boxes));
  };
  const headline = `Found ${count(entries.length - missed.length)} of ${count(entries.length)}.${decided.length ? " Open a line to change its choice." : ""}`;
  return [element("p", { role: "status" }, headline), element("ul", { class: "report" }, missed.map(miss), decided.map(decision))];
}
