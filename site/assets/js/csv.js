// The CSV files that the browser writes, in the form of the build's own.
import { loadCatalogue } from "./catalogue.js";
import { compute } from "./compute.js";
import { fourDecimals, kilometres } from "./method.js";
import { download } from "./page.js";

/** What a spreadsheet would run as a formula gets an apostrophe in front. */
function cell(text) {
  const safe = /^[=+\-@\t\r]/.test(text) ? `'${text}` : text;
  return /^#|[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function km(a, b, { settings }) {
  const value = kilometres(a.place, b.place, settings.earthRadius);
  return Number.isNaN(value) ? "" : value.toFixed(0);
}

/** Row by row, with pauses, so that a large file does not hold up the page. */
async function save(name, { settings }, header, rows, textOfRow) {
  const parts = [`${header}\n`];
  for (let row = 0, paused = performance.now(); row < rows; row++) {
    parts.push(new Blob([textOfRow(row)]));
    if (performance.now() - paused < 30) continue;
    await new Promise((resume) => setTimeout(resume));
    paused = performance.now();
  }
  download(`${name}_${settings.stamp}.csv`, new Blob(parts, { type: "text/csv" }));
}

export function downloadSquare(catalogue, labels, matrices, measure) {
  const size = labels.length;
  const values = (row) => Array.from(matrices[measure].subarray(row * size, (row + 1) * size), fourDecimals);
  const header = ["id", ...labels.map(cell)].join(",");
  return save(
    `selection_${measure}`,
    catalogue,
    header,
    size,
    (row) => `${cell(labels[row])},${values(row).join(",")}\n`,
  );
}

export function downloadPairs(catalogue, labels, { ldn, ldnd, shared }, lists) {
  const names = lists.map((list, row) => [labels[row], list.iso, list.glottocode].map(cell).join(","));
  const line = (a, b) => {
    const at = a * labels.length + b;
    const values = [fourDecimals(ldn[at]), fourDecimals(ldnd[at]), shared[at], km(lists[a], lists[b], catalogue)];
    return `${names[a]},${names[b]},${values.join(",")}\n`;
  };
  const linesFrom = (a) =>
    labels
      .slice(a + 1)
      .map((_, step) => line(a, a + 1 + step))
      .join("");
  const header = "id_1,iso_1,glottocode_1,id_2,iso_2,glottocode_2,ldn,ldnd,shared_items,km";
  return save("selection_pairs", catalogue, header, labels.length, linesFrom);
}

export async function downloadDistancesFrom(index) {
  const [catalogue, found] = await Promise.all([loadCatalogue(), compute("row", { list: index })]);
  const own = catalogue.lists[index];
  const key = (list) => (Number.isNaN(found[list.index].ldnd) ? Infinity : found[list.index].ldnd);
  const others = catalogue.lists.filter((list) => list !== own).sort((a, b) => key(a) - key(b) || a.index - b.index);
  const lines = others.map((list) => {
    const { ldn, ldnd, shared } = found[list.index];
    const labels = [list.id, list.iso, list.glottocode, list.family.isFamily ? list.family.name : ""].map(cell);
    return `${[...labels, fourDecimals(ldn), fourDecimals(ldnd), shared, km(own, list, catalogue), !list.leftOut].join(",")}\n`;
  });
  const header = "id,iso,glottocode,family,ldn,ldnd,shared_items,km,in_matrix";
  return save(`${own.url.split("/")[1]}_distances`, catalogue, header, 1, () => lines.join(""));
}
