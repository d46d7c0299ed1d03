/** The errors by which runs are compared. */
import { isSingleTree } from "playground/features/compare/names.js";
import { percent } from "playground/model/numbers.js";
import { state } from "playground/state/store.js";
import { curvesFigure } from "playground/ui/curves.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Series } from "playground/ui/curves.js" */

/** A run's error after each round, or none if it has no such points. @type {(run: Run, onTests: boolean) => number[]} */
export const errorsOf = ({ rounds }, onTests) =>
  rounds.flatMap((round) => (onTests ? round.test_error : round.train_error) ?? []);

/** Whether every run on show can be measured on test points. */
export const allHaveTests = () => state.compared.every(({ run }) => !run || run.testPoints.length > 0);

export const showsTests = () => state.pin_curves === "test" && allHaveTests();

/** One curve a run. A single tree has one error, which is drawn as a level for the others to beat. @returns {Series[]} */
export function comparedSeries() {
  const longest = Math.max(0, ...state.compared.map(({ run }) => run?.rounds.length ?? 0));
  return state.compared.flatMap(({ run, name, colour }) => {
    if (!run) return [];
    const errors = errorsOf(run, showsTests());
    const isLevel = isSingleTree(run) && errors.length > 0;
    const values = isLevel ? Array(longest).fill(errors[0]) : errors;
    return { name, colour, values, dash: isLevel ? "dash" : "solid", format: percent };
  });
}

/** @param {Series[]} series */
export const comparedFigure = (series) => curvesFigure(series, { percent: true, log: state.log });
