// A view's state is kept after the # of its address, which browsers send to no server.

/** Empty where the address only names a place on the page. */
export const state = () => new URLSearchParams(location.hash.includes("=") ? location.hash.slice(1) : "");

/** Empty values are dropped; an array repeats its key. */
export function stateText(values, start = new URLSearchParams()) {
  for (const [key, value] of Object.entries(values)) {
    start.delete(key);
    for (const each of [value].flat()) if (each) start.append(key, each);
  }
  return `#${start}`;
}

export const remember = (values) => history.replaceState(history.state, "", stateText(values, state()));

/** Takes the first option where `value` is none of them. */
export function showChoice(select, value) {
  select.value = value;
  if (select.selectedIndex < 0) select.selectedIndex = 0;
}

/** Calls `show` now, and whenever the visitor opens another state of this page. */
export async function onState(show) {
  addEventListener("hashchange", () => document.getElementById(location.hash.slice(1)) || show(state()));
  await show(state());
  // After Back, the browser looks for the old position before a tool has drawn what stood there.
  const isBack = performance.getEntriesByType("navigation")[0]?.type === "back_forward";
  if (isBack && history.state?.scrollY) scrollTo({ top: history.state.scrollY, behavior: "instant" });
}

/** A link to a place on the page leaves the state in the address, and any other notes the position for Back. */
export function keepStateOnClick(event) {
  const href = event.target.closest("a[href]")?.getAttribute("href");
  if (!href) return;
  const place = href.startsWith("#") && document.getElementById(href.slice(1));
  if (!place) history.replaceState({ scrollY }, "");
  else if (state().size) {
    event.preventDefault();
    if (place.tabIndex < 0) place.tabIndex = -1;
    place.focus({ preventScroll: true });
    place.scrollIntoView();
  }
}

/** A value that lasts as long as the tab, for what must outlive the address. A browser may refuse to store. */
export function keptInTab(name, initial) {
  const key = `${location.pathname} ${name}`;
  let value = initial;
  try {
    value = JSON.parse(sessionStorage.getItem(key)) ?? initial;
  } catch {
    // It then lasts as long as the page.
  }
  return {
    get: () => value,
    set(next) {
      value = next;
      try {
        sessionStorage.setItem(key, JSON.stringify(next));
      } catch {
        // As above.
      }
    },
  };
}
