// The form for a visitor's list. Nothing that was typed into it is lost without a way back.
import { button, counted, element, field, fill, statusLine } from "./page.js";
import { cellsFromPaste } from "./pastedlist.js";
import { keptInTab } from "./state.js";

const AS_TYPED = { autocapitalize: "off", autocomplete: "off", autocorrect: "off", spellcheck: "false" };

/** `notation` is the control that says what the words are written in, and `edited` hears of every change. */
export function wordForm(items, tables, notation, edited) {
  const inputs = items.map(() => element("input", { ...AS_TYPED, enterkeyhint: "next", oninput: edited, onkeydown }));
  const readings = items.map(() => element("span"));
  const pasted = element("textarea", {
    ...AS_TYPED,
    rows: 3,
    placeholder: "water: ˈvaːtər\nfish: vɪs",
    oninput: takePaste,
  });
  const pasteStatus = statusLine();
  const [unread, setAside] = [keptInTab("unread", ""), keptInTab("set aside", [])];
  const undo = button("Bring back the earlier list", bringBack);
  let [lastText, lastPaste] = ["", []];

  const cells = () => inputs.map((input) => input.value.replaceAll("|", "ǀ"));
  const present = () => ({ cells: cells(), writtenIn: notation.value });

  function show(values) {
    for (const [item, input] of inputs.entries()) input.value = values[item] ?? "";
    undo.hidden = !setAside.get().length;
    edited();
  }

  /** Says whether there was a list to set aside. */
  function replace(values, writtenIn = notation.value) {
    const losesWords = cells().some((cell, item) => cell && cell !== values[item]);
    if (losesWords) setAside.set([...setAside.get(), present()]);
    notation.value = writtenIn;
    show(values);
    return losesWords;
  }

  function forgetPaste() {
    [pasted.value, lastText, lastPaste] = ["", "", []];
    unread.set("");
    fill(pasteStatus);
  }

  /** The list in the form goes to the end of the queue, so this loses nothing either. */
  function bringBack() {
    const last = setAside.get().at(-1);
    setAside.set([...(cells().some(Boolean) ? [present()] : []), ...setAside.get().slice(0, -1)]);
    forgetPaste();
    notation.value = last.writtenIn;
    show(last.cells);
    inputs[0].focus();
  }

  function onkeydown({ key, target, isComposing }) {
    if (key === "Enter" && !isComposing) inputs[inputs.indexOf(target) + 1]?.focus();
  }

  /** Only what changed in the box is taken, so that words typed or corrected in the form stay. */
  function merge(values) {
    const isMost = (some) => 2 * some.filter(Boolean).length >= items.length;
    const [before, now] = [lastPaste, cells()];
    const fresh = values.map((value, item) => (value === before[item] ? "" : value));
    lastPaste = values;
    // Another language must not inherit this one's words where it has none.
    if (isMost(fresh) && fresh.some((value, item) => value && now[item])) {
      return replace(values)
        ? ["This list replaced the one in the form. ", button("Undo", bringBack, { class: "link" })]
        : [];
    }
    const wasStruck = (item) => isMost(values) && !values[item] && now[item] === before[item];
    show(now.map((cell, item) => fresh[item] || (wasStruck(item) ? "" : cell)));
    return [`Took ${counted(values.filter(Boolean).length, "item")}. `];
  }

  function takePaste() {
    // Inserted text can raise an event for each of its lines.
    if (pasted.value === lastText) return;
    lastText = pasted.value;
    const { cells: values, inOrder, problem } = pasted.value.trim() ? cellsFromPaste(pasted.value, items, tables) : {};
    unread.set(values ? "" : pasted.value);
    if (!pasted.value.trim()) lastPaste = [];
    const offer =
      inOrder && button("They follow the order below", () => fill(pasteStatus, merge(inOrder)), { class: "link" });
    fill(pasteStatus, values && merge(values), problem, offer);
  }

  pasted.value = unread.get();
  takePaste();
  const rows = items.map(([, gloss], item) =>
    element("label", {}, element("span", {}, gloss), inputs[item], readings[item]),
  );
  return {
    parts: [
      field("Paste a list, or part of one: one item a line, in the order below or each after its gloss", pasted),
      pasteStatus,
      element("div", { class: "entry" }, rows),
    ],
    undo,
    readings,
    cells,
    show,
    replace(values, writtenIn) {
      forgetPaste();
      replace(values, writtenIn);
    },
  };
}
