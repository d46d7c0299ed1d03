/** The card that a lesson or a practice problem takes over, and its grip on the rest of the page. */

import { state, update, watch } from "playground/state/store.js";
import { byId, CLOSE_ICON, fill, h, iconButton, label } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords } from "playground/ui/words.js";

/** @import { State } from "playground/state/store.js" */

export const guide = byId("guide");
const root = document.documentElement;

/** @type {Partial<State>} */
let held = {};
let leaveShown = () => {};

/**
 * Keeps these values, whatever key or button is pressed. They are back before the next paint.
 * @param {Partial<State>} values
 */
export function hold(values) {
  held = values;
  update(held);
}

/** @param {KeyboardEvent} event */
function keepUndoHistory(event) {
  // The history belongs to the user's own work. A text field's own undo is not affected.
  const undoes = (event.ctrlKey || event.metaKey) && /^[zy]$/i.test(event.key);
  if (root.dataset.guide && undoes) event.stopPropagation();
}

watch(/** @type {(keyof State)[]} */ (Object.keys(state)), () => {
  // A link that ends the lesson or the problem brings its own moment.
  if (root.dataset.guide === "lessons" ? state.lesson : state.practice) update(held);
});
addEventListener("keydown", keepUndoHistory, { capture: true });

/** Words what was made, or was off the page, while another language was in use. @param {Element} part */
export function reword(part) {
  for (const element of part.querySelectorAll("[data-t], [data-t-label]"))
    label(/** @type {HTMLElement} */ (element));
}

/**
 * Calls `react` when the words change. `look` also changes when a phone's keyboard resizes the window,
 * and rewriting the card then would lose the focus.
 * @param {() => void} react
 */
export function onNewLanguage(react) {
  let spoken = root.lang;
  watch(["look"], () => {
    if (spoken !== root.lang) react();
    spoken = root.lang;
  });
}

/** @param {"lessons" | "practice"} kind */
export const loadGuide = (kind) => Promise.all([loadWords(kind), loadStyle("guide"), loadStyle(kind)]);

/**
 * @param {"lessons" | "practice"} kind
 * @param {() => void} leave Ends it at once, with the user's own work back in the state.
 * @param {Node[]} content
 */
export function showGuide(kind, leave, ...content) {
  if (root.dataset.guide === kind) return;
  leaveShown = leave;
  hold({});
  root.dataset.guide = kind;
  fill(guide, content);
  reword(guide);
  guide.hidden = false;
}

/** @param {"lessons" | "practice"} kind */
export function hideGuide(kind) {
  if (root.dataset.guide !== kind) return;
  const hadFocus = guide.contains(document.activeElement);
  hold({});
  delete root.dataset.guide;
  root.removeAttribute("data-unset");
  guide.hidden = true;
  if (hadFocus) /** @type {HTMLElement | null} */ (document.querySelector(`[data-part=${kind}]`))?.focus();
}

/** Makes room for a lesson or a problem by ending one of the other kind. @param {"lessons" | "practice"} kind */
export function makeWayFor(kind) {
  if (root.dataset.guide && root.dataset.guide !== kind) leaveShown();
}

/**
 * @param {HTMLElement} title
 * @param {string} leaveKey
 * @param {() => void} leave
 */
export const guideHeading = (title, leaveKey, leave) =>
  h("div", { class: "heading" }, title, iconButton(leaveKey, CLOSE_ICON, leave, { "data-part": "leave" }));
