/** What a host page can ask of a frame. */

import { boot, canTrain, datasetNamed, fieldsIn, viewFields } from "playground/state/boot.js";
import { fieldsOf, keyOf, readLink, writeLink, writeValue } from "playground/state/link.js";
import { meantBy, misspeltIn } from "playground/state/spelling.js";
import { currentMoment, momentKeys, only, state, update, watch } from "playground/state/store.js";
import { lastRound, seek, stepBy, stepNames, togglePlay } from "playground/state/timeline.js";
import { isUpToDate } from "playground/state/trainer.js";
import { openMoment } from "playground/state/undo.js";
import { explain } from "playground/ui/words.js";

/** @import { Moment, Step } from "playground/state/store.js" */
/** @import { Notice } from "playground/model/notices.js" */
/** @import { Request } from "playground/model/types.js" */
/** @typedef {Record<string, unknown>} Fields */

/** @type {(() => void)[]} */
const waiting = [];
const isRefused = () => Boolean(state.notice && !state.notice.type.startsWith("link_"));
export const isSettled = () => isUpToDate() || isRefused() || (state.supplied && state.practice);

/** Waits until the present request is trained or refused. @returns {Promise<void>} */
export const settled = () => new Promise((done) => (isSettled() ? done() : waiting.push(done)));

export function followSettling() {
  watch(["run", "notice", "supplied"], () => {
    if (isSettled()) for (const done of waiting.splice(0)) done();
  });
}

/** What a host is told of the round on show. */
export function summary() {
  const { run, round, step, playing, veiled } = state;
  const measures = ["train_error", "test_error", "train_loss", "test_loss", "oob_error"];
  const numbers = only((veiled ? null : run)?.rounds[round - 1] ?? {}, [
    "learner",
    "error",
    "alpha",
    "z",
    ...measures,
  ]);
  return { round, step, playing, rounds: lastRound(), ...numbers };
}

/** @param {Notice} notice */
async function refuse(notice) {
  throw new Error(await explain(notice));
}

/** A link that is refused changes nothing. @param {string} link A whole address, or just its fields. */
async function open(link) {
  if (typeof link !== "string") throw new Error("Give the link as text.");
  const sources = link
    .trim()
    .replace(/^[^?#=]*[?#]/, "")
    .split("#");
  const { moment, notice } = readLink(...sources);
  const fault = notice ?? misspeltIn(fieldsOf(...sources));
  if (fault) await refuse(fault);
  const retrains = keyOf(moment.request) !== keyOf(state.request);
  const needsEngine = viewFields().some(({ name, recordable }) => !recordable && Reflect.get(moment, name));
  if (!canTrain() && (retrains || needsEngine)) await refuse({ type: "replay_only" });
  const moves = moment.round !== state.round || moment.step !== state.step;
  const starts = moment.autoplay && (retrains || !state.autoplay);
  const follow = state.follow && !moves;
  if (retrains) await tryOut(moment, follow);
  else openMoment({ ...moment, request: state.request }, { follow });
  if (moves && !retrains) seek(moment.round, moment.step);
  if (starts) play();
}

/**
 * Opens a moment that needs training, and goes back if that is refused.
 * @param {Moment} moment
 * @param {boolean} follow
 */
async function tryOut(moment, follow) {
  const before = only(state, [...momentKeys(), "follow", "playing", "run", "notice", "aside", "locked"]);
  openMoment(moment, { follow, notice: null, playing: false });
  await settled();
  const { notice } = state;
  if (!notice) return;
  // Not as an edit, or Undo would bring the refused moment back.
  update(before);
  await refuse(notice);
}

/** The fields that came with the data on show, and go when `fields` brings other data. @param {Fields} fields */
function leavingWithData(fields) {
  if (!fields.dataset && !fields.points) return [];
  const dataset = datasetNamed(state.request.dataset);
  // Points bring no options of their own, so they take over a generated set's, as on the page.
  const options = fields.points && dataset?.generated ? [] : Object.entries(dataset?.options ?? {});
  const untouched = options.filter(([name, value]) => Reflect.get(state.request, name) === value);
  return [...fieldsIn("dataset", "points"), ...untouched.map(([name]) => name)];
}

/** Changes some of a link's fields; null gives one its default. Other names count as they do in a link. @param {Fields} fields */
function setAttributes(fields) {
  const link = new URLSearchParams(writeLink(currentMoment()));
  for (const key of leavingWithData(fields)) link.delete(key);
  // Pins are written again in full, or those that refer to the present points would move to the new ones.
  for (const [key, value] of Object.entries({ pin: state.pin, ...fields })) {
    const field = boot.fields.find(({ name }) => name === key);
    if (value == null) link.delete(key);
    else link.set(key, field && typeof value === "object" ? writeValue(field, value) : String(value));
  }
  return open(String(link));
}

/** A script, unlike an element's attributes, has no reason to name anything but fields. @param {Fields} fields */
function set(fields) {
  if (!fields || typeof fields !== "object") throw new Error("Give the fields as an object.");
  const names = boot.fields.map(({ name }) => name);
  for (const key of Object.keys(fields).filter((key) => !names.includes(key))) {
    const meant = meantBy(key, names);
    throw new Error(`There is no field called ${key}.${meant ? ` Write ${meant}.` : ""}`);
  }
  return setAttributes(fields);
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
  setAttributes,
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
