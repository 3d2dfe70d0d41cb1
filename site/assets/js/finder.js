// A search box with suggestions, by keyboard or pointer.
import { loadCatalogue, tags } from "./catalogue.js";
import { loadCodes } from "./codes.js";
import { groupSearcher } from "./groupsearch.js";
import { counted, element, fill, table } from "./page.js";
import { folded, PARTIAL, searcher } from "./search.js";

const PARTIAL_HITS = 20;
let loading;
let boxes = 0;

async function makeSearch() {
  const [catalogue, codes, names] = await Promise.all([loadCatalogue(), loadCodes(), table("data/search.json")]);
  return searcher(catalogue, codes, names.concepts, groupSearcher(catalogue, names.otherNames));
}

export const loadSearch = () => (loading ??= makeSearch());

/**
 * `choose` gets { list } or { group }, or { concept } where `accept` lets those through.
 * The tables load on first focus, so a page that is only read stays light.
 */
export function finder({ label, placeholder, choose, accept = ({ concept }) => !concept }) {
  const id = `finder-${boxes++}`;
  const results = element("ul", {
    class: "results",
    role: "listbox",
    id,
    "aria-label": "Suggestions",
    tabindex: -1,
    hidden: true,
  });
  const empty = element("div", { class: "results", role: "status", hidden: true });
  const input = element("input", {
    type: "search",
    role: "combobox",
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-controls": id,
    "aria-expanded": "false",
    "aria-autocomplete": "list",
    onfocus: () => {
      input.select();
      loadSearch();
    },
    oninput: () => (pending = suggest()),
    onkeydown,
    onblur: close,
  });
  let hits = [];
  let active = 0;
  let pending;
  let rest;

  async function suggest() {
    const search = await loadSearch();
    const all = search(input.value).filter(accept);
    hits = all.filter((hit, place) => hit.score > PARTIAL || place < PARTIAL_HITS);
    fill(results, hits.slice(0, PARTIAL_HITS).map(option));
    // A code can have hundreds of lists. Those out of sight wait until the typing pauses.
    clearTimeout(rest);
    rest = setTimeout(showRest, 120);
    const focused = document.activeElement === input;
    results.hidden = !focused || !hits.length;
    empty.hidden = !focused || hits.length > 0 || !input.value.trim();
    empty.textContent = `No name or code matches “${input.value.trim()}”.`;
    input.setAttribute("aria-expanded", !results.hidden);
    activate(0);
  }

  function showRest() {
    const shown = results.children.length;
    results.append(...hits.slice(shown).map((hit, place) => option(hit, shown + place)));
  }

  function option(hit, place) {
    // mousedown would take the focus, and close the list before the click.
    const attributes = { role: "option", id: `${id}-${place}`, onmousedown: (event) => event.preventDefault() };
    return element("li", { ...attributes, onclick: () => pick(hit) }, describe(hit));
  }

  function activate(place) {
    results.children[active]?.setAttribute("aria-selected", "false");
    active = (place + hits.length) % hits.length;
    results.children[active]?.setAttribute("aria-selected", "true");
    if (results.hidden) return;
    input.setAttribute("aria-activedescendant", `${id}-${active}`);
    if (place) results.children[active].scrollIntoView({ block: "nearest" });
    else results.scrollTop = 0;
  }

  function close() {
    results.hidden = empty.hidden = true;
    input.setAttribute("aria-expanded", "false");
    input.removeAttribute("aria-activedescendant");
  }

  function pick(hit) {
    close();
    choose(hit, input);
  }

  async function onkeydown(event) {
    if (!["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    event.preventDefault();
    await pending;
    showRest();
    if (event.key === "Escape") close();
    else if (results.hidden) await suggest();
    else if (event.key === "Enter") pick(hits[active]);
    else activate(active + (event.key === "ArrowDown" ? 1 : -1));
  }

  return Object.assign(element("div", { class: "finder" }, input, results, empty), { input });
}

function describe({ list, group, concept, how }) {
  if (concept) return [concept.name, element("small", {}, "Concept · its words in every language")];
  if (group) {
    const kind = group.parent ? `Subgroup of ${group.ancestry[0].name}` : group.isFamily ? "Family" : "Label";
    const details = [kind, counted(group.members.length, "list"), how].filter(Boolean);
    return [group.name, element("small", {}, details.join(" · "))];
  }
  const otherName = folded(list.glottologName) !== folded(list.name) && list.glottologName;
  const details = [how || list.iso, otherName, list.family.name].filter(Boolean);
  return [list.name, ...tags(list), element("small", {}, details.join(" · "))];
}
