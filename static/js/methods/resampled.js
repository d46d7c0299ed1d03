/** Boosting by resampling: the learner is fitted to points drawn by weight, and judged on all of them. */
import { drawSentence, withCounts } from "playground/methods/draws.js";
import { h } from "playground/ui/dom.js";
import { learnerWord, rule } from "playground/ui/phrases.js";
import { pieces } from "playground/ui/words.js";

/** @import { Method } from "playground/methods/types.js" */

/** @type {(method: Method) => Method} */
export const resampled = (method) => ({
  ...method,
  steps: {
    ...method.steps,
    weigh: {
      ...method.steps.weigh,
      title: "step.draw",
      sentence: ({ round }) => [drawSentence("say.resample", round)],
    },
    pick: {
      ...method.steps.pick,
      sentence: ({ run, round }) =>
        pieces("say.pick_resampled", {
          learner: learnerWord(run),
          rule: h("b", {}, rule(run, round.learner)),
        }),
    },
  },
  staged: (scene, step) =>
    step === "weigh" || step === "pick" ? withCounts(scene) : { ...scene, area: "weight" },
  comparesStumps: false,
});
