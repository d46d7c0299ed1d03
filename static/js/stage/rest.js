/** What the stage needs beyond a first picture of points on a plane: the score view, regions, cuts, mistakes, its controls and Plotly's figure. */
import { axesOf } from "playground/stage/axes.js";
import { stageLayout, titlesOf } from "playground/stage/figure.js";
import { choosable } from "playground/stage/pickers.js";
import { state } from "playground/state/store.js";
import { beat } from "playground/state/timeline.js";

export { paintCounts } from "playground/stage/counts.js";
export { pointTraces } from "playground/stage/figure.js";
export { groundOf, paintGround, paintNotes, paintRegions } from "playground/stage/ground.js";
export { keysOf } from "playground/stage/keys.js";
export { paintMistakes } from "playground/stage/mistakes.js";
export { pickers } from "playground/stage/pickers.js";
export { placingOf } from "playground/stage/placing.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Scene } from "playground/stage/scene.js" */

/** While moves come faster than this in Play, or by hand, the feature across holds still. */
const HURRIED_MS = { playing: 900, byHand: 220 };

/** The step last shown, and when it came. */
let moved = { to: "", time: 0 };
let settling = 0;

/**
 * A scene's axes, which hold still while the rounds go by too fast to follow.
 * @param {Scene} scene
 * @param {Frame | null} before The same run's last frame.
 * @param {() => void} onRest Called when the axes may catch up.
 */
export function steadyAxes(scene, before, onRest) {
  const now = { to: `${state.round} ${state.step} ${state.solo}`, time: performance.now() };
  const scrubbed = now.time - moved.time < HURRIED_MS.byHand && (now.to !== moved.to || settling > 0);
  if (now.to !== moved.to) moved = now;
  const fast = state.playing && beat() < HURRIED_MS.playing;
  const holds = before?.up && (fast || scrubbed);
  clearTimeout(settling);
  settling = holds && !fast ? setTimeout(onRest, HURRIED_MS.byHand) : 0;
  return axesOf(scene, state, { feature: holds ? before.x.feature : null, heights: fast });
}

/** A title that can be changed is a control, not Plotly's. @type {(run: Run, frame: Frame) => object} */
export function layoutOf(run, frame) {
  const titles = titlesOf(run, frame).map((title, axis) => (choosable(run, frame)[axis] ? "" : title));
  return stageLayout(run, frame, titles);
}
