/** A student's own choice of stump: what there is to choose from, and making the choice. */
import { winner } from "playground/model/learners.js";
import { change } from "playground/state/edits.js";
import { state } from "playground/state/store.js";
import { goTo } from "playground/state/timeline.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Curve, Label, Round, Stump } from "playground/model/types.js" */
/** @typedef {Stump & {error: number}} Candidate */

/**
 * The heaviest class on each side of each of a curve's thresholds, on the weights that the round began with.
 * @param {Run} run
 * @param {Curve} curve
 * @param {ArrayLike<number>} weights
 * @returns {{left: Label, right: Label}[]}
 */
function heaviestSides({ points, truth, classes }, { feature, thresholds, missing }, weights) {
  const count = classes.length;
  const values = points.map((point) => Number(point[feature] ?? (missing === "left" ? -Infinity : Infinity)));
  const rows = points.map((_, row) => row).sort((a, b) => values[b] - values[a] || 0);
  // The left side's totals, then the right's.
  const totals = new Float64Array(2 * count);
  for (const row of rows) totals[count + truth[row]] += weights[row];
  return thresholds.map((threshold) => {
    for (let row = rows.at(-1); row !== undefined && values[row] <= threshold; row = rows.at(-1)) {
      totals[truth[row]] += weights[row];
      totals[count + truth[row]] -= weights[row];
      rows.pop();
    }
    return { left: classes[winner(totals, 0, count)], right: classes[winner(totals, count, count)] };
  });
}

/**
 * @param {Run} run
 * @param {Curve} curve
 * @param {ArrayLike<number>} weights
 * @returns {Candidate[]}
 */
export function candidatesOn(run, curve, weights) {
  const { feature, missing, left, right, thresholds, errors } = curve;
  const sides =
    left === null || right === null
      ? heaviestSides(run, curve, weights)
      : thresholds.map(() => ({ left, right }));
  return thresholds.map((threshold, at) => ({
    feature,
    threshold,
    missing,
    ...sides[at],
    error: errors[at],
  }));
}

/**
 * Whether a candidate says of the training points what a round's own stump does.
 * @param {Round} round
 * @param {Candidate} candidate
 */
export function isChosen({ learner, threshold_range: range }, candidate) {
  const { feature, threshold = 0, categories, missing, left, label } = candidate;
  if (!("feature" in learner)) return label === learner.label;
  const near = range ? range[0] <= threshold && threshold < range[1] : threshold === learner.threshold;
  const alike = categories ? String(categories) === String(learner.categories) : near;
  return (
    alike &&
    missing === learner.missing &&
    feature === learner.feature &&
    "label" in learner.left &&
    left === learner.left.label
  );
}

/** @type {(a: Stump, b: Stump) => boolean} */
export const isSame = (a, b) =>
  a.threshold === b.threshold && JSON.stringify(asPick(a)) === JSON.stringify(asPick(b));

/** A stump without its error. @param {Stump} stump */
export const asPick = ({ feature, threshold, categories, missing, left, right, label }) =>
  feature == null ? { label } : { feature, threshold, categories, missing, left, right };

/**
 * Goes on from a round with the student's stump, or with the search's own. Later picks are dropped, as their weights change.
 * @param {number} round
 * @param {Stump | null} stump
 */
export function choose(round, stump) {
  const picks = (state.request.picks ?? []).filter((pick) => pick.round < round);
  if (stump) picks.push({ round, ...asPick(stump) });
  change({ picks: picks.length ? picks : undefined });
  goTo(round, "pick");
}

/**
 * Allows these stumps alone, as homework often prescribes; none allows all again.
 * @param {Stump[]} stumps
 */
export const allowOnly = (stumps) =>
  change({
    candidates: stumps.length ? stumps.map(asPick) : undefined,
    grid: undefined,
    criterion: undefined,
  });
