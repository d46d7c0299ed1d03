/** What a model of targets predicts: a sum, a mean or a weighted median of its trees. Tests hold this equal to the engine. */
import { leafAt, TIE } from "playground/model/learners.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Leaf, Learner, Point, Range } from "playground/model/types.js" */

/** A miss this small, as a share of the numbers that it lies between, is float64's rounding. */
const DUST = 1e-14;

/** The predictions at some points. It stays at the round last asked for, so that playing only adds a tree. */
class Fit {
  round = 0;
  /** The answers for that round and the one before. @type {Map<number, number[]>} */
  answers = new Map();

  /**
   * @param {Run} run
   * @param {Point[]} points
   */
  constructor(run, points) {
    this.run = run;
    this.points = points;
    this.sums = points.map(() => run.start);
    /** For a median, each point's leaves from the lowest value up. */
    this.leaves = points.map(() => /** @type {Leaf[]} */ ([]));
  }

  /** @param {number} round Not before `this.round`. */
  after(round) {
    const { run, points } = this;
    for (; this.round < round; this.round++) {
      const { learner } = run.rounds[this.round];
      points.forEach((point, i) => {
        const leaf = leafAt(learner, point);
        if (run.combine !== "median") this.sums[i] += leaf.score;
        else
          this.leaves[i].splice(
            this.leaves[i].findLastIndex(({ score }) => score <= leaf.score) + 1,
            0,
            leaf,
          );
      });
    }
    const divisor = run.combine === "mean" ? round || 1 : 1;
    const values =
      run.combine === "median"
        ? this.leaves.map((sorted) => medianOf(sorted, halfOfVotes(run, round)))
        : this.sums.map((sum) => sum / divisor);
    for (const old of this.answers.keys()) if (old < round - 1) this.answers.delete(old);
    this.answers.set(round, values);
    return values;
  }
}

/** The alpha that a weighted median has at or below it. @type {(run: Run, round: number) => number} */
export const halfOfVotes = (run, round) =>
  (0.5 - TIE) * run.rounds.slice(0, round).reduce((sum, { alpha }) => sum + (alpha ?? 0), 0);

/** @type {(sorted: Leaf[], half: number) => number} */
function medianOf(sorted, half) {
  let below = 0;
  for (const { score, alpha = 0 } of sorted) {
    below += alpha;
    if (below >= half) return score;
  }
  return 0;
}

/** @type {WeakMap<Run, WeakMap<Point[], Fit>>} */
const fits = new WeakMap();

/**
 * The ensemble's prediction at each point after a round.
 * @param {Run} run
 * @param {number} round
 */
export function valuesAfter(run, round, points = run.points) {
  const known = fits.get(run) ?? new WeakMap();
  fits.set(run, known);
  let fit = known.get(points);
  const answer = fit?.answers.get(round);
  if (answer) return answer;
  if (!fit || fit.round > round) fit = new Fit(run, points);
  known.set(points, fit);
  return /** @type {Fit} */ (fit).after(round);
}

/** @type {(learner: Learner, points: Point[]) => number[]} */
export const outputsOf = (learner, points) => points.map((point) => leafAt(learner, point).score);

/** The targets of the training points, or of the test points. @param {Run} run */
export const targetsOf = (run, points = run.points) =>
  /** @type {number[]} */ (points === run.points ? run.labels : run.testLabels);

/** @type {(target: number, value: number) => number} */
export const missOf = (target, value) =>
  Math.abs(target - value) <= DUST * Math.abs(target) ? 0 : target - value;

/** Each point's target less its prediction. @type {(run: Run, round: number, points?: Point[]) => number[]} */
export function missesAfter(run, round, points = run.points) {
  const targets = targetsOf(run, points);
  return valuesAfter(run, round, points).map((value, i) => missOf(targets[i], value));
}

/** The least and the greatest; of no numbers, infinities. @type {(...lists: number[][]) => Range} */
export function extentOf(...lists) {
  let [low, high] = [Infinity, -Infinity];
  for (const value of lists.flat()) [low, high] = [Math.min(low, value), Math.max(high, value)];
  return [low, high];
}

/** A tree with every leaf's score divided. @type {(node: Learner, divisor: number) => Learner} */
export const divided = (node, divisor) =>
  "feature" in node
    ? { ...node, left: divided(node.left, divisor), right: divided(node.right, divisor) }
    : { ...node, score: node.score / divisor };
