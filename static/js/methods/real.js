/** Real AdaBoost: a leaf votes half the log-odds of its two classes' weights, each smoothed by 1/n. */
import { rateOf } from "playground/methods/discrete.js";
import { leafVote, leafWeights, votingByLeaf } from "playground/methods/leaf-votes.js";
import { equals, over, sub } from "playground/ui/mathml.js";

/** @import { Term } from "playground/ui/mathml.js" */

export const method = votingByLeaf("say.vote_real", (example) => {
  /** @type {(minus: Term, plus: Term, n: string) => Element} */
  const vote = (minus, plus, n) =>
    equals(...rateOf(example), "1/2", "ln", over([plus, "+", "1", "/", n], [minus, "+", "1", "/", n]));
  const [minus, plus] = leafWeights(example);
  const count = String(example.run.result.initial_weights.filter(Boolean).length);
  return [leafVote(example, vote(sub("W", "−"), sub("W", "+"), "n"), vote(minus, plus, count))];
});
