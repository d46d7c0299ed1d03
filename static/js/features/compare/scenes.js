/** What each compared run shows at the moment's round. */
import { errorsOf, formatOf } from "playground/features/compare/measures.js";
import { axesOf } from "playground/stage/axes.js";
import { sceneOf } from "playground/stage/scene.js";
import { state } from "playground/state/store.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Axes } from "playground/stage/axes.js" */
/** @import { Scene } from "playground/stage/scene.js" */

/** A run that has ended stays at its end. @param {Run} run */
export function sceneBeside(run) {
  const { round, step } = state;
  const hasEnded = round > run.rounds.length;
  const scene = sceneOf(run, { ...state, step: hasEnded ? "reweigh" : step, solo: 0, trial: null });
  return hasEnded ? { ...scene, learner: null, mistakes: [] } : scene;
}

/** @type {(run: Run, other: Run | null) => boolean} */
export const haveSameFeatures = (run, other) => JSON.stringify(run.names) === JSON.stringify(other?.names);

/** A run of the same features as the moment's own draws the same ones. @type {(scene: Scene, own: Axes) => Axes} */
export function axesBeside(scene, { x, y }) {
  const [across, up] = [x, y].map((scale) =>
    haveSameFeatures(scene.run, state.run) ? (scale?.feature ?? -1) + 1 : 0,
  );
  return axesOf(scene, { ...state, across, up }, { heights: state.playing });
}

/** A run's errors at its scene, each with its name. @type {(scene: Scene) => string[][]} */
export const errorsAt = ({ run, voted }) =>
  [false, true].flatMap((onTests) => {
    const errors = errorsOf(run, onTests);
    const name = t(onTests ? "measure.test_error" : "measure.train_error");
    return errors.length ? [[name, voted ? formatOf(run)(errors[voted - 1]) : "–"]] : [];
  });
