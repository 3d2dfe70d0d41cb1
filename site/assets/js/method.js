// The method, as the build computes it. This is the one piece of logic that exists twice: it takes every
// table from the build, and the tests hold it to the Python results.

const WORD_BITS = 32;
const RESAMPLINGS = 2000;
// For the word in hand, the positions of each segment as bits.
const positions = new Int32Array(0x10000);

/** A list's string from words.json, in which a character is a segment. */
export function unpack(packed) {
  const cells = packed.split("|").map((cell) => (cell ? cell.split(",") : []));
  // All words as small integers, which the inner loop reads fastest: length, item, synonyms, segments.
  const stream = [];
  let size = 0;
  cells.forEach((synonyms, item) => {
    if (synonyms.length) size++;
    for (const text of synonyms) {
      stream.push(text.length, item, synonyms.length);
      for (let at = 0; at < text.length; at++) stream.push(text.charCodeAt(at));
    }
  });
  return { cells, stream: new Uint16Array(stream), size };
}

/** Distances from one list to each of the others; NaN where there is none. */
export function distances(list, others) {
  const [same, different] = [0, 0].map(() => new Float64Array(others.length));
  list.cells.forEach((synonyms, item) => {
    for (const text of synonyms) {
      for (let at = 0; at < Math.min(text.length, WORD_BITS); at++) positions[text.charCodeAt(at)] |= 1 << at;
      for (let place = 0; place < others.length; place++) {
        addWord(text, item, synonyms.length, others[place].stream, same, different, place);
      }
      for (let at = 0; at < text.length; at++) positions[text.charCodeAt(at)] = 0;
    }
  });
  return others.map((other, place) => {
    const shared = list.cells.reduce((sum, cell, item) => sum + (cell.length && other.cells[item].length ? 1 : 0), 0);
    const pairings = list.size * other.size - shared;
    const [ldn, chance] = [same[place] / shared, different[place] / pairings || NaN];
    // The build keeps 32 bits, and rounds from there.
    return { ldnd: Math.fround(ldn / chance), ldn: Math.fround(ldn), chance: Math.fround(chance), shared, pairings };
  });
}

/** One word, whose bits are in `positions`, against all the words of a list. */
function addWord(text, item, synonyms, stream, same, different, place) {
  const length = text.length;
  const last = length - 1;
  let sameSum = 0;
  let differentSum = 0;
  for (let start = 0; start < stream.length; ) {
    const end = start + 3 + stream[start];
    let edits = length;
    let plus = -1;
    let minus = 0;
    for (let at = start + 3; at < end; at++) {
      const match = positions[stream[at]];
      const equal = ((((match & plus) + plus) | 0) ^ plus) | match | minus;
      const grows = minus | ~(equal | plus);
      const shrinks = equal & plus;
      edits += ((grows >> last) & 1) - ((shrinks >> last) & 1);
      const carried = (grows << 1) | 1;
      plus = (shrinks << 1) | ~(equal | carried);
      minus = carried & equal;
    }
    if (length > WORD_BITS) edits = align(text, String.fromCharCode(...stream.subarray(start + 3, end))).edits;
    const ldn = edits / (Math.max(length, stream[start]) * stream[start + 2]);
    if (stream[start + 1] === item) sameSum += ldn;
    else differentSum += ldn;
    start = end;
  }
  same[place] += sameSum / synonyms;
  different[place] += differentSum / synonyms;
}

/** A cheapest alignment, with "" for a gap. */
export function align(a, b) {
  const cost = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  const substituted = (i, j) => cost[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++)
      cost[i][j] = Math.min(substituted(i, j), cost[i - 1][j] + 1, cost[i][j - 1] + 1);
  }
  const columns = [];
  for (let [i, j] = [a.length, b.length]; i || j; ) {
    if (i && j && cost[i][j] === substituted(i, j)) columns.unshift([a[--i], b[--j]]);
    else if (i && cost[i][j] === cost[i - 1][j] + 1) columns.unshift([a[--i], ""]);
    else columns.unshift(["", b[--j]]);
  }
  return { columns, edits: cost[a.length][b.length], longer: Math.max(a.length, b.length) };
}

/** A pair's distances, every item's alignments, and a 95% interval for LDND. */
export function comparison(a, b) {
  const [result] = distances(a, [b]);
  const items = a.cells.map((first, item) => {
    const pairs = first.flatMap((x) => b.cells[item].map((y) => align(x, y)));
    const ldn = pairs.reduce((sum, { edits, longer }) => sum + edits / longer, 0) / pairs.length;
    return { first, second: b.cells[item], pairs, ldn };
  });
  const shared = items.filter(({ pairs }) => pairs.length);
  let seed = 1;
  const draw = () => {
    seed = (seed * 48271) % 2147483647;
    return shared[Math.floor((seed / 2147483647) * shared.length)];
  };
  const means = Float64Array.from(
    { length: RESAMPLINGS },
    () => shared.reduce((sum) => sum + draw().ldn, 0) / shared.length,
  ).sort();
  return {
    ...result,
    items,
    interval: [0.025, 0.975].map((share) => means[Math.round(share * RESAMPLINGS)] / result.chance),
  };
}

/** As Python prints it: an exact half goes to the even digit, where toFixed would round up. */
export function fourDecimals(value) {
  if (Number.isNaN(value)) return "";
  const units = value * 10000;
  return ((units % 2 === 0.5 ? Math.floor(units) : Math.round(units)) / 10000).toFixed(4);
}

export function kilometres(a, b, radius) {
  if (!a || !b) return NaN;
  const [north, east, otherNorth, otherEast] = [...a, ...b].map((degrees) => (degrees * Math.PI) / 180);
  const across = Math.cos(north) * Math.cos(otherNorth) * Math.sin((east - otherEast) / 2) ** 2;
  return 2 * radius * Math.asin(Math.min(1, Math.sqrt(Math.sin((north - otherNorth) / 2) ** 2 + across)));
}
