/**
 * Keeps the run in step with the request: one request in flight, and the newest edit wins.
 * A run's heavy parts (weights, worksheets, candidates) are fetched as they are needed.
 */

import { isTemporary, noticeOf } from "playground/model/notices.js";
import { Run } from "playground/model/run.js";
import { algorithmOf, boot, datasetNamed, declaredFor, draws } from "playground/state/boot.js";
import { nextTry, tryNow } from "playground/state/outage.js";
import { state, update, watch } from "playground/state/store.js";
import { weightsRound } from "playground/state/timeline.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Part, Request, Result } from "playground/model/types.js" */

/** Up to this many points the formulas show fractions, which come with the worksheet. */
const FEW_POINTS = 30;
/** Up to this many points times rounds, a part is fetched for all rounds at once. */
const FEW_CELLS = 3000;
/** Edits this close together belong to one gesture; the other rounds' weights wait for its end. */
const SETTLE_MS = 150;

let training = false;
let openedPlainly = false;
let failures = 0;
let timer = 0;
/** Counts trainings, so that a wait for another try is dropped once one has been made. */
let tries = 0;

/** @typedef {(request: Request, include: Part[], rounds?: number[], features?: number[]) => Promise<Result>} Train */
/** @type {Train} */
export let train;

/** Shows a run that is not the last word, and leaves the moment alone for the one that is. @param {Run} run */
function showMeanwhile(run) {
  update({ run, trial: null, solo: 0, ...(state.follow && { round: run.rounds.length, step: "reweigh" }) });
}

/** Shows a trained run, as near to the moment's round and point as it allows. @param {Run} run */
function show(run) {
  showMeanwhile(run);
  if (run.request !== state.request) return;
  const last = run.rounds.length;
  if (state.round > last) update({ round: last, step: "reweigh", follow: last > 0 });
  update({
    point: state.point <= run.points.length ? state.point : 0,
    playing: state.playing || (state.resume && last > 0),
    resume: false,
  });
}

/** The heavy parts that size the markers. @type {(request: Request) => Part[]} */
export const markerParts = (request) => [
  ...(declaredFor(request).family === "reweighs" ? /** @type {const} */ (["packed_weights"]) : []),
  ...(draws(request) ? /** @type {const} */ (["counts"]) : []),
];

/**
 * What the moment on show needs of the heavy parts, and of which rounds.
 * @param {Request} request
 * @returns {[Part[], number[]]}
 */
function firstParts(request) {
  const { points, dataset, size, rounds = boot.defaults.rounds } = request;
  const sameSet = dataset === state.run?.request.dataset;
  const count = points?.length ?? size ?? (sameSet ? state.run?.points.length : undefined) ?? Infinity;
  const shown = (state.follow ? [rounds] : [weightsRound(), state.round]).map((round) => Math.max(round, 1));
  return count <= FEW_POINTS
    ? [[...markerParts(request), "worksheet"], shown]
    : [markerParts(request), draws(request) ? shown : shown.slice(0, 1)];
}

/**
 * Says why a request failed, keeps something on the stage, and tries again if that may help.
 * @param {Request} request
 * @param {Notice} notice
 */
function onRefusal(request, notice) {
  const options = request.targets ? { ...boot.defaults, algorithm: algorithmOf(request) } : boot.defaults;
  if (request.points && request.points !== state.run?.request.points)
    (isTemporary(notice) ? showMeanwhile : show)(Run.untrained(request, options, state.run?.classes));
  if (request === state.request) update({ notice, playing: false });
  // With nothing to show, a link whose options are refused opens its data set plainly, and says why.
  if (!state.run && request.dataset && !isTemporary(notice) && !openedPlainly) {
    openedPlainly = true;
    update({
      request: { dataset: request.dataset, ...datasetNamed(request.dataset)?.options },
      notice: { ...notice, lasting: true },
    });
  }
  retrainLater(notice);
}

