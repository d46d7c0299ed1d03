/** Play, pause, the step buttons and the round slider, and the keys that do the same. */

import { state, watch } from "playground/state/store.js";
import { atEnd, lastRound, seek, stepBy, togglePlay, weightsRound } from "playground/state/timeline.js";
import { byId, disable, fill, focusedByKeyboard, h, icon, iconButton } from "playground/ui/dom.js";
import { stopSentence } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

const PLAY = "M4.5 2.8v10.4L13 8z";
const PAUSE = "M5 3v10M11 3v10";

/** A clicker sends the page keys. @type {Record<string, (event: KeyboardEvent) => void>} */
const KEYS = {
  ArrowRight: (event) => (event.shiftKey ? seek(weightsRound() + 1) : stepBy(1)),
  ArrowLeft: (event) => (event.shiftKey ? seek(state.round - 1) : stepBy(-1)),
  PageDown: () => stepBy(1),
  PageUp: () => stepBy(-1),
  " ": () => byId("play").click(),
};

/** Whether a key has another job: on the focused control, or in scrolling. @param {KeyboardEvent} event */
function isTaken(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const onControl = target.closest("input, select, textarea, .scrolls");
  const pageScrolls = document.documentElement.scrollHeight > innerHeight + 1;
  if (event.key.startsWith("Arrow")) return onControl;
  if (event.key === " ") {
    const pressable = target.matches("button, summary, [type=range], [type=checkbox]");
    return pageScrolls || (pressable ? focusedByKeyboard() : onControl);
  }
  if (state.presenting) return false;
  // A clicker's keys pass by a control that a click left the focus on.
  return onControl ? focusedByKeyboard() || target.closest("#guide") : pageScrolls;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
  if (!KEYS[event.key] || isTaken(event)) return;
  event.preventDefault();
  KEYS[event.key](event);
}

export function mountTransport() {
  const first = iconButton("transport.start", "M4 3v10M12 3L7 8l5 5", () => seek(0));
  const back = iconButton("transport.back", "M10.5 3l-5 5 5 5", () => stepBy(-1));
  const next = iconButton("transport.next", "M5.5 3l5 5-5 5", () => stepBy(1));
  const play = h("button", { type: "button", id: "play", class: "primary play", onclick: togglePlay });
  const slider = h("input", {
    type: "range",
    min: 0,
    step: 1,
    tLabel: "round",
    oninput: () => seek(slider.valueAsNumber),
  });
  const count = h("span", { class: "count", "aria-hidden": "true" });
  fill(byId("transport"), first, back, play, next, slider, count);
  addEventListener("keydown", onKey);

  watch(["playing", "language"], () =>
    fill(play, icon(state.playing ? PAUSE : PLAY), t(state.playing ? "pause" : "play")),
  );
  watch(["run", "round", "step", "language"], () => {
    const last = lastRound();
    slider.max = String(last);
    slider.value = String(state.round);
    slider.ariaValueText = t("round_of", { round: state.round, last });
    count.textContent = `${state.round} / ${last}`;
    count.style.minWidth = `${2 * String(last).length + 2}ch`;
    const idle = last === 0 && (state.run ? stopSentence(state.run) : t("disabled.no_run"));
    for (const control of [first, back]) disable(control, state.round === 0 && t("disabled.at_start"));
    disable(next, idle || (atEnd() && t("disabled.at_end")));
    disable(play, idle);
  });
}
