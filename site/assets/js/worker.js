// Runs method.js away from the page. A list is an index, or the visitor's own: items of synonyms of segments.
import { classify } from "./affiliation.js";
import { comparison, distances, unpack } from "./method.js";

const PAIRS_A_STEP = 1500;
const loading = fetch(new URL("../../data/words.json", import.meta.url)).then((response) => response.json());
loading.then(
  () => postMessage({ isReady: true }),
  () => postMessage({ isReady: false }),
);
const unpacked = new Map();
let latest;

function listOf(list, { lists, codes }) {
  if (typeof list === "number") return unpacked.get(list) ?? unpacked.set(list, unpack(lists[list])).get(list);
  const code = (segment) => (codes[segment] ??= String.fromCharCode(0x100 + Object.keys(codes).length));
  return unpack(list.map((synonyms) => synonyms.map((segments) => segments.map(code).join("")).join(",")).join("|"));
}

const tasks = {
  *compare({ a, b }, words) {
    const result = comparison(listOf(a, words), listOf(b, words));
    return {
      ...result,
      segments: Object.fromEntries(Object.entries(words.codes).map(([segment, code]) => [code, segment])),
    };
  },

  /** `known` is classifier.json. */
  *classify({ forms, known }) {
    yield 0;
    return classify(forms, known);
  },

  /** From one list to all. */
  *row({ list }, words) {
    const [own, all, found] = [listOf(list, words), words.lists.map((_, index) => index), []];
    for (let first = 0; first < all.length; first += PAIRS_A_STEP) {
      yield first / all.length;
      found.push(
        ...distances(
          own,
          all.slice(first, first + PAIRS_A_STEP).map((index) => listOf(index, words)),
        ),
      );
    }
    return found;
  },

  /** Square matrices, row after row. */
  *matrix({ lists }, words) {
    const all = lists.map((list) => listOf(list, words));
    const size = all.length;
    const matrices = {
      ldnd: new Float32Array(size * size),
      ldn: new Float32Array(size * size),
      shared: new Uint16Array(size * size),
    };
    for (let row = 1; row < size; row++) {
      yield (row / size) ** 2;
      distances(all[row], all.slice(0, row)).forEach((pair, column) => {
        for (const name in matrices)
          matrices[name][row * size + column] = matrices[name][column * size + row] = pair[name];
      });
    }
    return matrices;
  },

  /** For each list, the interval of its LDND to each earlier one. */
  *intervals({ lists }, words) {
    const [all, rows] = [lists.map((list) => listOf(list, words)), []];
    for (const [row, list] of all.entries()) {
      yield (row / all.length) ** 2;
      rows.push(all.slice(0, row).map((other) => comparison(other, list).interval));
    }
    return rows;
  },
};

self.onmessage = async ({ data: { id, task, ...input } }) => {
  latest = id;
  try {
    const steps = tasks[task](input, await loading);
    for (let paused = performance.now(); latest === id; ) {
      const { done, value } = steps.next();
      if (done) return postMessage({ id, result: value });
      if (performance.now() - paused < 80) continue;
      postMessage({ id, progress: value });
      await new Promise((resume) => setTimeout(resume)); // lets a newer request take over
      paused = performance.now();
    }
  } catch (error) {
    postMessage({ id, error: String(error) });
  }
};
