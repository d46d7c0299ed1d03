/** The four models that a first lecture on ensembles compares. */
import { boot } from "playground/state/boot.js";

/** @import { Request } from "playground/model/types.js" */

/** That of bagging's trees, so that the single tree is one of their kind. */
const DEEP = 10;

/**
 * A single tree, bagging, a forest and AdaBoost, none of which stops early.
 * The tree is the first round of the usual method for the data, which weighs all points alike.
 * @param {Request} present AdaBoost keeps its rounds, if they are enough, and its trees if it is AdaBoost already.
 * @param {boolean} hasTargets
 * @returns {Request[]}
 */
export function familyFor(present, hasTargets) {
  const algorithm = hasTargets ? "r2" : "discrete";
  const { rounds = 0, depth, learning_rate } = present;
  const isBoosting =
    (present.algorithm ?? (hasTargets ? "gradient" : "discrete")) === algorithm && rounds !== 1;
  const models = [
    { rounds: 1, depth: DEEP },
    { algorithm: "bagging" },
    { algorithm: "forest" },
    {
      ...(hasTargets && { algorithm, depth: 3 }),
      ...(isBoosting && { depth, learning_rate }),
      rounds: Math.max(rounds, boot.defaults.rounds),
    },
  ];
  return models.map((model) => /** @type {Request} */ ({ ...model, stop_at_zero_error: false }));
}
