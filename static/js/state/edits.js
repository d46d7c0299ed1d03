/** Every change to the request goes through here, so that each can be undone. */
import { datasetNamed, suits, takes } from "playground/state/boot.js";
import { currentMoment, only, state, unlock, update } from "playground/state/store.js";

/** @import { Moment, State } from "playground/state/store.js" */
/** @import { Request } from "playground/model/types.js" */

/** @type {Moment[]} */
const past = [];
/** @type {Moment[]} */
const future = [];
/** @type {unknown} */
let lastGesture;

/** Fields whose change leaves each round's weights as they were, so that a student's own stumps still apply. */
const KEEPS_PICKS = ["picks", "rounds", "stop_at_zero_error", "bounds", "feature_names"];

/** The fields of the view that refer to one table's rows and features, as other data open with them. */
export const FRESH_VIEW = /** @type {const} */ ({ point: 0, plot: "auto", across: 0, up: 0 });

/** @param {unknown} [gesture] Changes in a row that share one, such as a drag's, are undone together. */
function remember(gesture) {
  if (gesture === undefined || gesture !== lastGesture) past.push(currentMoment());
  lastGesture = gesture;
  future.length = 0;
}

/**
 * Goes to a whole moment, such as a link's. One that leaves the open lesson or problem ends its lock.
 * @param {Moment} moment
 * @param {Partial<State>} [more] What else changes with it.
 */
export function openMoment(moment, more) {
  if (moment.lesson !== state.lesson || moment.practice !== state.practice) unlock();
  if (state.request && moment.request !== state.request) remember();
  update({ ...moment, ...more });
}

/**
 * @param {Request} request Fields that are undefined or null are dropped.
 * @param {unknown} [gesture]
 */
export function replaceRequest(request, gesture) {
  remember(gesture);
  update({ request: Object.fromEntries(Object.entries(request).filter(([, value]) => value != null)) });
}

/**
 * Changes some of the request's fields. A new algorithm drops the options that it does not take.
 * @param {Request} patch
 * @param {unknown} [gesture]
 */
export function change(patch, gesture) {
  const keepsPicks = Object.keys(patch).every((key) => KEEPS_PICKS.includes(key));
  const request = { ...state.request, ...(keepsPicks ? {} : { picks: undefined }), ...patch };
  const taken = Object.keys(request).filter((name) => !patch.algorithm || takes(patch.algorithm, name));
  replaceRequest(only(request, taken), gesture);
}

/**
 * Opens a data set at its start. A generated one keeps the model in use; a textbook's has the book's.
 * @param {string} name
 */
export function openDataset(name) {
  const dataset = datasetNamed(name);
  const { algorithm, depth, criterion, learning_rate, rounds, size, flip, test_share, seed } = state.request;
  const wasGenerated = datasetNamed(state.request.dataset)?.generated;
  const kept = {
    depth,
    learning_rate,
    criterion,
    algorithm: suits(algorithm, dataset?.classes) ? algorithm : undefined,
    ...(wasGenerated ? { size, flip, test_share, seed, rounds } : { test_share: 0.3 }),
  };
  replaceRequest({ dataset: name, ...dataset?.options, ...(dataset?.generated ? kept : {}) });
  update({ round: 0, step: "reweigh", follow: false, playing: false, tool: "", ...FRESH_VIEW });
}

/** Shows the coming run at its last round, which is what an edit of the points is judged by. */
export const showResult = () => update({ follow: true, playing: false });

/**
 * Opens other points under the model in use, without the settings that belong to a textbook's example.
 * @param {Request} data
 */
export function startFrom(data) {
  const { dataset, algorithm, depth, criterion, learning_rate, rounds, stop_at_zero_error } = state.request;
  replaceRequest({
    depth,
    criterion,
    learning_rate,
    algorithm: suits(algorithm, Math.max(new Set(data.labels).size, 2)) ? algorithm : undefined,
    ...(dataset && !datasetNamed(dataset)?.generated ? {} : { rounds, stop_at_zero_error }),
    ...data,
  });
  update(FRESH_VIEW);
  showResult();
}

/**
 * @param {Moment[]} from
 * @param {Moment[]} to
 */
function travel(from, to) {
  const moment = from.pop();
  if (!moment) return;
  to.push(currentMoment());
  lastGesture = undefined;
  update({ request: moment.request });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
