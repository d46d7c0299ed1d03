/** What the page asks of a method. Types only: the browser never loads this file. */
/** @import { Notation } from "playground/model/numbers.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Step } from "playground/state/store.js" */
/** @import { Learner, Options, Round } from "playground/model/types.js" */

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
 * @property {"train_error" | "test_error" | "train_loss" | "test_loss" | "oob_error" | "z_product" | "exp_loss" | "edge_bound" | "error" | "alpha"} key
 * @property {"solid" | "dash" | "dot"} dash
 * @property {string} [name] A string's key; by default `measure.<key>`.
 * @property {number} [scale] What the values are multiplied by.
 * @property {boolean} [bound] A bound is not drawn for a pinned run.
 *
 * @typedef {(run: Run, write: Notation) => {caption: string, measures: Measure[]}} Curves A chart over the rounds.
 * @typedef {Record<"errors" | "loss" | "votes", Curves>} Charts
 *
 * @typedef {object} Scene What the stage draws at one moment. Only `staged` sets the optional members.
 * @property {Run} run
 * @property {ArrayLike<number> | undefined} weights The markers' areas; undefined until they arrive.
 * @property {Learner | null} learner
 * @property {number[]} mistakes The learner's.
 * @property {number} round
 * @property {number} voted How many rounds have voted.
 * @property {number} ensemble How many rounds the regions add up; 0 when the learner is alone.
 * @property {number[]} ensembleMistakes
 * @property {"weight" | "count" | "residual" | ""} [area] What a marker's area stands for, if anything.
 * @property {number[]} [sizes] Those counts or residuals.
 * @property {number[]} [leftOut] The rows that the round did not draw.
 * @property {boolean} [ringless] Whether the learner names no classes of its own, and so makes no mistakes.
 * @property {boolean} [uncut] Whether the learner's cuts are left out.
 * @property {boolean} [onResiduals] Whether the points stand for their residuals, not their targets.
 * @property {boolean} [afterAdding] Whether the fit before this round shows beside the new one.
 *
 * @typedef {object} Sheet A round's table.
 * @property {[key: string, step: number, cells: ArrayLike<number>][]} columns Each with the step that fills it in.
 * @property {ArrayLike<number>} ranks Of too many points, those of the largest of these are listed.
 *
 * @typedef {object} Method
 * @property {(run: Run, write: Notation) => {sentence: string, formula: Formula}} start Round 0.
 * @property {Record<Step, Telling>} steps
 * @property {Charts} [curves] Unless they are AdaBoost's.
 * @property {(options: Options, run: Run) => string} criterion How splits are chosen: the end of a string's key.
 * @property {(scene: Scene, step: Step) => Scene} [staged] Where the stage differs from AdaBoost's.
 * @property {(run: Run, round: Round) => Sheet | undefined} [sheet] Where the table does; undefined until its parts arrive.
 * @property {{name: string, of: (run: Run, round: number, row: number, score: number) => number | undefined}} [story]
 *   What a point's story follows in place of its weight.
 * @property {boolean} comparesStumps Whether "Why this stump" applies.
 */

export {};
