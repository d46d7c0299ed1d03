/** The page's one state, and who is told when it changes. */
import { viewFields } from "playground/state/boot.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Part, Request, Stump } from "playground/model/types.js" */

/**
 * @typedef {Omit<import("playground/types.js").View, "pin"> & {pin: Request[] | null}} View
 * @typedef {View["step"]} Step
 * @typedef {View & {request: Request}} Moment All that a link holds. docs/links.md explains each field.
 */

/**
 * @typedef {object} Compared
 * @property {Request | null} pin Null for the moment's own run.
 * @property {Run | null} run It may be older than the pin's request, while that is being trained.
 * @property {boolean} waiting
 * @property {Notice | null} refusal
 * @property {string} name
 * @property {string} colour
 */

/** What the state holds besides the moment. */
const PASSING = {
  run: /** @type {Run | null} */ (null),
  /** Whether the run was handed to the page, and not trained from the request. */
  supplied: false,
  /** The runs being compared, the moment's own among them; none without a `pin`. */
  compared: /** @type {Compared[]} */ ([]),
  /** The run's heavy parts that are on their way. */
  fetching: /** @type {{parts: Part[], onDemand: boolean}[]} */ ([]),
  notice: /** @type {Notice | null} */ (null),
  /** How many of the page's own files could not be fetched, and are being tried again. */
  missing: 0,

  /** Counts the edits, each of which is a step for Undo and for the browser's Back. */
  edits: 0,
  /** The user's own work, while a lesson or a problem is open over it. */
  aside: /** @type {Partial<Moment> | null} */ (null),
  /** A lesson's moment as the reader left it, when Back or a reload returns there. */
  revisited: /** @type {Moment | null} */ (null),

  /** Whether a retrained run opens at its last round. */
  follow: false,
  playing: false,
  /** Whether to start playing when the next run arrives. */
  resume: false,
  /** The point under the pointer, counted from 1. */
  hover: 0,
  /** The round whose learner is shown alone. */
  solo: 0,
  /** A stump that the student is trying out. */
  trial: /** @type {Stump | null} */ (null),

  presenting: false,
  /** The language whose words are in use. It follows `lang` once they have been fetched. */
  language: "en",
  /** The colours and type size in use, which ui/look.js reads from the style sheet. */
  look: /** @type {object | null} */ (null),
  /** Whether Plotly has arrived. */
  plotly: false,
  /** The share of a static site's engine that has been fetched; null unless it is starting. */
  engine: /** @type {number | null} */ (null),

  /** The feature that has the guide's card. */
  guide: /** @type {"" | "lessons" | "practice"} */ (""),
  /** Whether the run is kept out of sight, until a guide has covered what it must not give away. */
  veiled: false,
  /** The parts of the page that a lesson covers. */
  covered: /** @type {string[]} */ ([]),
  /** Whether a lesson is waiting for a prediction. */
  asking: false,
  /** The keys that `update` leaves alone, because a guide has set them. See `lock`. */
  locked: /** @type {string[]} */ ([]),
};

/** @typedef {Moment & typeof PASSING} State */

/** The moment's fields are filled in when the first one is opened. */
export const state = /** @type {State} */ ({ ...PASSING });

/** The keys that change what is said or drawn about the step on show. @type {(keyof State)[]} */
export const STEP_KEYS = ["run", "round", "step", "fetching", "convention", "look", "language"];

export const momentKeys = () =>
  /** @type {(keyof Moment)[]} */ (["request", ...viewFields().map(({ name }) => name)]);

/**
 * @template {object} T
 * @param {T} values
 * @param {string[]} keys
 */
export const only = (values, keys) =>
  /** @type {Partial<T>} */ (Object.fromEntries(keys.map((key) => [key, Reflect.get(values, key)])));

export const currentMoment = () => /** @type {Moment} */ (only(state, momentKeys()));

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
 * @param {Partial<State>} patch It changes locked keys only if it also sets `locked`.
 */
export function update(patch) {
  const locked = patch.locked ? [] : state.locked;
  for (const [key, value] of Object.entries(patch)) {
    if (Reflect.get(state, key) === value || locked.includes(key)) continue;
    Reflect.set(state, key, value);
    if (changed.size === 0) queueMicrotask(flush);
    changed.add(key);
  }
}

/** Sets these values, and no key or button changes them until the next lock. @param {Partial<State>} values */
export const lock = (values) => update({ ...values, locked: Object.keys(values) });

export const unlock = () => lock({});

/**
 * Calls `react` now and after every change to one of `keys`.
 * @param {(keyof State)[]} keys
 * @param {() => void} react
 */
export function watch(keys, react) {
  watchers.push({ keys, react });
  react();
}
