/** Every change to the request goes through here, so that each can be undone. */
import { algorithmOf, datasetNamed, declaredFor, hasTargets, suits, takes } from "playground/state/boot.js";
import { only, state, update } from "playground/state/store.js";
import { remember } from "playground/state/undo.js";

/** @import { Request } from "playground/model/types.js" */

/** Fields whose change leaves each round's weights as they were, so that a student's own stumps still apply. */
const KEEPS_PICKS = ["picks", "rounds", "stop_at_zero_error", "bounds", "feature_names"];

/** The fields of the view that refer to one table's rows and features, as other data open with them. */
export const FRESH_VIEW = /** @type {const} */ ({
  point: 0,
  plot: "auto",
  across: 0,
  up: 0,
  feature: 0,
  typed: "",
});

/**
 * @param {Request} request Fields that are undefined or null are dropped.
 * @param {unknown} [gesture]
 */
export function replaceRequest(request, gesture) {
  remember(gesture);
  update({ request: Object.fromEntries(Object.entries(request).filter(([, value]) => value != null)) });
}

/** Without the options that its method does not take. @type {(request: Request) => Request} */
const taken = (request) =>
  only(
    request,
    Object.keys(request).filter((name) => takes(request, name)),
  );

/**
 * The request under another method. Losses, and the options that either method has its own defaults for, start afresh.
 * @type {(request: Request, algorithm: Request["algorithm"]) => Request}
 */
function underMethod(request, algorithm) {
  const [was, now] = [request, { ...request, algorithm }].map((each) => declaredFor(each).defaults);
  const usual = datasetNamed(request.dataset)?.options ?? {};
  const afresh = JSON.stringify(was) !== JSON.stringify(now) && { ...only(usual, Object.keys(was)), ...now };
  return { ...usual, ...request, ...afresh, loss: undefined, algorithm };
}

/** The method in use, if it was chosen and can learn so many classes; 0 stands for targets. @param {number} classes */
function keptMethod(classes) {
  const { algorithm, depth, criterion, learning_rate, loss, subsample, resample, random_state } =
    state.request;
  const suited = suits(algorithmOf(state.request), classes);
  const sameLosses = suited && hasTargets(state.request) === !classes;
  const options = { depth, criterion, learning_rate, subsample, resample, random_state };
  return { ...options, algorithm: suited ? algorithm : undefined, loss: sameLosses ? loss : undefined };
}

/**
 * Changes some of the request's fields. A new algorithm drops the options that it does not take.
 * The student is told when their own stumps no longer apply.
 * @param {Request} patch
 * @param {unknown} [gesture]
 */
export function change(patch, gesture) {
  const before = state.request;
  const request = "algorithm" in patch ? underMethod(before, patch.algorithm) : { ...before };
  if (!Object.keys(patch).every((key) => KEEPS_PICKS.includes(key))) delete request.picks;
  if ((patch.depth ?? 1) > 1 || patch.resample) delete request.candidates;
  Object.assign(request, patch);
  replaceRequest("algorithm" in patch ? taken(request) : request, gesture);
  const lost = /** @type {const} */ (["picks", "candidates"]).find(
    (name) => before[name] && !state.request[name] && !(name in patch),
  );
  if (lost) update({ notice: { type: `lost_${lost}`, lasting: true, undoable: true } });
}

/**
 * Opens a data set at its start. A generated one keeps the model in use; a textbook's has the book's.
 * @param {string} name
 */
export function openDataset(name) {
  const dataset = datasetNamed(name);
  const { rounds, size, flip, test_share, seed } = state.request;
  // A wide generator's size and rounds are those of its paper, and are neither replaced nor passed on.
  const alike = [dataset, datasetNamed(state.request.dataset)].every(
    (each) => each?.generated && each.features <= 2,
  );
  const kept = {
    ...keptMethod(dataset?.classes ?? 2),
    ...(alike
      ? { size, flip: dataset?.classes ? flip : undefined, test_share, seed, rounds }
      : { test_share: 0.3 }),
  };
  replaceRequest(taken({ dataset: name, ...dataset?.options, ...(dataset?.generated ? kept : {}) }));
  update({ round: 0, step: "reweigh", follow: false, playing: false, tool: "", ...FRESH_VIEW });
}

/** Shows the coming run at its last round, which is what an edit of the points is judged by. */
export const showResult = () => update({ follow: true, playing: false });

/**
 * Opens other points under the model in use, without the settings that belong to a textbook's example.
 * @param {Request} data
 */
export function startFrom(data) {
  const { dataset, rounds, stop_at_zero_error } = state.request;
  replaceRequest(
    taken({
      ...keptMethod(data.targets ? 0 : Math.max(new Set(data.labels).size, 2)),
      ...(dataset && !datasetNamed(dataset)?.generated ? {} : { rounds, stop_at_zero_error }),
      ...data,
    }),
  );
  update(FRESH_VIEW);
  showResult();
}
