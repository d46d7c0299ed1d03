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
/** Among up to this many points, each one's height is read off, so every level that any has left is reported. */
const FEW = 40;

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
  /** @type {(stretch?: number[]) => boolean} */
  const isWide = (stretch = [0, 0]) => stretch[1] - stretch[0] >= usual;
  // Markers move only along an axis that has room. Those that are crowded on the other share a column or a row.
  const shapes = xs.map((x, i) =>
    isWide(across.get(x)) ? (isWide(down.get(ys[i])) ? "block" : "row") : "column",
  );
  /** @type {Map<number, number[]>} */
  const heaps = new Map();
  shapes.forEach((shape, i) => {
    // Bands one marker wide are counted down from -1, apart from the places.
    const x = shape === "column" ? -1 - Math.floor(exact[i][0] / usual) : xs[i];
    const y = shape === "row" ? -1 - Math.floor(exact[i][1] / usual) : ys[i];
    if (!heaps.get(1e6 * y + x)?.push(i)) heaps.set(1e6 * y + x, [i]);
  });

  const [places, counts, levels] = [[...exact], /** @type {Spread["counts"]} */ ([]), new Set()];
  for (const heap of heaps.values()) {
    if (heap.length === 1) continue;
    const [first] = heap.sort((a, b) => classes[a] - classes[b]);
    const [[x, y], stretch] = [exact[first], across.get(xs[first]) ?? []];
    const [isColumn, isRow] = [shapes[first] === "column", shapes[first] === "row"];
    // A line's rarer class lies at both its ends, so that a place within it hints at no value.
    if (isColumn || isRow) fromTheMiddle(heap, classes);
    const mean = heap.reduce((sum, i) => sum + sizes[i], 0) / heap.length;
    const most = isColumn ? 1 : isRow ? heap.length : Math.floor((stretch[1] - stretch[0]) / mean) + 1;
    const rows = rowsOf(heap, most);
    const heights = rows.map((row) => Math.max(...row.map((i) => sizes[i])));
    const { centres, squeeze } = lineUp(heights, y, down.get(ys[first]) ?? []);
    let tightest = squeeze;
    rows.forEach((row, n) => {
      const widths = row.map((i) => sizes[i]);
      const line = lineUp(widths, x, stretch);
      tightest = Math.min(tightest, line.squeeze);
      for (const [at, i] of row.entries())
        places[i] = [isColumn ? exact[i][0] : line.centres[at], isRow ? exact[i][1] : centres[n]];
    });
    if (centres[centres.length - 1] - centres[0] > (exact.length > FEW ? 2 * usual : 0))
      levels.add(ys[first] / GRAIN);
    if (tightest < COUNTABLE && heap.every((i) => xs[i] === xs[first] && ys[i] === ys[first]))
      counts.push({ x, y: centres[0] - heights[0] / 2, count: heap.length });
  }
  return { places, counts, levels: [...levels] };
}

/** As few rows as hold a heap, of nearly one length. @type {(heap: number[], most: number) => number[][]} */
function rowsOf(heap, most) {
  const abreast = Math.ceil(heap.length / Math.ceil(heap.length / most));
  const count = Math.ceil(heap.length / abreast);
  return Array.from({ length: count }, (_, n) => heap.slice(n * abreast, (n + 1) * abreast));
}
