/** The random forest: bagging in which each split tries only some of the features. */
import { method as bagging } from "playground/methods/bagging.js";
import { h } from "playground/ui/dom.js";
import { learnerWord, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Method } from "playground/methods/types.js" */

/** @type {Method} */
export const method = {
  ...bagging,
  steps: {
    ...bagging.steps,
    pick: {
      ...bagging.steps.pick,
      sentence: ({ run, round }) => [
        ...pieces(run.features > 1 ? "say.grow_forest" : "say.grow_forest_one", {
          learner: learnerWord(run),
          rule: h("b", {}, rule(run, round.learner)),
          tried: String(run.options.max_features),
          total: String(run.features),
        }),
        t(run.hasTargets ? "say.grow_squared" : "say.grow_wrong"),
      ],
    },
  },
};
