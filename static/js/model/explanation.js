/**
 * A run as of one round, explained: the page's side of `run.explain()`. docs/mathematics.md defines each number.
 * A *score* here is a row of numbers: F alone with two classes or targets, else each class's vote total.
 */

import { goesLeft, lead, leafAt, splitsOf, TIE } from "playground/model/learners.js";
import { missesAfter } from "playground/model/values.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Cell, Learner, Point, Split } from "playground/model/types.js" */

const HARDEST_ROWS = 20;

/** @param {ArrayLike<number>} numbers */
export const sum = (numbers) => Array.from(numbers).reduce((total, each) => total + each, 0);

/** Sums over the rounds are kept between calls, so that playing only adds a round to them. */
class Explanation {
  /** Each node's expected score: the mean, under the starting weights, of the training points there.
   * @type {Map<Learner, Float64Array>} */
  #means = new Map();
  /** Up to `round`, each used feature's contribution to each training point, and their weighted size. */
  #shares = { round: 0, of: /** @type {Float64Array[]} */ ([]), sizes: /** @type {number[]} */ ([]) };
  /** Up to `round`, the sum of each training point's margins. */
  #margins = { round: 0, sums: new Float64Array() };

  /** @param {Run} run */
  constructor(run) {
    this.run = run;
    this.weights = run.result.initial_weights;
    this.width = run.classes.length <= 2 ? 1 : run.classes.length;
  }

