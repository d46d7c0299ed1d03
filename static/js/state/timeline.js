/** Moving through a run: by step, by round, and by playing. */
import { choicesOf } from "playground/state/boot.js";
import { state, update, watch } from "playground/state/store.js";

/** @import { Step } from "playground/state/store.js" */

export const stepNames = () => /** @type {Step[]} */ (choicesOf("step"));

export const lastRound = () => state.run?.rounds.length ?? 0;
export const atEnd = () => state.round >= lastRound() && state.step === "reweigh";

/** The round that panels explain: the one on show or, at the start, the first. */
export const roundInView = () => state.run?.rounds[Math.max(state.round, 1) - 1];

/** The round whose finished weights are on show. */
export const weightsRound = () => (state.step === "reweigh" ? state.round : state.round - 1);

/** How many rounds have voted. While a new run is on its way, the round may lie past the end of the old one. */
export const votedRounds = () =>
  Math.min(state.step === "weigh" || state.step === "pick" ? state.round - 1 : state.round, lastRound());

/**
 * @param {number} round
 * @param {Step} [step]
 */
export function goTo(round, step = "reweigh") {
  const to = Math.min(Math.max(round, 0), lastRound());
  const at = to === 0 ? "reweigh" : step;
  update({ round: to, step: at, follow: to > 0 && to === lastRound() && at === "reweigh", trial: null });
}

/**
 * Goes there and stops playing.
 * @param {number} round
 * @param {Step} [step]
 */
export function seek(round, step) {
  update({ playing: false });
  goTo(round, step);
}

/**
 * @param {number} count
 * @returns {[number, Step]}
 */
function stepsAway(count) {
  const now = 4 * state.round + stepNames().indexOf(state.step);
  const to = Math.min(Math.max(now + count, 3), 4 * lastRound() + 3);
  return [Math.floor(to / 4), stepNames()[to % 4]];
}

/** @param {number} count */
export const stepBy = (count) => seek(...stepsAway(count));

export const togglePlay = () => update({ playing: !state.playing && lastRound() > 0 });

/** Milliseconds from one move to the next. A speed is in rounds a second; "auto" fits the run's length. */
export function beat() {
  if (state.speed === "steps") return 2200;
  return 1000 / (state.speed === "auto" ? Math.min(Math.max(lastRound() / 8, 0.8), 60) : Number(state.speed));
}

export function startClock() {
  let frame = 0;
  let due = 0;
  /** @param {number} now */
  function tick(now) {
    // Half a frame's slack, or a beat of one frame would often take two.
    if (now >= due - 8) {
      due = now + beat();
      if (state.speed === "steps") goTo(...stepsAway(1));
      else goTo(weightsRound() + 1);
    }
    if (atEnd()) update({ playing: false });
    else frame = requestAnimationFrame(tick);
  }
  watch(["playing"], () => {
    cancelAnimationFrame(frame);
    due = 0;
    if (!state.playing) return;
    // Whoever starts the play, it starts over from the last round.
    if (atEnd()) goTo(0);
    frame = requestAnimationFrame(tick);
  });
}
