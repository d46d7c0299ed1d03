/** The legend of the methods that stage their own scenes. */
import { decimal } from "playground/model/numbers.js";
import { valuesOnShow } from "playground/stage/value-colours.js";
import { draws } from "playground/state/boot.js";
import { learnerWord } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Scene } from "playground/stage/scene.js" */

/** The ends of a scale need no more than three digits. @param {number} value */
const rough = (value) => decimal(Number(value.toPrecision(3)));

/**
 * Each key's kind and text. The list is as long at every step, so that the stage does not jump.
 * @param {Scene} scene
 * @param {Frame} frame
 * @returns {string[][] | undefined} Nothing for AdaBoost's own scenes.
 */
export function keysOf(scene, { up }) {
  const { run, area, ringless, onResiduals } = scene;
  if (area === undefined) return;
  const keys = [];
  if (run.hasTargets && !up && run.points.length) {
    const { range } = valuesOnShow(scene);
    const [low, high] =
      range.map(rough)[0] === rough(range[1]) ? range.map((end) => decimal(end)) : range.map(rough);
    keys.push(["ramp", t(onResiduals ? "key.residuals" : "key.targets", { low, high })]);
  }
  if (!run.rounds.length) return keys;
  if (run.hasTargets && up) keys.push(["line", t("key.fit")], ["stick", t("key.stick")]);
  if (area) keys.push(["area", t(`key.area.${area}`)]);
  if (draws(run.options)) keys.push(["left-out", t("key.left_out")]);
  if (!run.hasTargets && !ringless) keys.push(["ring", t("key.ring", { learner: learnerWord(run) })]);
  if (!run.hasTargets) keys.push(["cross", t("key.cross")]);
  return keys;
}
