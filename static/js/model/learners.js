/** Reading learners that the engine trained: which leaf a point reaches, and who wins a vote. */
/** @import { Cell, Leaf, Learner, Point, Split, Stump, Test } from "playground/model/types.js" */

/** Totals this close, relative to their sum, tie: the engine's rule. */
export const TIE = 1e-12;

/** @type {(test: Test, cell: Cell) => boolean} */
export function goesLeft({ threshold = 0, categories, missing }, cell) {
  if (cell === null) return missing === "left";
  return categories ? categories.includes(cell) : Number(cell) <= threshold;
}

/** Whether a test asks only if the value is missing. For a number, the engine's threshold is then the largest. @param {Test} test */
export const asksIfMissing = ({ threshold, categories }) =>
  threshold === Number.MAX_VALUE || categories?.length === 0;

/**
 * @param {Learner} learner
 * @param {Point} point
 * @returns {Leaf}
 */
export function leafAt(learner, point) {
  let node = learner;
  while ("feature" in node) node = goesLeft(node, point[node.feature]) ? node.left : node.right;
  return node;
}

/** From left to right. @type {(node: Learner) => Leaf[]} */
export const leavesOf = (node) =>
  "feature" in node ? [...leavesOf(node.left), ...leavesOf(node.right)] : [node];

/** The root first. @type {(node: Learner) => Split[]} */
export const splitsOf = (node) =>
  "feature" in node ? [node, ...splitsOf(node.left), ...splitsOf(node.right)] : [];

/**
 * @param {Stump} stump
 * @returns {Learner}
 */
export function learnerOf({ feature, threshold, categories, missing, left = 0, right = 0, label = 0 }) {
  if (feature == null) return { label, score: 1 };
  const sides = { left: { label: left, score: 1 }, right: { label: right, score: 1 } };
  return { feature, threshold, categories, missing, ...sides };
}

/** @typedef {{leaf: Leaf, low: number[], high: number[]}} Box A leaf and its extent on each of two features. */

/**
 * @param {Learner} node On one or two features that are numbers.
 * @returns {Box[]}
 */
export function boxesOf(node, low = [-Infinity, -Infinity], high = [Infinity, Infinity]) {
  if (!("feature" in node)) return [{ leaf: node, low, high }];
  const cut = Math.min(Math.max(Number(node.threshold), low[node.feature]), high[node.feature]);
  return [
    ...boxesOf(node.left, low, high.with(node.feature, cut)),
    ...boxesOf(node.right, low.with(node.feature, cut), high),
  ];
}

/**
 * The winning class. Of two that tie the later wins; of more, the earliest.
 * @param {Float64Array} totals A vote total for each class, from `start` on.
 * @param {number} start
 * @param {number} classes
 */
export function winner(totals, start, classes) {
  let sum = 0;
  let most = -Infinity;
  for (let k = 0; k < classes; k++) {
    sum += totals[start + k];
    most = Math.max(most, totals[start + k]);
  }
  const enough = most - TIE * sum;
  if (classes === 2) return totals[start + 1] >= enough ? 1 : 0;
  let k = 0;
  while (k < classes - 1 && totals[start + k] < enough) k++;
  return k;
}

/**
 * How far class `k` is ahead of its best rival; negative when it is behind.
 * @param {Float64Array} totals
 * @param {number} start
 * @param {number} classes
 * @param {number} k
 */
export function lead(totals, start, classes, k) {
  let rival = -Infinity;
  for (let other = 0; other < classes; other++) {
    if (other !== k) rival = Math.max(rival, totals[start + other]);
  }
  // A test point may be of a class that training never met, and that has no votes.
  return (k < 0 ? 0 : totals[start + k]) - rival;
}
