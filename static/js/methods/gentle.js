/** Gentle AdaBoost: a leaf votes the weighted mean of its labels. */
import { rateOf } from "playground/methods/discrete.js";
import { leafVote, leafWeights, votingByLeaf } from "playground/methods/leaf-votes.js";
import { equals, over, sub } from "playground/ui/mathml.js";

export const method = votingByLeaf("say.vote_gentle", (example) => {
  const [minus, plus] = leafWeights(example);
  const symbols = over([sub("W", "+"), "−", sub("W", "−")], [sub("W", "+"), "+", sub("W", "−")]);
  const numbers = over([plus, "−", minus], [plus, "+", minus]);
  return [leafVote(example, equals(...rateOf(example), symbols), equals(...rateOf(example), numbers))];
});
