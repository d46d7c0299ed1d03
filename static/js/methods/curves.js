/** A run's charts over the rounds. AdaBoost's stand here, apart from its steps, since the first picture has no chart. */
import { methodOf } from "playground/methods/index.js";

/** @import { Charts } from "playground/methods/types.js" */
/** @import { Run } from "playground/model/run.js" */

/** @type {Charts} */
export const adaBoostCurves = {
  errors: (_, { doubled }) => ({
    caption: "curve.title",
    measures: [
      { key: "train_error", dash: "solid" },
      { key: "test_error", dash: "dash" },
      // With alpha doubled the Z's on show are other numbers, and the bound is not their product.
      { key: "z_product", dash: "dot", bound: true, name: doubled ? "measure.bound" : undefined },
    ],
  }),
  loss({ rounds: [first] }, { doubled }) {
    const bounded = first.z_product !== null;
    const withLoss = bounded ? (doubled ? "theory.loss_halved" : "theory.loss") : "theory.loss_only";
    return {
      caption: first.exp_loss === null ? "theory.no_loss" : withLoss,
      measures: [
        { key: "train_error", dash: "solid" },
        // For two classes the exponential loss is the product of the Z's, so one line stands for both.
        { key: "exp_loss", dash: "dash", name: bounded && !doubled ? "theory.loss_is_bound" : undefined },
        { key: "edge_bound", dash: "dot", bound: true },
      ],
    };
  },
  votes: (_, { doubled }) => ({
    caption: "theory.votes",
    measures: [
      { key: "alpha", dash: "solid", scale: doubled ? 2 : 1 },
      { key: "error", dash: "dash" },
    ],
  }),
};

/** @param {Run} run */
export const chartsOf = (run) => methodOf(run).curves ?? adaBoostCurves;