/** Tries again if that may help. @param {Notice} notice */
async function retrainLater(notice) {
  const failed = tries;
  if (!isTemporary(notice)) return;
  await nextTry(failures++, notice);
  if (failed === tries) retrain();
}

/** Whether the run on show is that of the request. */
export const isUpToDate = () => state.run?.request === state.request;

/** Whether the picture is older than the controls. */
export const isOutdated = () => Boolean(state.run && !state.supplied && !isUpToDate());

/** Trains on the present request, unless that is under way or the page has been handed a run. */
async function retrain() {
  if (training || state.supplied) return;
  training = true;
  tries++;
  clearTimeout(timer);
  const { request } = state;
  try {
    const run = new Run(request, await train(request, ...firstParts(request)));
    if (!state.supplied) show(run);
    // The server is back, so whatever else has waited for it need wait no longer.
    if (failures) tryNow();
    failures = 0;
    if (!state.notice?.lasting) update({ notice: null });
    timer = setTimeout(fetchTheRest, SETTLE_MS);
  } catch (error) {
    if (!state.supplied) onRefusal(request, noticeOf(error));
  } finally {
    training = false;
  }
  if (request !== state.request) retrain();
}

async function fetchTheRest() {
  const { run } = state;
  if (!run?.rounds.length || state.supplied) return;
  const few = run.points.length <= FEW_POINTS && run.points.length * run.rounds.length <= FEW_CELLS;
  const parts = markerParts(run.request).concat(few ? ["worksheet"] : []);
  if (parts.length) await fetchParts(run, parts);
}

/**
 * Adds heavy parts to a run. They belong to that run alone, so a late answer does no harm.
 * @param {Run} run
 * @param {Part[]} parts
 * @param {number[]} [rounds]
 * @param {number} [feature] The only one whose candidates are wanted. The answer is then kept apart, for `offerOf`.
 */
async function fetchParts(run, parts, rounds, onDemand = false, feature = undefined) {
  const order = { parts, onDemand };
  update({ fetching: [...state.fetching, order] });
  try {
    const result = await train(run.request, parts, rounds, feature === undefined ? feature : [feature]);
    for (const [i, round] of result.rounds.entries()) {
      if (feature === undefined) Object.assign(run.rounds[i], round);
      else if (rounds?.includes(i + 1)) run.offers.set(`${i + 1} ${feature}`, round);
    }
  } catch (error) {
    const notice = noticeOf(error);
    if (run !== state.run || training) return;
    update({ notice });
    retrainLater(notice);
  } finally {
    update({ fetching: state.fetching.filter((other) => other !== order) });
  }
}

/**
 * A round's heavy part if it is here. Otherwise it is sent for, one at a time, and `fetching` changes when it comes.
 * @template {Part} P
 * @param {Run} run
 * @param {P} part
 * @param {number} round
 */
export function partOf(run, part, round) {
  const found = run.rounds[round - 1][part];
  const all = run.points.length * run.rounds.length <= FEW_CELLS;
  if (found === undefined && mayAsk(run, `${part} ${round}`))
    fetchParts(run, [part], all ? undefined : [round], true);
  return found;
}

/** Whether something may be sent for now, which it may once. @type {(run: Run, key: string) => unknown} */
const mayAsk = (run, key) =>
  !state.fetching.some((order) => order.onDemand) && !run.asked.has(key) && run.asked.add(key);

/**
 * As `partOf`, a round with each feature's best stump and with one feature's thresholds. A large table has too many for all to come.
 * @param {Run} run
 * @param {number} round
 * @param {number} feature
 */
export function offerOf(run, round, feature) {
  const [own, key] = [run.rounds[round - 1], `${round} ${feature}`];
  const found = own.feature_errors && own.candidate_errors ? own : run.offers.get(key);
  if (!found && mayAsk(run, key))
    fetchParts(run, ["feature_errors", "candidate_errors"], [round], true, feature);
  return found;
}

/** @param {Train} engine */
export function startTraining(engine) {
  train = engine;
  watch(["request", "supplied"], retrain);
}
