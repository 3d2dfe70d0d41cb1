// The lists and their groups, and how they are written on a page.
import { element, link, stateText, table } from "./page.js";

let loading;
export const loadCatalogue = () => (loading ??= table("data/lists.json").then(assemble));

function assemble(data) {
  const groups = [];
  for (const [name, parent, url, isFamily] of data.groups) {
    const group = { name, url, isFamily, parent: groups[parent], members: [], children: [] };
    group.ancestry = [...(group.parent?.ancestry ?? []), group];
    group.parent?.children.push(group);
    groups.push(group);
  }
  const columns = Object.entries(data.lists);
  const lists = data.lists.id.map((id, index) => {
    const list = { index, url: data.addresses[index] ?? `languages/${id}/` };
    for (const [name, values] of columns) list[name] = values[index];
    list.ancestry = groups[list.group].ancestry;
    list.family = list.ancestry[0];
    for (const group of list.ancestry) group.members.push(list);
    return list;
  });
  const byId = new Map(lists.map((list) => [list.id, list]));
  const families = groups.filter((group) => !group.parent && group.isFamily);
  const { compare } = new Intl.Collator("en");
  const alphabetical = () => lists.toSorted((a, b) => compare(a.name, b.name));
  const writtenCode = new RegExp(data.codes.pattern);
  /** In small letters, or "" if the text has not the shape of an ISO code. */
  const codeIn = (text) => writtenCode.exec(text)?.[2].toLowerCase() ?? "";
  return { ...data, lists, groups, families, byId, alphabetical, codeIn };
}

/** A group's key in an address: its page if it has one of its own, else its path of names. */
export const groupKey = (group) =>
  group.url && group.url !== group.parent?.url ? group.url : group.ancestry.map(({ name }) => name).join(">");
/** A group without a page is shown in the index of lists. */
export const groupPath = (group) => group.url ?? `languages/${stateText({ group: groupKey(group) })}`;
export const groupByKey = (catalogue, key) => key && catalogue.groups.find((group) => groupKey(group) === key);

export function tags(list) {
  const extinct = list.extinct && list.kind !== "proto-language" && (list.extinct === "long" ? "ancient" : "extinct");
  return [list.own && "your list", list.kind, extinct]
    .filter(Boolean)
    .flatMap((text) => [" ", element("span", { class: "tag" }, text)]);
}

export const listLink = (list) => element("span", {}, link(list.url, list.name), tags(list));
export const groupLink = (group) => (group.url ? link(group.url, group.name) : group.name);
export const comparePath = (a, b) => `compare/${stateText({ a, b })}`;
