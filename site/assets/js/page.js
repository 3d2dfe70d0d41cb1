// Small things that every script needs.

export const root = new URL("../../", import.meta.url);

/** An element. Strings among the children become text, never markup. */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...children.flat().filter((child) => child !== false && child != null));
  return made;
}

/** A colour of the stylesheet as it looks now, for canvases and plots. */
export function colour(variable, className = "") {
  const probe = element("span", { class: className, style: `color: var(${variable})` });
  document.body.append(probe);
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value;
}

export const groupColours = () => Array.from({ length: 9 }, (_, number) => colour("--c", `c${number}`));

export const count = (number) => Math.round(number).toLocaleString("en");
