/** The four models that a first lecture on ensembles compares. */
import { algorithmOf, boot, hasTargets } from "playground/state/boot.js";

/** @import { Request } from "playground/model/types.js" */

/**
 * A single tree, bagging, a forest and AdaBoost, none of which stops early.
 * The tree is the first round of the usual method for the data, which weighs all points alike.
 * @param {Request} present AdaBoost keeps its rounds, if they are enough, and its trees if it is AdaBoost already.
 * @returns {Request[]}
 */
export function familyFor(present) {
  const { rounds = 0, depth, learning_rate } = present;
  const isBoosting = ["discrete", "r2"].includes(algorithmOf(present)) && rounds !== 1;
  /** @type {Request[]} */
  const models = [
    { rounds: 1, depth: boot.methods.bagging.defaults.depth },
    { algorithm: "bagging" },
    { algorithm: "forest" },
    {
      // A stump seldom fits targets well enough for AdaBoost.R2 to go on.
      ...(hasTargets(present) && { algorithm: "r2", depth: 3 }),
      ...(isBoosting && { depth, learning_rate }),
      rounds: Math.max(rounds, boot.defaults.rounds),
    },
  ];
  return models.map((model) => ({ ...model, stop_at_zero_error: false }));
}
