/** What the page asks of a method, and finding the file that answers: methods/NAME.js for `algorithm` NAME. */
import { method as discrete } from "playground/methods/discrete.js";
import { notation } from "playground/model/numbers.js";
import { boot } from "playground/state/boot.js";
import { state } from "playground/state/store.js";

/** @import { Notation } from "playground/model/numbers.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Step } from "playground/state/store.js" */
/** @import { Options, Round } from "playground/model/types.js" */

/**
 * @typedef {object} Facts What a step's sentence and formula are made from.
 * @property {Run} run
 * @property {Round} round
 * @property {ArrayLike<number> | undefined} weights Those on show; undefined until they arrive.
 * @property {number} point The selected one, counted from 1, or 0.
 * @property {string} reason See `reasonFor`.
 * @property {Notation} write
 *
 * @typedef {Element[][]} Formula Lines of MathML pieces. A line may wrap between its pieces.
 * @typedef {{title?: string, sentence: (facts: Facts) => (Node | string)[], formula: (facts: Facts) => Formula}} Telling
 *
 * @typedef {object} Measure A number that each round has, drawn as a curve.
 * @property {"train_error" | "test_error" | "z_product" | "exp_loss" | "edge_bound" | "error" | "alpha"} key
 * @property {"solid" | "dash" | "dot"} dash
 * @property {string} [name] A string's key; by default `measure.<key>`.
 * @property {number} [scale] What the values are multiplied by.
 * @property {boolean} [bound] A bound is not drawn for a pinned run.
 *
 * @typedef {(run: Run, write: Notation) => {caption: string, measures: Measure[]}} Curves A chart over the rounds.
 *
 * @typedef {object} Method
 * @property {(run: Run, write: Notation) => {sentence: string, formula: Formula}} start Round 0.
 * @property {Record<Step, Telling>} steps
 * @property {Record<"errors" | "loss" | "votes", Curves>} curves
 * @property {(options: Options) => string} criterion How splits are chosen: the end of a string's key.
 * @property {boolean} comparesStumps Whether "Why this stump" applies.
 */

/** @type {Record<string, Method>} */
const loaded = { discrete };

/** Fetches a method's file, which has to be here before a run of that method is shown. @param {string} [name] */
export async function loadMethod(name) {
  if (name) loaded[name] ??= (await import(`playground/methods/${name}.js`)).method;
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
