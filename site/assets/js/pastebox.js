// The box that takes pasted codes and names into a selection, and the report below it.
import { loadCodes } from "./codes.js";
import { downloadMatches } from "./csv.js";
import { entriesIn } from "./entries.js";
import { loadSearch } from "./finder.js";
import { button, element, field, fill, statusLine, table } from "./page.js";
import { matchesOf, report } from "./report.js";
import { folded } from "./search.js";
import { keptInTab } from "./state.js";

/** `changed` hears of every change that this makes to the selection. */
export function pasteBox(catalogue, selection, changed) {
  const groupsByName = Map.groupBy(catalogue.groups, ({ name }) => folded(name));
  const [status, lines] = [statusLine(), element("div")];
  const draft = keptInTab("pasted", "");
  const box = element("textarea", {
    rows: 5,
    placeholder: "en, deu, zho_Hans, Farsi, stan1290 …",
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => draft.set(box.value),
  });
  box.value = draft.get();
  const matchesButton = button("Matches CSV", () => downloadMatches(catalogue, matchesOf(selection.ownRows, notes)));
  // The tables that only pasted rows need.
  let [search, codes, notes] = [];

  async function load() {
    [search, codes, notes] = await Promise.all([loadSearch(), loadCodes(), table("data/code-notes.json")]);
  }

  /** Of several groups with one name, the largest. */
  const groupCalled = (text) =>
    groupsByName.get(folded(text))?.toSorted((a, b) => b.members.length - a.members.length)[0];

  function resolved({ label, code, taken }) {
    const meaning = codes.meaning(code);
    const group = !meaning?.list && !meaning?.isCode && label === code && groupCalled(code);
    return group ? { label, code, group } : { label, code, meaning, list: catalogue.byId.get(taken) ?? meaning?.list };
  }

  async function addPasted() {
    await load();
    const isKnown = (text) => Boolean(codes.meaning(text) ?? groupCalled(text));
    const more = entriesIn(box.value, codes, isKnown, notes).map(resolved);
    const members = more.flatMap(({ group }) => group?.members.filter(({ leftOut }) => !leftOut) ?? []);
    status.textContent = selection.add(members, more);
    if (status.textContent) return;
    box.value = "";
    draft.set("");
    changed();
  }

  function take(entry, list) {
    const focused = document.activeElement.name;
    entry.list = list;
    changed();
    if (focused) lines.querySelector(`[name="${focused}"]:checked`)?.focus();
  }

  function drop(entry) {
    selection.drop(entry);
    changed();
  }

  return {
    parts: [
      element("p", {}, field("Or paste codes, tags or names, or two columns headed label and code", box)),
      element("p", {}, button("Add these", addPasted)),
      status,
      lines,
    ],
    matchesButton,

    async entriesOf(rows) {
      if (rows.length) await load();
      return rows.map(resolved);
    },

    showReport(chosen) {
      const { entries } = selection;
      const made = entries.length ? report(entries, { catalogue, search, notes, chosen, take, drop }) : {};
      status.textContent = made.headline ?? "";
      fill(lines, made.lines);
      matchesButton.hidden = !selection.ownRows.length;
    },
  };
}
