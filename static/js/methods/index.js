/** Finding a run's method: methods/NAME.js for `algorithm` NAME. */
import { fetchModule } from "playground/client/files.js";
import { method as discrete } from "playground/methods/discrete.js";
import { notation } from "playground/model/numbers.js";
import { boot } from "playground/state/boot.js";
import { state } from "playground/state/store.js";

/** @import { Method } from "playground/methods/types.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Step } from "playground/state/store.js" */

/** @type {Record<string, Method>} */
const loaded = { discrete };

/** Fetches a method's file, which has to be here before a run of that method is shown. @param {string} [name] */
export async function fetchMethod(name) {
  if (name) loaded[name] ??= (await fetchModule(`playground/methods/${name}.js`)).method;
}

/** @param {Run} run */
export const methodOf = (run) => loaded[run.options.algorithm];

/** The key of a step's name. @type {(run: Run, step: Step) => string} */
export const titleOf = (run, step) => methodOf(run).steps[step].title ?? `step.${step}`;

/** How a run's numbers are written under the reader's settings. @param {Run} run */
export const notationOf = ({ options: { algorithm, rounding } }, { convention, fractions } = state) =>
  notation({ rounding, halvesAlpha: boot.methods[algorithm].has_alpha, convention, fractions });

/**
 * How a round's learner came to be chosen: the end of a string's key.
 * @param {Run} run
 * @param {number} round
 */
export function reasonFor(run, round) {
  if (run.request.picks?.some((pick) => pick.round === round)) return "picked";
  if (run.request.candidates) return "listed";
  const criterion = methodOf(run).criterion(run.options);
  return criterion === "error" && run.options.depth > 1 ? "greedy" : criterion;
}
