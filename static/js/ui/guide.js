/** The guide: the card that a lesson or a practice problem takes over. Only one of them has it at a time. */
import { state, unlock, update } from "playground/state/store.js";
import { byId, CLOSE_ICON, fill, h, iconButton, labelAll, partNamed } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords } from "playground/ui/words.js";

/** @typedef {"lessons" | "practice"} Kind */

let leaveGuide = () => {};

/** @param {Kind} kind */
export const loadGuide = (kind) => Promise.all([loadWords(kind), loadStyle("guide"), loadStyle(kind)]);

/**
 * @param {Kind} kind
 * @param {() => void} leave Ends it at once, with the user's own work back in the state.
 * @param {Node[]} content
 */
export function showGuide(kind, leave, ...content) {
  if (state.guide === kind) return;
  leaveGuide = leave;
  unlock();
  update({ guide: kind });
  const card = byId("guide");
  fill(card, content);
  labelAll(card);
  card.hidden = false;
}

/** @param {Kind} kind */
export function hideGuide(kind) {
  if (state.guide !== kind) return;
  const hadFocus = byId("guide").contains(document.activeElement);
  unlock();
  update({ guide: "", veiled: false });
  byId("guide").hidden = true;
  if (hadFocus) partNamed(kind)?.focus();
}

/** Makes room for a lesson or a problem by ending one of the other kind. @param {Kind} kind */
export function makeWayFor(kind) {
  if (state.guide && state.guide !== kind) leaveGuide();
}

/**
 * @param {HTMLElement} title
 * @param {string} leaveKey
 * @param {() => void} leave
 */
export const guideHeading = (title, leaveKey, leave) =>
  h("div", { class: "heading" }, title, iconButton(leaveKey, CLOSE_ICON, leave, { "data-part": "leave" }));
