/** LogitBoost: a leaf takes a Newton step on the logistic loss, and weights come from the probabilities. */
import { method as discrete, rateOf } from "playground/methods/discrete.js";
import { forOnePoint, leafVote, votingByLeaf } from "playground/methods/leaf-votes.js";
import { equals, exp, math, over, sub } from "playground/ui/mathml.js";
import { learnerWord } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** p(1 − p). @param {string | number} index */
const variance = (index) => [sub("p", index), "(", "1", "−", sub("p", index), ")"];

export const method = votingByLeaf(
  "say.vote_logit",
  (example) => {
    const mean = over(["∑", sub("w", "i"), sub("r", "i")], ["∑", sub("w", "i")]);
    const response = over(["[", sub("y", "i"), "=", "+", "1", "]", "−", sub("p", "i")], variance("i"));
    return [leafVote(example, equals(...rateOf(example), "1/2", mean)), [math(sub("r", "i"), "=", response)]];
  },
  {
    weigh: {
      ...discrete.steps.weigh,
      sentence: ({ run, round }) => [
        t(round.round > 1 ? "say.weigh_logit" : "say.weigh_first", { learner: learnerWord(run) }),
      ],
    },
    reweigh: {
      sentence: () => [t("say.reweigh_logit")],
      formula: forOnePoint(({ run, round, weights, row, write }) => {
        const [minus, plus] = run.totals(round.round).subarray(2 * row);
        const logistic = over(["1"], ["1", "+", exp("−", "2", sub("F", row + 1))]);
        const probability = 1 / (1 + Math.exp(2 * (minus - plus)));
        const share = over(variance(row + 1), ["∑", ...variance("i")]);
        return [
          [math(sub("p", row + 1)), equals(logistic), equals(write.decimal(probability))],
          [math(sub("w", row + 1)), equals(share), equals(write.weight(weights[row]))],
        ];
      }),
    },
  },
);
