/** The loss that each method goes down, and what a point's slope on it is to that method. */

/** @import { Run } from "playground/model/run.js" */

/**
 * @typedef {object} Descent
 * @property {string} loss
 * @property {"weight" | "response" | "residual"} role
 */

/** @type {Descent} */
const ADABOOST = { loss: "exponential", role: "weight" };

/** @type {Record<string, Descent>} */
const DESCENTS = {
  discrete: ADABOOST,
  real: ADABOOST,
  gentle: ADABOOST,
  logit: { loss: "log", role: "response" },
  gradient: { loss: "log", role: "residual" },
};

/** Null for a method that goes down no loss. @type {(run: Run) => Descent | null} */
export function descentOf({ options }) {
  const descent = DESCENTS[options.algorithm];
  return descent ? { ...descent, loss: options.loss ?? descent.loss } : null;
}
