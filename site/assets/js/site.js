// What every page has: search, figures that save, and maps that answer.
import { groupKey } from "./catalogue.js";
import { finder } from "./finder.js";
import { linkFigures } from "./marks.js";
import { address, stateText } from "./page.js";
import { offerSaving } from "./save.js";

const search = finder({
  label: "Search languages, codes and families",
  placeholder: "Search languages, codes, families",
  choose: ({ list, group }) => {
    location.href = address((list ?? group).url ?? `languages/${stateText({ group: groupKey(group) })}`);
  },
});
document.getElementById("search").append(search);
search.input.setAttribute("aria-keyshortcuts", "/");
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.matches("input, textarea, select")) return;
  event.preventDefault();
  search.input.focus();
});

for (const figure of document.querySelectorAll("figure[data-save]")) {
  offerSaving(figure, figure.dataset.save);
}
linkFigures();

document.querySelector("[data-distances]")?.addEventListener("click", async ({ target }) => {
  target.disabled = true;
  try {
    await (await import("./csv.js")).downloadDistancesFrom(Number(target.dataset.distances));
  } finally {
    target.disabled = false;
  }
});
