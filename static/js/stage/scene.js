/** A scene is what the stage draws at one moment: weights, a learner, regions and mistakes. */
import { learnerOf } from "playground/model/learners.js";
import { CROWD } from "playground/ui/markers.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { State } from "playground/state/store.js" */
/** @import { Learner } from "playground/model/types.js" */

/**
 * @typedef {object} Scene
 * @property {Run} run
 * @property {ArrayLike<number> | undefined} weights Undefined until they arrive.
 * @property {Learner | null} learner
 * @property {number[]} mistakes The learner's.
 * @property {number} round
 * @property {number} voted How many rounds have voted.
 * @property {number} ensemble How many rounds the regions add up; 0 when the learner is alone.
 * @property {number[]} ensembleMistakes
 */

/**
 * @param {Run} run
 * @param {Pick<State, "round" | "step" | "solo" | "trial" | "compared">} moment
 * @returns {Scene}
 */
export function sceneOf(run, moment) {
  const { trial, solo } = moment;
  const round = Math.min(solo || moment.round, run.rounds.length);
  const step = trial || solo ? "pick" : moment.step;
  // On a small stage full of points, a finished round shows the ensemble alone.
  const isSmall = moment.compared.length > 0 && run.points.length > CROWD;
  const own =
    step === "weigh" || (isSmall && step === "reweigh") ? null : (run.rounds[round - 1]?.learner ?? null);
  const learner = trial && !solo ? learnerOf(trial) : own;
  const alone = step === "pick" && learner;
  const voted = Math.max(step === "weigh" || step === "pick" ? round - 1 : round, 0);
  const ensemble = alone ? 0 : voted;
  // A stump tried before round 1 meets the starting weights; one tried after a round, those it began with.
  const weighed = step === "reweigh" ? round : Math.max(round - 1, 0);
  return {
    run,
    weights: run.weights(weighed),
    learner,
    mistakes: learner ? run.mistakesOf(learner) : [],
    round,
    voted,
    ensemble,
    ensembleMistakes: ensemble ? run.ensembleMistakes(ensemble) : [],
  };
}
