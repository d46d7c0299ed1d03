/** Undo and redo of whole moments, and the user's own work while a lesson or a problem is open. */
import { fieldsIn } from "playground/state/boot.js";
import { only, state, unlock, update } from "playground/state/store.js";

/** @import { Moment, State } from "playground/state/store.js" */
/** @typedef {Partial<State>} Work A request and how its run is displayed. The language and the theme are not work. */

const noEdits = () => ({
  past: /** @type {Work[]} */ ([]),
  future: /** @type {Work[]} */ ([]),
  gesture: /** @type {unknown} */ (undefined),
});
const own = noEdits();
let guided = { place: "", ...noEdits() };

const NO_GUIDE = { lesson: "", lesson_step: 0, practice: "", answers: "" };
const AT_REST = { playing: false, resume: false, trial: null, solo: 0 };

/** The lesson's step or the problem that a moment is in, or "". @param {Moment} moment */
export const guidePlace = ({ lesson, lesson_step, practice }) =>
  lesson || practice ? JSON.stringify([lesson, lesson_step, practice]) : "";

/** Each step of a lesson has edits of its own, so Undo brings no own points into it and none of its points out. */
function edits() {
  const place = guidePlace(state);
  if (place !== guided.place) guided = { place, ...noEdits() };
  return place ? guided : own;
}

export const currentWork = () => only(state, ["request", "follow", ...fieldsIn("display")]);

/** Counts an edit, which ends any offer to undo the one before. */
const countEdit = () => update({ edits: state.edits + 1, ...(state.notice?.undoable && { notice: null }) });

/**
 * Makes what is about to change undoable.
 * @param {unknown} [gesture] Changes in a row that share one, such as a drag's, are undone together.
 */
export function remember(gesture) {
  const list = edits();
  if (gesture === undefined || gesture !== list.gesture) {
    list.past.push(currentWork());
    countEdit();
  }
  list.gesture = gesture;
  list.future = [];
}

/** @type {(from: "past" | "future", to: "past" | "future") => void} */
function travel(from, to) {
  const list = edits();
  const work = list[from].pop();
  if (!work) return;
  list[to].push(currentWork());
  list.gesture = undefined;
  countEdit();
  update({ ...work, ...AT_REST });
}

export const undo = () => travel("past", "future");
export const redo = () => travel("future", "past");
export const canUndo = () => edits().past.length > 0;
export const canRedo = () => edits().future.length > 0;

/** The work to come back to from a lesson or a problem that opens now. */
const workToSetAside = () => (guidePlace(state) || !state.request ? state.aside : currentWork());

/** Opens a lesson or a problem over the user's own work. @param {Partial<Moment>} fields */
export const enterGuide = (fields) => update({ aside: workToSetAside(), ...fields });

/** Closes the lesson or the problem, and brings the user's own work back. */
export function leaveGuide() {
  const { aside, request, run } = state;
  unlock();
  // The guide's run goes at once, and is never seen under the user's own controls.
  const keepsRun = !aside || aside.request === request;
  update({ ...aside, ...NO_GUIDE, ...AT_REST, aside: null, run: keepsRun ? run : null });
}

/**
 * Goes to a whole moment, such as a link's. Undo, or leaving the moment's guide, gives back the work that it replaces.
 * @param {Moment} moment
 * @param {Partial<State>} [more] What else changes with it.
 */
export function openMoment(moment, more) {
  if (moment.lesson !== state.lesson || moment.practice !== state.practice) unlock();
  const isGuided = guidePlace(moment);
  if (!isGuided && state.aside) own.past.push(state.aside);
  else if (!isGuided && state.request && moment.request !== state.request) remember();
  update({ ...moment, aside: isGuided ? workToSetAside() : null, ...more });
}
