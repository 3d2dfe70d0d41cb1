// The switch between a family's trees, kept in the address and in the links that lead to its other page.
import { onState, remember, stateText } from "./page.js";

const buttons = [...document.querySelectorAll(".tree-switch input")];

export const chosenTree = () => buttons.find((button) => button.checked)?.value;

function announce() {
  const tree = chosenTree() === buttons[0].value ? "" : chosenTree();
  for (const link of document.querySelectorAll("a.keeps-tree")) link.hash = tree && stateText({ tree });
  dispatchEvent(new Event("treechange"));
}

for (const button of buttons) {
  button.addEventListener("change", () => {
    remember({ tree: button.value });
    announce();
  });
}

if (buttons.length) {
  onState((params) => {
    const named = buttons.find((button) => button.value === params.get("tree"));
    if (named) named.checked = true;
    announce();
  });
}
