/** The formulas of Real AdaBoost, Gentle AdaBoost and LogitBoost, worked through for one point. */
import { rateOf } from "playground/methods/formulas.js";
import { leafAt } from "playground/model/learners.js";
import { decimal, weight } from "playground/model/numbers.js";
import { equals, exp, math, over, sub } from "playground/ui/mathml.js";

/** @import { Term } from "playground/ui/mathml.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/types.js" */

/**
 * The vote of the leaf that a point falls in.
 * @param {Run} run
 * @param {Round} round
 * @param {ArrayLike<number>} weights As the round began.
 * @param {number} row
 */
export function leafFormula({ options, points, truth, result }, { learner }, weights, row) {
  const leaf = leafAt(learner, points[row]);
  const byClass = [0, 0];
  points.forEach((point, i) => {
    if (leafAt(learner, point) === leaf) byClass[truth[i]] += weights[i];
  });
  const [minus, plus] = byClass.map(weight);
  const name = math("f", "(", sub("x", row + 1), ")");
  const value = equals(decimal(leaf.score));
  const rate = rateOf(options);
  const w = () => sub("w", "i");
  if (options.algorithm === "logit") {
    const p = () => sub("p", "i");
    const response = over(["[", sub("y", "i"), "=", "+", "1", "]", "−", p()], [p(), "(", "1", "−", p(), ")"]);
    return [
      [name, equals(...rate, "1/2", over(["∑", w(), sub("r", "i")], ["∑", w()])), value],
      [math(sub("r", "i"), "=", response)],
    ];
  }
  /** @type {(plus: () => Term, minus: () => Term, n: string) => Element} */
  const vote = (plus, minus, n) =>
    options.algorithm === "real"
      ? equals(...rate, "1/2", "ln", over([plus(), "+", "1", "/", n], [minus(), "+", "1", "/", n]))
      : equals(...rate, over([plus(), "−", minus()], [plus(), "+", minus()]));
  const [positive, negative] = ["+", "−"].map((sign) => () => sub("W", sign));
  const count = String(result.initial_weights.filter(Boolean).length);
  return [
    [
      name,
      vote(positive, negative, "n"),
      vote(
        () => plus,
        () => minus,
        count,
      ),
      value,
    ],
  ];
}

/**
 * How a point's weight changes.
 * @param {Run} run
 * @param {Round} round
 * @param {ArrayLike<number>} weights After the round.
 * @param {number} row
 */
export function updateFormula(run, { learner, round, z }, weights, row) {
  const own = (/** @type {string} */ name) => sub(name, row + 1);
  if (z === null || run.options.algorithm === "logit") {
    const [minus, plus] = run.totals(round).subarray(2 * row);
    const p = () => sub("p", "i");
    const logistic = over(["1"], ["1", "+", exp("−", "2", own("F"))]);
    return [
      [math(own("p")), equals(logistic), equals(decimal(1 / (1 + Math.exp(2 * (minus - plus)))))],
      [
        math(own("w")),
        equals(over([own("p"), "(", "1", "−", own("p"), ")"], ["∑", p(), "(", "1", "−", p(), ")"])),
        equals(weight(weights[row])),
      ],
    ];
  }
  const power = leafAt(learner, run.points[row]).score * (run.truth[row] ? -1 : 1);
  /** @param {Term} factor */
  const times = (factor) => [own("w"), "×", factor];
  return [
    [
      math(...times(over([exp("−", own("y"), "f", "(", own("x"), ")")], [sub("Z", round)]))),
      equals(...times(over([exp(decimal(power))], [decimal(z)]))),
      equals(...times(decimal(Math.exp(power) / z))),
    ],
  ];
}
