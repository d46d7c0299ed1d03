/** What the stage draws across and up: a plane of two features, or the score view's one feature and a height. */

import { notationOf } from "playground/methods/index.js";
import { splitsOf } from "playground/model/learners.js";
import { scaleOf } from "playground/model/scales.js";
import { wholePlane } from "playground/stage/frame.js";
import { heightOf, heightScale } from "playground/stage/heights.js";
import { valueAxes } from "playground/stage/values.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Height } from "playground/stage/heights.js" */
/** @import { Scene } from "playground/stage/scene.js" */
/** @import { State } from "playground/state/store.js" */

/**
 * @typedef {object} Axes
 * @property {Scale} x
 * @property {Scale} y
 * @property {Height | null} up What is up, unless it is a feature.
 * @property {boolean} whole Whether this is the plane of all the run's features, which alone can be shaded.
 */

/** The features, those with the most votes first. @param {Run} run */
function byUse(run) {
  const votes = run.names.map(() => 0);
  for (const { round, learner } of run.rounds) {
    for (const { feature } of splitsOf(learner)) votes[feature] += run.reach(round);
  }
  return votes.map((_, feature) => feature).sort((a, b) => votes[b] - votes[a]);
}

/** The first feature of the learner on show, or else of the latest before it, or else of the first to come. @param {Scene} scene */
function ownFeature({ run, learner, voted }) {
  const learners = run.rounds.map((round) => round.learner);
  const inTurn = [learner, ...learners.slice(0, voted).reverse(), ...learners];
  return inTurn.find((each) => each !== null && "feature" in each)?.feature ?? 0;
}

/**
 * @param {Scene} scene
 * @param {Pick<State, "plot" | "across" | "up" | "tool">} view
 * @param {object} [steady] What is to hold still, because the rounds go by too fast to follow.
 * @param {number | null} [steady.feature] The one to stay across.
 * @param {boolean} [steady.heights] Whether the axis is to fit all rounds.
 * @returns {Axes}
 */
export function axesOf(scene, view, steady = {}) {
  const { run, round, voted } = scene;
  const [across, up] = [view.across, view.up].map((n) => (n > 0 && n <= run.features ? n - 1 : undefined));
  const whole = wholePlane(run, view);
  if (whole) return whole;
  if (view.plot === "plane" && run.features > 1) {
    const usual = run.features === 2 ? [0, 1] : byUse(run);
    const x = across ?? usual[usual[0] === up ? 1 : 0];
    const y = up === undefined || up === x ? usual[usual[0] === x ? 1 : 0] : up;
    return { x: scaleOf(run, x), y: scaleOf(run, y), up: null, whole: false };
  }
  const x = scaleOf(run, across ?? steady.feature ?? ownFeature(scene));
  if (run.hasTargets) return valueAxes(scene, x, Boolean(view.tool));
  const height = heightOf(run, notationOf(run).doubled);
  const coming = Math.min(Math.max(round, 1), run.rounds.length);
  const rounds = steady.heights ? run.rounds.map((each) => each.round) : [voted, coming];
  return {
    x,
    y: heightScale(run, height, rounds),
    up: height,
    whole: false,
  };
}
