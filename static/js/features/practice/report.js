/** The checker's report, and the run that it lets the student see. */
import { call } from "playground/client/client.js";
import { noticeOf } from "playground/model/notices.js";
import { Run } from "playground/model/run.js";
import { state } from "playground/state/store.js";

/** @import { Entries } from "playground/features/practice/answers.js" */
/** @import { Narrowed, Request, Result, Stump } from "playground/model/types.js" */
/** @import { CheckResponse } from "playground/types.js" */

/**
 * @typedef {NonNullable<CheckResponse["cell"]>} Cell
 * @typedef {Narrowed<CheckResponse, {picks: (Stump & {round: number})[], answers: Entries[]}>} Report
 */

/** The rounds that the student has finished, and no others. */
class OwnRun extends Run {
  /** A stump on trial is for the round to come, so it meets the newest weights. @param {number} round */
  weights(round) {
    return super.weights(state.trial ? this.rounds.length : round);
  }
}

/** @param {Report} report */
async function runOf({ problem, finished, picks }) {
  const { points, labels, feature_names, options } = problem;
  const given = { ...options, points, labels, feature_names, picks: picks.slice(0, finished.length) };
  /** @type {Request} */
  const request = {
    ...Object.fromEntries(Object.entries(given).filter(([, value]) => value != null)),
    rounds: Math.max(finished.length, 1),
  };
  /** @type {Result} */
  const result = await call("train", { ...request, include: ["packed_weights"] });
  return new OwnRun(request, { ...result, rounds: result.rounds.slice(0, finished.length) });
}

/**
 * @param {object} request Of the check operation.
 * @param {Run} [known] The run so far, which is kept if the student is still in the same round.
 */
export async function check(request, known) {
  /** @type {Report} */
  const report = await call("practice/check", request);
  return { report, run: known?.rounds.length === report.finished.length ? known : await runOf(report) };
}

/** The answer code of a check request; empty if the checker cannot be reached. @param {object} request */
export async function codeOf(request) {
  try {
    return /** @type {Report} */ (await call("practice/check", request)).code;
  } catch (error) {
    // A fault of ours is thrown on.
    noticeOf(error);
    return "";
  }
}
