/** The errors by which runs are compared. */

import { isSingleTree } from "playground/features/compare/names.js";
import { decimal, percent } from "playground/model/numbers.js";
import { missesAfter } from "playground/model/values.js";
import { state } from "playground/state/store.js";
import { curvesFigure } from "playground/ui/curves.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Series } from "playground/ui/curves.js" */

/** By run, on the training points and on the test points. @type {WeakMap<Run, number[][]>} */
const squaredErrors = new WeakMap();

/** The mean squared errors of a run whose own loss is another. @param {Run} run */
function squaredErrorsOf(run) {
  /** @type {(points: Run["points"], weights: number[]) => number[]} */
  const on = (points, weights) =>
    (points.length ? run.rounds : []).map(({ round }) =>
      missesAfter(run, round, points).reduce((sum, miss, i) => sum + weights[i] * miss ** 2, 0),
    );
  const even = () => run.testPoints.map(() => 1 / run.testPoints.length);
  const known = squaredErrors.get(run) ?? [
    on(run.points, run.result.initial_weights),
    on(run.testPoints, even()),
  ];
  squaredErrors.set(run, known);
  return known;
}

/** A run's error after each round, or none if it has no such points. With targets it is the mean squared error.
 * @type {(run: Run, onTests: boolean) => number[]} */
export function errorsOf(run, onTests) {
  if (run.options.loss === "absolute") return squaredErrorsOf(run)[Number(onTests)];
  const key = /** @type {const} */ (`${onTests ? "test" : "train"}_${run.hasTargets ? "loss" : "error"}`);
  return run.rounds.flatMap((round) => round[key] ?? []);
}

/** How a run's error is written. @param {Run} run */
export const formatOf = (run) => (run.hasTargets ? decimal : percent);

/** Whether every run on show can be measured on test points. */
export const allHaveTests = () => state.compared.every(({ run }) => !run || run.testPoints.length > 0);

const showsTests = () => state.pin_curves === "test" && allHaveTests();

/** What the chart shows, in words. */
export const chartTitle = () =>
  t(`compare.${showsTests() ? "test" : "training"}${state.run?.hasTargets ? "_squared" : ""}`);

/** One curve a run. A single tree has one error, which is drawn as a level for the others to beat. @returns {Series[]} */
export function comparedSeries() {
  const longest = Math.max(0, ...state.compared.map(({ run }) => run?.rounds.length ?? 0));
  return state.compared.flatMap(({ run, name, colour }) => {
    // A share of mistakes and a squared error cannot share an axis.
    if (!run || run.hasTargets !== state.run?.hasTargets) return [];
    const errors = errorsOf(run, showsTests());
    const isLevel = isSingleTree(run) && errors.length > 0;
    const values = isLevel ? Array(longest).fill(errors[0]) : errors;
    return { name, colour, values, dash: isLevel ? "dash" : "solid", format: formatOf(run) };
  });
}

/** @param {Series[]} series */
export const comparedFigure = (series) =>
  curvesFigure(series, { percent: !state.run?.hasTargets, log: state.log });
