/** Every change to the request goes through here, so that each can be undone. */
import { datasetNamed } from "playground/boot.js";
import { state, update } from "playground/state/store.js";

/** @import { Request } from "playground/model/types.js" */

/** @type {Request[]} */
const past = [];
/** @type {Request[]} */
const future = [];
/** @type {unknown} */
let lastGesture;

/** A student's own stumps make sense only while the points and the weights that they met stay the same. */
const KEEPS_PICKS = ["picks", "rounds", "stop_at_zero_error", "test_share", "bounds", "feature_names"];

/**
 * @param {Request} request Fields that are undefined or null are dropped.
 * @param {unknown} [gesture] Changes in a row that share one, such as a drag's, are undone together.
 */
export function replaceRequest(request, gesture) {
  if (gesture === undefined || gesture !== lastGesture) past.push(state.request);
  lastGesture = gesture;
  future.length = 0;
  update({ request: Object.fromEntries(Object.entries(request).filter(([, value]) => value != null)) });
}

/**
 * @param {Request} patch
 * @param {unknown} [gesture]
 */
export function change(patch, gesture) {
  const keepsPicks = Object.keys(patch).every((key) => KEEPS_PICKS.includes(key));
  replaceRequest({ ...state.request, ...(keepsPicks ? {} : { picks: undefined }), ...patch }, gesture);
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
    algorithm: dataset?.classes === 2 ? algorithm : undefined,
    ...(wasGenerated ? { size, flip, test_share, seed, rounds } : { test_share: 0.3 }),
  };
  replaceRequest({ dataset: name, ...dataset?.options, ...(dataset?.generated ? kept : {}) });
  update({ round: 0, step: "reweigh", follow: false, playing: false, point: 0, tool: "" });
}

/**
 * @param {Request[]} from
 * @param {Request[]} to
 */
function travel(from, to) {
  const request = from.pop();
  if (!request) return;
  to.push(state.request);
  lastGesture = undefined;
  update({ request });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);
export const canUndo = () => past.length > 0;
export const canRedo = () => future.length > 0;
