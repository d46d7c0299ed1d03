/**
 * Moves markers that would hide each other apart, in pixels. A marker stays nearer its own value than any other's,
 * on both axes, and never crosses a wall: a cut, the line F = 0 or the plot's edge.
 */

/** The share of the way to the next value that a marker may go. */
const SHARE = 0.38;
/** Markers squeezed to less than this share of their size cannot be counted by eye. */
const COUNTABLE = 0.5;
/** Places that differ by less than a pixel divided by this are one. */
const GRAIN = 16;

/**
 * @typedef {object} Room What one axis allows.
 * @property {number} most How far a marker may move.
 * @property {number[]} walls
 * @property {number} [line] A wall for all but the markers that lie on it.
 *
 * @typedef {object} Spread
 * @property {number[][]} places
 * @property {{x: number, y: number, count: number}[]} counts A number for each heap of coinciding points, at its top.
 * @property {number[]} levels The heights that markers have been moved from.
 */

/**
 * For each distinct value, the stretch in which its markers may lie.
 * @param {number[]} values Times GRAIN, and whole.
 * @param {Room} room
 */
function stretches(values, { most, walls, line }) {
  const distinct = Float64Array.from(new Set(values)).sort();
  /** @type {Map<number, number[]>} */
  const found = new Map();
  distinct.forEach((value, i) => {
    const gap = Math.min(value - (distinct[i - 1] ?? -Infinity), (distinct[i + 1] ?? Infinity) - value);
    const [at, reach] = [value / GRAIN, Math.min((SHARE * gap) / GRAIN, most)];
    let [low, high] = [at - reach, at + reach];
    for (const wall of line === undefined || Math.abs(line - at) < 1 / GRAIN ? walls : [...walls, line]) {
      // A value on a threshold goes left.
      if (wall > at - 1 / GRAIN) high = Math.min(high, Math.max(at, wall - 4));
      else low = Math.max(low, Math.min(at, wall + 4));
    }
    found.set(value, [low, high]);
  });
  return found;
}

/**
 * Lays things side by side, as nearly around `middle` as the stretch allows, and closer if they do not fit in it.
 * @param {number[]} sizes
 * @param {number} middle
 * @param {number[]} stretch For their centres.
 */
function lineUp(sizes, middle, [low, high]) {
  const offsets = [0];
  for (let i = 1; i < sizes.length; i++) offsets.push(offsets[i - 1] + (sizes[i - 1] + sizes[i]) / 2);
  const wanted = offsets[offsets.length - 1];
  const squeeze = wanted ? Math.min((high - low) / wanted, 1) : 1;
  const start = Math.max(Math.min(middle - (squeeze * wanted) / 2, high - squeeze * wanted), low);
  return { centres: offsets.map((offset) => start + squeeze * offset), squeeze };
}

/** Reorders a heap that is sorted by class, so that its middle marker's class is in the middle.
 * @type {(heap: number[], classes: number[]) => void} */
function fromTheMiddle(heap, classes) {
  const most = classes[heap[heap.length >> 1]];
  const inTurn = heap.toSorted((a, b) => Number(classes[a] !== most) - Number(classes[b] !== most));
  for (const [n, i] of inTurn.entries()) heap[((heap.length - 1) >> 1) + (n % 2 ? (n + 1) / 2 : -n / 2)] = i;
}

/**
 * @param {number[][]} exact
 * @param {number[]} classes Markers of a class stay together.
 * @param {ArrayLike<number>} sizes Their widths.
 * @param {number} usual The width of a marker of average weight.
 * @param {Room[]} rooms Across, and down.
 * @returns {Spread}
 */
export function spread(exact, classes, sizes, usual, rooms) {
  const [xs, ys] = [0, 1].map((axis) => exact.map((place) => Math.round(place[axis] * GRAIN)));
  const [across, down] = [stretches(xs, rooms[0]), stretches(ys, rooms[1])];
  const stretchOf = (/** @type {number} */ i) => across.get(xs[i]) ?? [];
  const hasRoom = (/** @type {number} */ i) => stretchOf(i)[1] - stretchOf(i)[0] >= usual;
  // Values with room between them each make a block. Crowded ones keep their places across, and share a column.
  /** @type {Map<number, number[]>} */
  const heaps = new Map();
  for (let i = 0; i < exact.length; i++) {
    const key = 1e6 * ys[i] + (hasRoom(i) ? xs[i] : -1 - Math.floor(exact[i][0] / usual));
    if (!heaps.get(key)?.push(i)) heaps.set(key, [i]);
  }
  const [places, counts, levels] = [[...exact], /** @type {Spread["counts"]} */ ([]), new Set()];
  for (const heap of heaps.values()) {
    if (heap.length === 1) continue;
    const [first] = heap.sort((a, b) => classes[a] - classes[b]);
    const [[x, y], [low, high]] = [exact[first], stretchOf(first)];
    // A column's rarer class lies at both its ends, so that height within it hints at no score.
    if (!hasRoom(first)) fromTheMiddle(heap, classes);
    const mean = heap.reduce((sum, i) => sum + sizes[i], 0) / heap.length;
    const most = hasRoom(first) ? Math.floor((high - low) / mean) + 1 : 1;
    const abreast = Math.ceil(heap.length / Math.ceil(heap.length / most));
    const rows = Array.from({ length: Math.ceil(heap.length / abreast) }, (_, n) =>
      heap.slice(n * abreast, (n + 1) * abreast),
    );
    const heights = rows.map((row) => Math.max(...row.map((i) => sizes[i])));
    const { centres, squeeze } = lineUp(heights, y, down.get(ys[first]) ?? []);
    rows.forEach((row, n) => {
      const widths = row.map((i) => sizes[i]);
      const lined = hasRoom(first) ? lineUp(widths, x, [low, high]).centres : [exact[row[0]][0]];
      for (const [at, i] of row.entries()) places[i] = [lined[at], centres[n]];
    });
    if (centres[centres.length - 1] - centres[0] > 2 * usual) levels.add(ys[first] / GRAIN);
    if (squeeze < COUNTABLE && heap.every((i) => xs[i] === xs[first]))
      counts.push({ x, y: centres[0] - heights[0] / 2, count: heap.length });
  }
  return { places, counts, levels: [...levels] };
}
