/** A scale lays one feature along an axis: a span for its numbers, and a lane for each category and for missing values. */
import { goesLeft } from "playground/model/learners.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Cell, Range, Test } from "playground/model/types.js" */

/**
 * @typedef {object} Scale
 * @property {number | null} feature Null for an axis that shows no feature, such as the score.
 * @property {Range} range The whole axis.
 * @property {Range | null} span The part of it that is for numbers.
 * @property {{cell: Cell, at: number, from: number, to: number}[]} lanes
 * @property {(cell: Cell) => number} at Where a cell lies.
 */

/** The room around a feature's numbers, and the width of the missing values' lane, as shares of the numbers' extent. */
const PADDING = 0.06;
const MISSING_LANE = 0.18;

/** @type {(range: Range, feature?: number | null) => Scale} */
export const numberScale = (range, feature = null) => ({
  feature,
  range,
  span: range,
  lanes: [],
  at: Number,
});

/** @type {(run: Run, feature: number) => Range} */
function spanOf({ bounds, points, testPoints }, feature) {
  const given = feature ? bounds?.y : bounds?.x;
  if (given) return given;
  let [low, high] = [Infinity, -Infinity];
  /** Up to a few of the values. */
  const some = new Set();
  for (const { [feature]: cell } of [...points, ...testPoints]) {
    if (typeof cell !== "number") continue;
    [low, high] = [Math.min(low, cell), Math.max(high, cell)];
    if (some.size < 10) some.add(cell);
  }
  if (low > high) return [0, 1];
  // A few values, such as 0 and 1, each need room for a heap of points.
  const share = Math.max(PADDING, 0.5 / Math.max(some.size - 1, 1));
  const pad = share * high - share * low || Math.max(PADDING * Math.abs(low), 0.5);
  return [Math.max(low - pad, -Number.MAX_VALUE), Math.min(high + pad, Number.MAX_VALUE)];
}

/** @type {(run: Run, feature: number) => Scale} */
function make(run, feature) {
  const { categories, missing } = run.columns[feature];
  if (categories) {
    // The test set may hold categories that training never met.
    const known = new Set([...categories, ...run.testPoints.map((point) => point[feature])]);
    known.delete(null);
    const cells = missing ? [...known, null] : [...known];
    const places = new Map(cells.map((cell, at) => [cell, at]));
    const lanes = cells.map((cell, at) => ({ cell, at, from: at - 0.5, to: at + 0.5 }));
    return {
      feature,
      range: [-0.5, cells.length - 0.5],
      span: null,
      lanes,
      at: (cell) => places.get(cell) ?? 0,
    };
  }
  const span = spanOf(run, feature);
  if (!missing) return numberScale(span, feature);
  const [low, from] = span;
  const to = Math.min(from + (MISSING_LANE * from - MISSING_LANE * low), Number.MAX_VALUE);
  const lane = { cell: null, at: from / 2 + to / 2, from, to };
  return { feature, range: [low, to], span, lanes: [lane], at: (cell) => Number(cell ?? lane.at) };
}

/** @type {WeakMap<Run, Scale[]>} */
const made = new WeakMap();

/** @type {(run: Run, feature: number) => Scale} */
export function scaleOf(run, feature) {
  const scales = made.get(run) ?? [];
  made.set(run, scales);
  scales[feature] ??= make(run, feature);
  return scales[feature];
}

/**
 * The axis in stretches, in order, none of which these tests divide. Each has a cell that stands for it.
 * @param {Scale} scale
 * @param {Test[]} tests On the scale's feature.
 * @returns {{cell: Cell, from: number, to: number}[]}
 */
export function stretchesOf({ span, lanes }, tests) {
  if (!span) return lanes;
  const [low, high] = span;
  const inside = tests
    .map(({ threshold }) => Number(threshold))
    .filter((value) => low < value && value < high);
  const ends = [...new Set(inside)].sort((a, b) => a - b).concat(high);
  return [...ends.map((to, i) => ({ cell: to, from: i ? ends[i - 1] : low, to })), ...lanes];
}

/**
 * The parts of the axis that a test sends to one side, in order.
 * @param {Scale} scale
 * @param {Test} test
 */
export function sidesOf(scale, test) {
  /** @type {{left: boolean, from: number, to: number}[]} */
  const sides = [];
  for (const { cell, from, to } of stretchesOf(scale, [test])) {
    const [left, last] = [goesLeft(test, cell), sides.at(-1)];
    if (last?.left === left) last.to = to;
    else sides.push({ left, from, to });
  }
  return sides;
}
