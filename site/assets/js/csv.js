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

/** `rows` are { label, list, at }, where `at` is the list's row in the matrices. A row without a list is blank. */
export function downloadSquare(catalogue, rows, matrices, measure) {
  const value = (a, b) => (a.list && b.list ? fourDecimals(matrices[measure][a.at * matrices.size + b.at]) : "");
  const header = ["id", ...rows.map(({ label }) => cell(label))].join(",");
  const line = (row) => `${cell(rows[row].label)},${rows.map((other) => value(rows[row], other)).join(",")}\n`;
  return save(`selection_${measure}`, catalogue, header, rows.length, line);
}

const PAIR_COLUMNS = "id_1,iso_1,glottocode_1,id_2,iso_2,glottocode_2,ldn,ldnd,shared_items,km";

function pairCells(catalogue, { ldn, ldnd, shared, size }, a, b) {
  const at = a.at * size + b.at;
  const items = a.list === b.list ? a.list.items : shared[at];
  return `${fourDecimals(ldn[at])},${fourDecimals(ldnd[at])},${items},${km(a.list, b.list, catalogue)}`;
}

function savePairs(catalogue, header, rows, line) {
  const linesFrom = (a) =>
    rows
      .slice(a + 1)
      .map((_, step) => `${line(a, a + 1 + step)}\n`)
      .join("");
  return save("selection_pairs", catalogue, header, rows.length, linesFrom);
}

export function downloadPairs(catalogue, rows, matrices) {
  const names = rows.map(({ label, list }) => [label, list.iso, list.glottocode].map(cell).join(","));
  const line = (a, b) => `${names[a]},${names[b]},${pairCells(catalogue, matrices, rows[a], rows[b])}`;
  return savePairs(catalogue, PAIR_COLUMNS, rows, line);
}

/** As `distances --languages --pairs` writes them. `uncertainty` gives a pair's range and interval. */
export function downloadLabelledPairs(catalogue, rows, matrices, uncertainty) {
  const names = rows.map(({ list }) => (list ? [list.id, list.iso, list.glottocode].map(cell).join(",") : ",,"));
  const numbers = (a, b) => {
    if (!a.list || !b.list) return ",,,,,,,,";
    const sameFamily = a.list.family.isFamily && b.list.family.isFamily ? a.list.family === b.list.family : "";
    return [pairCells(catalogue, matrices, a, b), ...uncertainty(a.list, b.list).map(fourDecimals), sameFamily];
  };
  const line = (a, b) => [cell(rows[a].label), cell(rows[b].label), names[a], names[b], numbers(rows[a], rows[b])];
  const header = `label_1,label_2,${PAIR_COLUMNS},ldnd_min,ldnd_max,ldnd_low,ldnd_high,same_family`;
  return savePairs(catalogue, header, rows, line);
}

export function downloadMatches(catalogue, rows) {
  const line = (row) => `${rows[row].map(cell).join(",")}\n`;
  return save("selection_matches", catalogue, "label,code,list,iso,matched_by,note", rows.length, line);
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
