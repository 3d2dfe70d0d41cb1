// What every page has: search, figures that save, and maps that answer.
import { groupPath } from "./catalogue.js";
import { finder } from "./finder.js";
import { linkFigures } from "./marks.js";
import "./menu.js";
import { address } from "./page.js";
import { offerSaving } from "./save.js";
import { keepStateOnClick } from "./state.js";

addEventListener("click", keepStateOnClick);

const search = finder({
  label: "Search languages, codes, families and concepts",
  placeholder: "Search languages, families, concepts",
  accept: () => true,
  choose: ({ list, group, concept }) => {
    location.href = address(group ? groupPath(group) : (list ?? concept).url);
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
