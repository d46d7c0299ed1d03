/** What the page asks of a method. Types only: the browser never loads this file. */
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

export {};