  /** What the sum of so many learners is divided by. @param {number} round */
  #divisor(round) {
    return this.run.hasTargets && this.run.combine === "mean" ? round || 1 : 1;
  }

  /** The learners after round `from`, up to round `to`, each with its nodes' means worked out.
   * @type {(to: number, from?: number) => Learner[]} */
  #learners(to, from = 0) {
    const learners = this.run.rounds.slice(from, to).map(({ learner }) => learner);
    for (const learner of learners) {
      if (this.#means.has(learner)) continue;
      /** @type {Map<Learner, number>} */
      const reached = new Map();
      this.run.points.forEach((point, i) => {
        const leaf = leafAt(learner, point);
        reached.set(leaf, (reached.get(leaf) ?? 0) + this.weights[i]);
      });
      this.#expect(learner, reached);
    }
    return learners;
  }

  /**
   * Notes the mean of a node and of all below it, and returns the node's weight.
   * @param {Learner} node
   * @param {Map<Learner, number>} reached Each leaf's weight.
   * @returns {number}
   */
  #expect(node, reached) {
    if (!("feature" in node)) {
      const mean = new Float64Array(this.width);
      mean[this.run.indexOf(node.label) % this.width] = node.score;
      this.#means.set(node, mean);
      return reached.get(node) ?? 0;
    }
    const [left, right] = [this.#expect(node.left, reached), this.#expect(node.right, reached)];
    const [share, high] = [left + right ? right / (left + right) : 0.5, this.#meanOf(node.right)];
    this.#means.set(
      node,
      this.#meanOf(node.left).map((low, k) => low + (high[k] - low) * share),
    );
    return left + right;
  }

  /** @param {Learner} node */
  #meanOf(node) {
    return /** @type {Float64Array} */ (this.#means.get(node));
  }

  /**
   * Adds to a score, which begins at `start`, the change that a split makes to a cell's expected score.
   * @type {(split: Split, cell: Cell, scores: Float64Array, start?: number) => Learner} It returns the cell's side.
   */
  #follow(split, cell, scores, start = 0) {
    const side = goesLeft(split, cell) ? split.left : split.right;
    const [before, after] = [this.#meanOf(split), this.#meanOf(side)];
    for (let k = 0; k < this.width; k++) scores[start + k] += after[k] - before[k];
    return side;
  }

  /** The mean score of the training points. @param {number} round */
  base(round) {
    const means = this.#learners(round).map((learner) => this.#meanOf(learner));
    return new Float64Array(this.width).map(
      (_, k) => this.run.start + sum(means.map((mean) => mean[k])) / this.#divisor(round),
    );
  }

  /** A score for each feature. With the base they sum to the point's. @type {(round: number, point: Point) => Float64Array[]} */
  contributions(round, point) {
    const shares = this.run.columns.map(() => new Float64Array(this.width));
    for (let node of this.#learners(round)) {
      while ("feature" in node) node = this.#follow(node, point[node.feature], shares[node.feature]);
    }
    return shares.map((share) => share.map((part) => part / this.#divisor(round)));
  }

  /** Each feature's share of how far the features move the training points' scores. @param {number} round */
  importances(round) {
    const { run, width } = this;
    if (round < this.#shares.round) this.#shares = { round: 0, of: [], sizes: [] };
    const { of, sizes } = this.#shares;
    const learners = this.#learners(round, this.#shares.round);
    const touched = new Set(learners.flatMap(splitsOf).map(({ feature }) => feature));
    for (const feature of touched) of[feature] ??= new Float64Array(run.points.length * width);
    for (const learner of learners) {
      run.points.forEach((point, i) => {
        let node = learner;
        while ("feature" in node) node = this.#follow(node, point[node.feature], of[node.feature], i * width);
      });
    }
    for (const feature of touched) {
      sizes[feature] = of[feature].reduce(
        (size, share, at) => size + Math.abs(share) * this.weights[Math.floor(at / width)],
        0,
      );
    }
    this.#shares.round = round;
    const all = run.columns.map((_, feature) => sizes[feature] ?? 0);
    const whole = sum(all) || 1;
    return all.map((size) => size / whole);
  }

  /** The splits on a feature up to a round. @type {(round: number, feature: number) => Split[]} */
  splitsOn(round, feature) {
    return this.#learners(round)
      .flatMap(splitsOf)
      .filter((split) => split.feature === feature);
  }

  /** Whether every learner up to a round is a stump, so that each feature has a step curve. @param {number} round */
  hasCurves(round) {
    return this.run.rounds.slice(0, round).every(({ learner }) => splitsOf(learner).length <= 1);
  }

  /** A feature's step curve at some of its values. @type {(round: number, feature: number, cells: Cell[]) => Float64Array[]} */
  curve(round, feature, cells) {
    const stumps = this.splitsOn(round, feature);
    return cells.map((cell) => {
      const score = new Float64Array(this.width);
      for (const stump of stumps) this.#follow(stump, cell, score);
      return score.map((part) => part / this.#divisor(round));
    });
  }

  /** The training points, from 0, of the lowest mean margin over the rounds or, with targets, the largest mean miss; the hardest first.
   * @param {number} round */
  hardest(round) {
    const { run } = this;
    if (round < this.#margins.round || !this.#margins.round)
      this.#margins = { round: 0, sums: new Float64Array(run.points.length) };
    const { sums } = this.#margins;
    /** @param {number} after */
    const marginsAfter = (after) =>
      run.hasTargets ? missesAfter(run, after).map(Math.abs) : run.margins(after);
    while (this.#margins.round < round) {
      marginsAfter(++this.#margins.round).forEach((margin, i) => {
        sums[i] += margin;
      });
    }
    // Rounded, so that points that tie keep their order.
    const means = sums.map((total) =>
      run.hasTargets ? total / round : Math.round((total / round) * 1e12) / 1e12,
    );
    const rows = [...means.keys()].filter((row) => round && this.weights[row]);
    const margins = run.hasTargets ? missesAfter(run, round) : run.margins(round);
    return rows
      .sort((a, b) => (run.hasTargets ? -1 : 1) * (means[a] - means[b]))
      .slice(0, HARDEST_ROWS)
      .map((row) => ({ row, mean: means[row], margin: margins[row] }));
  }

  /** The ROC curve of the later of two classes, or of each of more against the rest, where the set has both sides.
   * @type {(round: number, set: "train" | "test") => Roc[]} */
  roc(round, set) {
    const { run } = this;
    const [points, truth] = set === "train" ? [run.points, run.truth] : [run.testPoints, run.testTruth];
    const weights = set === "train" ? this.weights : truth.map(() => 1);
    const [totals, classes] = [run.totals(round, points), run.classes.length];
    const most = truth.reduce(
      (top, _, i) => Math.max(top, sum(totals.subarray(i * classes, (i + 1) * classes))),
      0,
    );
    return [...run.classes.keys()].slice(classes === 2 ? 1 : 0).flatMap((k) => {
      const leads = truth.map((_, i) => lead(totals, i * classes, classes, k));
      return rocOf(k, leads, truth, weights, TIE * most) ?? [];
    });
  }
}

/** @typedef {{k: number, area: number, falseRates: number[], trueRates: number[]}} Roc Class `k` against the others. */

/**
 * @param {number} k
 * @param {number[]} leads
 * @param {number[]} truth
 * @param {number[]} weights
 * @param {number} tie Leads this close pass the threshold together, which counts their pairs as half right.
 * @returns {Roc | undefined}
 */
function rocOf(k, leads, truth, weights, tie) {
  const order = [...leads.keys()].sort((a, b) => leads[b] - leads[a]);
  const [trues, falses] = [[0], [0]];
  let [own, others] = [0, 0];
  order.forEach((i, place) => {
    if (truth[i] === k) own += weights[i];
    else others += weights[i];
    if (leads[i] - leads[order[place + 1]] <= tie) return;
    trues.push(own);
    falses.push(others);
  });
  if (!own || !others) return;
  const [y, x] = [trues.map((each) => each / own), falses.map((each) => each / others)];
  const area = sum(x.slice(1).map((right, i) => ((right - x[i]) * (y[i] + y[i + 1])) / 2));
  return { k, area, falseRates: x, trueRates: y };
}

/** @type {WeakMap<Run, Explanation>} */
const made = new WeakMap();

/** @param {Run} run */
export function explanationOf(run) {
  const explanation = made.get(run) ?? new Explanation(run);
  made.set(run, explanation);
  return explanation;
}
