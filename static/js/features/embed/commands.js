/** What a host page can ask of a frame. */
import { boot, canTrain, fieldsIn, viewFields } from "playground/state/boot.js";
import { openMoment } from "playground/state/edits.js";
import { keyOf, readLink, writeLink, writeValue } from "playground/state/link.js";
import { currentMoment, state, update, watch } from "playground/state/store.js";
import { lastRound, seek, stepBy, stepNames, togglePlay } from "playground/state/timeline.js";
import { isUpToDate } from "playground/state/trainer.js";
import { explain } from "playground/ui/words.js";

/** @import { Step } from "playground/state/store.js" */
/** @import { Notice } from "playground/model/notices.js" */
/** @import { Request } from "playground/model/types.js" */

/** @type {(() => void)[]} */
const waiting = [];
const isRefused = () => Boolean(state.notice && !state.notice.type.startsWith("link_"));
const isSettled = () => isUpToDate() || isRefused() || (state.supplied && state.practice);

/** Waits until the present request is trained or refused. @returns {Promise<void>} */
export const settled = () => new Promise((done) => (isSettled() ? done() : waiting.push(done)));

export function followSettling() {
  watch(["run", "notice", "supplied"], () => {
    if (isSettled()) for (const done of waiting.splice(0)) done();
  });
}

/** What a host is told of the round on show. */
export function summary() {
  const { run, round, step, playing } = state;
  const { learner, error, alpha, z, train_error, test_error } = run?.rounds[round - 1] ?? {};
  return { round, step, playing, rounds: lastRound(), learner, error, alpha, z, train_error, test_error };
}

/** @param {Notice} notice */
async function refuse(notice) {
  throw new Error(await explain(notice));
}

/** @param {string} link */
async function open(link) {
  const { moment, notice } = readLink(link);
  if (notice) await refuse(notice);
  const retrains = keyOf(moment.request) !== keyOf(state.request);
  const needsEngine = viewFields().some(({ name, recordable }) => !recordable && Reflect.get(moment, name));
  if (!canTrain() && (retrains || needsEngine)) await refuse({ type: "replay_only" });
  const moves = moment.round !== state.round || moment.step !== state.step;
  const starts = moment.autoplay && (retrains || !state.autoplay);
  const follow = state.follow && !moves;
  if (retrains) openMoment(moment, { follow, notice: null, playing: false });
  else openMoment({ ...moment, request: state.request }, { follow });
  if (moves && !retrains) seek(moment.round, moment.step);
  if (retrains) await settled();
  if (retrains && state.notice) await refuse(state.notice);
  if (starts) play();
}

/** Changes some of a link's fields; null gives one its default. @param {Record<string, unknown>} fields */
function set(fields) {
  const link = new URLSearchParams(writeLink(currentMoment()));
  // What describes one set of points makes no sense for another.
  if (fields.dataset || fields.points) for (const key of fieldsIn("dataset", "points")) link.delete(key);
  for (const [key, value] of Object.entries(fields)) {
    const field = boot.fields.find(({ name }) => name === key);
    if (value == null) link.delete(key);
    else link.set(key, field && typeof value === "object" ? writeValue(field, value) : String(value));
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
    if (!stepNames().includes(step)) throw new Error(`A step is one of: ${stepNames().join(", ")}.`);
    seek(whole(round), step);
  },
  /** @type {(points: (number | number[])[], labels: unknown[], options?: Request) => Promise<void>} */
  async setPoints(points, labels, options) {
    if (points?.length !== labels?.length || !Array.isArray(points))
      throw new Error("Give one label for each point.");
    await set({ points, labels, ...options });
  },
};
