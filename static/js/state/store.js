/** The page's one state, and who is told when it changes. */
/** @import { Run } from "playground/model/run.js" */
/** @import { Notice } from "playground/model/notices.js" */
/** @import { Request, Stump } from "playground/model/types.js" */

/** @typedef {"weigh" | "pick" | "vote" | "reweigh"} Step */

/** What a link holds besides the request, with the values that it leaves out. */
export const VIEW = {
  round: 0,
  step: /** @type {Step} */ ("reweigh"),
  view: "round",
  theory: "loss",
  shade: "confidence",
  convention: "textbook",
  speed: "auto",
  fractions: true,
  tests: true,
  log: false,
  autoplay: false,
  /** The selected point, counted from 1. */
  point: 0,
  pin: /** @type {Request | null} */ (null),
  lang: "",
  theme: "",
  /** Names of parts, separated by commas. */
  hide: "",
  show: "",
  tool: "",
  lesson: "",
  lesson_step: 0,
  practice: "",
  answers: "",
};

export const state = {
  ...VIEW,
  request: /** @type {Request} */ ({}),
  run: /** @type {Run | null} */ (null),
  pinned: /** @type {Run | null} */ (null),
  notice: /** @type {Notice | null} */ (null),
  /** Whether a retrained run opens at its last round. */
  follow: false,
  playing: false,
  /** Whether to start playing when the next run arrives. */
  resume: false,
  presenting: false,
  /** The point under the pointer, counted from 1. */
  hover: 0,
  /** The round whose learner is shown alone. */
  solo: 0,
  /** A stump that the student is trying out. */
  trial: /** @type {Stump | null} */ (null),
  /** Counts arrivals of a run's heavy parts. */
  parts: 0,
  /** Counts changes of language, theme or type size, and Plotly's arrival. */
  look: 0,
};

/** @typedef {typeof state} State */

/** @type {{keys: (keyof State)[], react: () => void}[]} */
const watchers = [];
/** @type {Set<string>} */
let changed = new Set();

function flush() {
  const keys = changed;
  changed = new Set();
  for (const watcher of [...watchers]) {
    if (watcher.keys.some((key) => keys.has(key))) watcher.react();
  }
}

/**
 * Changes the state now; watchers hear of it once, before the next paint.
 * @param {Partial<State>} patch
 */
export function update(patch) {
  for (const [key, value] of Object.entries(patch)) {
    if (Reflect.get(state, key) === value) continue;
    Reflect.set(state, key, value);
    if (changed.size === 0) queueMicrotask(flush);
    changed.add(key);
  }
}

/**
 * Calls `react` now and after every change to one of `keys`.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}

/** The keys that change what is said or drawn about the present moment. @type {(keyof State)[]} */
export const MOMENT = ["run", "round", "step", "parts", "convention", "look"];
