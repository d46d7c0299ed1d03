/** The API's types as the page uses them: it sends no nulls for fields, and a point is always a list. */

/** @import * as Api from "playground/types.js" */

/**
 * @template T
 * @typedef {{[Key in keyof T]: Exclude<T[Key], null>}} WithoutNulls
 */

/**
 * @template T, Changes
 * @typedef {Omit<T, keyof Changes> & Changes} Narrowed
 */

/**
 * @typedef {Api.Leaf["label"]} Label
 * @typedef {Api.Bounds} Bounds
 * @typedef {Bounds["x"]} Range
 * @typedef {Api.Leaf & Api.Value} Leaf A leaf of a model of targets has no `label`.
 * @typedef {Api.Feature} Feature
 * @typedef {number | string | null} Cell A number, a category, or a missing value.
 * @typedef {Cell[]} Point
 * @typedef {Pick<Api.Split, "feature" | "threshold" | "categories" | "missing">} Test What a split asks of a point.
 * @typedef {Pick<Api.Split, "start" | "combine"> & Test & {left: Learner, right: Learner}} Split
 * @typedef {Leaf | Split} Learner
 * @typedef {WithoutNulls<Api.Stump>} Stump
 * @typedef {WithoutNulls<Api.Rounding>} Rounding
 * @typedef {Api.ErrorCurve} Curve
 * @typedef {Api.CandidateErrors} CandidateErrors
 * @typedef {Api.WorksheetRow & Required<Pick<Api.WorksheetRow, "vote" | "correct">>} WorksheetRow
 * @typedef {Narrowed<Api.RoundRecord, {
 *   learner: Learner, error: number, train_error: number,
 *   worksheet?: Narrowed<Api.Worksheet, {rows: WorksheetRow[]}>,
 * }>} Round
 * @typedef {"packed_weights" | "counts" | "worksheet" | "candidate_errors" | "feature_errors" | "regions"} Part
 */

/**
 * @typedef {Narrowed<WithoutNulls<Omit<Api.TrainRequest, "include" | "include_rounds" | "include_features" | "include_features">>, {
 *   points?: Point[], test_points?: Point[], rounding?: Rounding,
 *   picks?: (Stump & {round: number})[], candidates?: Stump[],
 * }>} Request
 */

/**
 * A run's options, with every default filled in.
 * @typedef {Narrowed<Required<Api.TrainRequest>, {
 *   rounding: Rounding | null, algorithm: string, depth: number, stop_at_zero_error: boolean,
 * }>} Options
 */

/** @typedef {Narrowed<Api.TrainResponse, {bounds: Bounds | null, options: Options, rounds: Round[]}>} Result */

/**
 * `preview` has three characters a point: across, up and class, each counted from "0".
 * @typedef {Narrowed<Omit<Api.CatalogueEntry, "title">, {parameters: Request | null, options: Request, preview: string}>} Dataset
 */

/** @typedef {{data: Record<string, any>[], layout: Record<string, any>}} Figure */

export {};
