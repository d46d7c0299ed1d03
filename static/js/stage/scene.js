/** A scene is what the stage draws at one moment: weights, a learner, regions and mistakes. */
import { methodOf } from "playground/methods/index.js";
import { learnerOf } from "playground/model/learners.js";
import { CROWD } from "playground/ui/markers.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { State } from "playground/state/store.js" */

/** @typedef {import("playground/methods/types.js").Scene} Scene */

/**
 * @param {Run} run
 * @param {Pick<State, "round" | "step" | "solo" | "trial" | "compared" | "tool">} moment
 * @returns {Scene}
 */
export function sceneOf(run, moment) {
  // Targets are drawn against a finished round, since an earlier step may show residuals in their place.
  const drawing = run.hasTargets && moment.tool;
  const { trial, solo } = drawing ? { trial: null, solo: 0 } : moment;
  const round = Math.min(solo || moment.round, run.rounds.length);
  const step = trial || solo ? "pick" : drawing ? "reweigh" : moment.step;
  // On a small stage full of points, a finished round shows the ensemble alone.
  const isBare = step === "reweigh" && moment.compared.length > 0 && run.points.length > CROWD;
  const own = step === "weigh" || isBare ? null : (run.rounds[round - 1]?.learner ?? null);
  const learner = trial && !solo ? learnerOf(trial) : own;
  const alone = step === "pick" && learner;
  const voted = Math.max(step === "weigh" || step === "pick" ? round - 1 : round, 0);
  const ensemble = alone ? 0 : voted;
  // A stump tried before round 1 meets the starting weights; one tried after a round, those it began with.
  const weighed = step === "reweigh" ? round : Math.max(round - 1, 0);
  const scene = {
    run,
    weights: run.weights(weighed),
    learner,
    mistakes: learner && !run.hasTargets ? run.mistakesOf(learner) : [],
    round,
    voted,
    ensemble,
    ensembleMistakes: ensemble && !run.hasTargets ? run.ensembleMistakes(ensemble) : [],
  };
  /** @type {Scene} */
  const staged = methodOf(run).staged?.(scene, step) ?? scene;
  return isBare && staged.area === "count" ? { ...scene, area: "" } : staged;
}
