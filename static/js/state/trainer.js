/**
 * Keeps the run in step with the request: one request in flight, and the newest edit wins.
 * A run's heavy parts (weights, worksheets, candidates) are fetched as they are needed.
 */

import { isTemporary, noticeOf } from "playground/model/notices.js";
import { Run } from "playground/model/run.js";
import { boot, datasetNamed } from "playground/state/boot.js";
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

/** @typedef {(request: Request, include: Part[], rounds?: number[]) => Promise<Result>} Train */
/** @type {Train} */
let train;

/** Shows a trained run, as near to the moment's round and point as it allows. @param {Run} run */
function show(run) {
  const last = run.rounds.length;
  const atEnd = state.follow || state.round > last;
  update({
    run,
    round: atEnd ? last : state.round,
    step: atEnd ? "reweigh" : state.step,
    follow: atEnd && (last > 0 || state.follow),
    point: state.point <= run.points.length ? state.point : 0,
    playing: state.playing || (state.resume && last > 0),
    resume: false,
    trial: null,
    solo: 0,
  });
}

/**
 * What the moment on show needs of the heavy parts, and of which rounds.
 * @param {Request} request
 * @returns {[Part[], number[]]}
 */
function firstParts({ points, dataset, size, rounds = boot.defaults.rounds }) {
  const sameSet = dataset === state.run?.request.dataset;
  const count = points?.length ?? size ?? (sameSet ? state.run?.points.length : undefined) ?? Infinity;
  const shown = (state.follow ? [rounds] : [weightsRound(), state.round]).map((round) => Math.max(round, 1));
  return count <= FEW_POINTS
    ? [["packed_weights", "worksheet"], shown]
    : [["packed_weights"], shown.slice(0, 1)];
}

/**
 * Says why a request failed, keeps something on the stage, and tries again if that may help.
 * @param {Request} request
 * @param {Notice} notice
 */
function onRefusal(request, notice) {
  if (request.points && request.points !== state.run?.request.points)
    show(Run.untrained(request, boot.defaults, state.run?.classes));
  if (request === state.request) update({ notice, playing: false });
  // With nothing to show, a link whose options are refused opens its data set plainly, and says why.
  if (!state.run && request.dataset && !isTemporary(notice) && !openedPlainly) {
    openedPlainly = true;
    update({
      request: { dataset: request.dataset, ...datasetNamed(request.dataset)?.options },
      notice: { ...notice, lasting: true },
    });
  }
  // Waits grow and are spread out, so that a whole class does not come back in the same instant.
  const wait =
    Math.max(notice.ctx?.retry_after ?? 0, Math.min(2 ** failures++, 15)) * (1 + Math.random() / 2);
  if (isTemporary(notice)) timer = setTimeout(retrain, 1000 * wait);
}

/** Whether the run on show is that of the request. While it is not, the picture is older than the controls. */
export const isUpToDate = () => state.run?.request === state.request;

/** Trains on the present request, unless that is under way or the page has been handed a run. */
export async function retrain() {
  if (training || state.supplied) return;
  training = true;
  clearTimeout(timer);
  const { request } = state;
  try {
    const run = new Run(request, await train(request, ...firstParts(request)));
    if (!state.supplied) show(run);
    failures = 0;
    if (!state.notice?.lasting) update({ notice: null });
    timer = setTimeout(fetchTheRest, SETTLE_MS);
  } catch (error) {
    if (!state.supplied) onRefusal(request, noticeOf(error));
  }
  training = false;
  if (request !== state.request) retrain();
}

async function fetchTheRest() {
  const { run } = state;
  if (!run?.rounds.length || state.supplied) return;
  const few = run.points.length <= FEW_POINTS && run.points.length * run.rounds.length <= FEW_CELLS;
  await fetchParts(run, few ? ["packed_weights", "worksheet"] : ["packed_weights"]);
}

/**
 * Adds heavy parts to a run. They belong to that run alone, so a late answer does no harm.
 * @param {Run} run
 * @param {Part[]} parts
 * @param {number[]} [rounds]
 */
async function fetchParts(run, parts, rounds, onDemand = false) {
  const order = { parts, onDemand };
  update({ fetching: [...state.fetching, order] });
  try {
    const result = await train(run.request, parts, rounds);
    for (const [i, round] of result.rounds.entries()) Object.assign(run.rounds[i], round);
  } catch (error) {
    const notice = noticeOf(error);
    if (run !== state.run || training) return;
    update({ notice });
    if (isTemporary(notice)) timer = setTimeout(retrain, 2000);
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
  const key = `${part} ${round}`;
  if (found === undefined && !state.fetching.some((order) => order.onDemand) && !run.asked.has(key)) {
    run.asked.add(key);
    const all = run.points.length * run.rounds.length <= FEW_CELLS;
    fetchParts(run, [part], all ? undefined : [round], true);
  }
  return found;
}

async function trainPinned() {
  const { run } = state;
  const pin = state.supplied ? null : state.pin;
  if (!pin || pin === run?.request) return update({ pinned: pin ? run : null });
  try {
    const pinned = new Run(pin, await train(pin, []));
    if (pin === state.pin && !state.supplied) update({ pinned });
  } catch (error) {
    if (pin === state.pin) update({ notice: noticeOf(error) });
  }
}

/** @param {Train} engine */
export function startTraining(engine) {
  train = engine;
  watch(["request", "supplied"], retrain);
  watch(["pin", "supplied"], trainPinned);
}
