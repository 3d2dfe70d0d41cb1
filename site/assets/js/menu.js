// An open group of the menu closes on Escape, and when the pointer or the focus goes elsewhere.

const opened = () => document.querySelector(".top nav details[open]");

for (const type of ["pointerdown", "focusin"]) {
  document.addEventListener(type, ({ target }) => {
    if (opened() && !opened().contains(target)) opened().open = false;
  });
}

document.addEventListener("keydown", ({ key }) => {
  const group = opened();
  if (key !== "Escape" || !group) return;
  group.open = false;
  group.querySelector("summary").focus();
});
