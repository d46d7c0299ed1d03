/** What a host page can ask of a frame. */
import { canTrain } from "playground/boot.js";
import { keyOf } from "playground/client/recorded.js";
import { replaceRequest } from "playground/state/edits.js";
import { readLink, writeLink } from "playground/state/link.js";
import { state, update, watch } from "playground/state/store.js";
import { lastRound, STEPS, seek, stepBy, togglePlay } from "playground/state/timeline.js";
import { explain, loadWords } from "playground/ui/words.js";

/** @import { Step } from "playground/state/store.js" */
/** @import { Notice } from "playground/model/notices.js" */
/** @import { Request } from "playground/model/types.js" */

/** The fields that describe a set of points, and so make no sense for another. */
const OF_THE_DATA =
  "dataset size noise flip test_share seed points labels test_points test_labels feature_names bounds sample_weights classes picks candidates".split(
    " ",
  );

/** @type {(() => void)[]} */
const waiting = [];
const isSettled = () => state.run?.request === state.request || isRefused();
const isRefused = () => Boolean(state.notice && !state.notice.type.startsWith("link_"));
watch(["run", "notice"], () => {
  if (isSettled()) for (const done of waiting.splice(0)) done();
});

/** Waits until the present request is trained or refused. @returns {Promise<void>} */
export const settled = () => new Promise((done) => (isSettled() ? done() : waiting.push(done)));

/** The present moment, as a host sees it. */
export function moment() {
  const { run, round, step, playing } = state;
  const { learner, error, alpha, z, train_error, test_error } = run?.rounds[round - 1] ?? {};
  return { round, step, playing, rounds: lastRound(), learner, error, alpha, z, train_error, test_error };
}

/** @param {Notice} notice */
async function refuse(notice) {
  await loadWords("embed");
  throw new Error(await explain(notice));
}

/** @param {string} link */
async function open(link) {
  const { request, view, notice } = readLink(link);
  if (notice) await refuse(notice);
  const retrains = keyOf(request) !== keyOf(state.request);
  if (!canTrain && (retrains || view.tool || view.lesson || view.practice))
    await refuse({ type: "replay_only" });
  if (retrains) {
    replaceRequest(request);
    update({ notice: null, playing: false });
  }
  const moves = view.round !== state.round || view.step !== state.step;
  const starts = view.autoplay && (retrains || !state.autoplay);
  update({ ...view, follow: state.follow && !moves });
  if (moves && !retrains) seek(view.round, view.step);
  if (retrains) await settled();
  if (retrains && state.notice) await refuse(state.notice);
  if (starts) play();
}

/**
 * A value as a link holds it.
 * @param {string} key
 * @param {unknown} value
 */
function textOf(key, value) {
  if (typeof value !== "object") return String(value);
  const fields = { [key]: value };
  return new URLSearchParams(writeLink({ ...fields, request: fields })).get(key) ?? "";
}

/** Changes some of a link's fields; null gives one its default. @param {Record<string, unknown>} fields */
function set(fields) {
  const link = new URLSearchParams(writeLink(state));
  if (fields.dataset || fields.points) for (const key of OF_THE_DATA) link.delete(key);
  for (const [key, value] of Object.entries(fields)) {
    if (value == null) link.delete(key);
    else link.set(key, textOf(key, value));
  }
  return open(String(link));
}

function play() {
  if (!state.playing) togglePlay();
}

/** @param {number} count */
function whole(count) {
  if (!Number.isInteger(count)) throw new Error(`${count} is not a whole number.`);
  return count;
}

/** @type {Record<string, (...args: any[]) => void | Promise<void>>} */
export const COMMANDS = {
  getState() {},
  open,
  set,
  play,
  pause: () => update({ playing: false }),
  step: (count = 1) => stepBy(whole(count)),
  /** @type {(round: number, step?: Step) => void} */
  goTo(round, step = "reweigh") {
    if (!STEPS.includes(step)) throw new Error(`A step is one of: ${STEPS.join(", ")}.`);
    seek(whole(round), step);
  },
  /** @type {(points: (number | number[])[], labels: unknown[], options?: Request) => Promise<void>} */
  async setPoints(points, labels, options) {
    if (points?.length !== labels?.length || !Array.isArray(points))
      throw new Error("Give one label for each point.");
    await set({ points, labels, ...options });
  },
};
