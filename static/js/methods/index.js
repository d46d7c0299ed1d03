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

/** @type {(method: Method) => Method} */
let resampled;

/**
 * Fetches a method's file, which has to be here before a run of that method is shown.
 * @param {string} name
 * @param {boolean} [resample]
 */
export async function fetchMethod(name, resample) {
  loaded[name] ??= (await fetchModule(`playground/methods/${name}.js`)).method;
  if (resample) resampled ??= (await fetchModule("playground/methods/resampled.js")).resampled;
}

/** Points that could not be trained on may be shown before their method has come. @param {Run} run */
export function methodOf({ options }) {
  const method = loaded[options.algorithm] ?? discrete;
  return options.resample ? resampled(method) : method;
}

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
  const criterion = methodOf(run).criterion(run.options, run);
  return criterion === "error" && run.options.depth > 1 ? "greedy" : criterion;
}
