/** Each step's formula with the round's numbers in it, as MathML. A formula is a list of pieces that may wrap. */

import { decimal, voteScale, weight, weightScale } from "playground/model/numbers.js";
import { equals, exp, m, math, over, row, sub, words } from "playground/ui/mathml.js";

/** @import { Term } from "playground/ui/mathml.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/types.js" */

/**
 * A weight as the round began, as a fraction where that is tidy.
 * @param {Round} round
 * @param {ArrayLike<number>} weights
 * @param {number} i
 * @param {boolean} fractions
 */
export function weightText({ worksheet }, weights, i, fractions) {
  const exact = worksheet?.rows[i];
  return exact ? (fractions && exact.weight_fraction) || decimal(exact.weight) : weight(weights[i]);
}

/** @type {(round: Round, fractions: boolean) => string} */
export const errorText = (round, fractions) =>
  (fractions && round.worksheet?.error_fraction) || decimal(round.error);

/** @param {Run} run */
export function startFormula({ points, request, result }) {
  if (request.sample_weights) return [[math("∑", sub("w", "i")), equals("1")]];
  return [
    [
      math(sub("w", "i")),
      equals(over(["1"], ["n"])),
      equals(`1/${points.length}`),
      equals(decimal(result.initial_weights[0])),
    ],
  ];
}

/**
 * @param {Round} round
 * @param {ArrayLike<number>} weights
 * @param {number[]} rows The points to list.
 * @param {boolean} fractions
 */
export const weighFormula = (round, weights, rows, fractions) => [
  rows.map((i, at) =>
    math(sub("w", i + 1), "=", weightText(round, weights, i, fractions), at < rows.length - 1 ? "," : row()),
  ),
];

/**
 * @param {Round} round
 * @param {ArrayLike<number> | undefined} weights
 * @param {number[]} mistakes
 * @param {boolean} fractions
 * @param {boolean} rounded Rounded weights need not sum to 1, so the error is their share of the total.
 */
export function pickFormula(round, weights, mistakes, fractions, rounded) {
  /** @param {(i: number) => Term} term */
  const sum = (term) => equals(...mistakes.flatMap((i) => ["+", term(i)]).slice(1));
  const listed = weights && mistakes.length > 0 && mistakes.length <= 4;
  const error = errorText(round, fractions);
  return [
    [
      math(sub("ε", round.round)),
      listed ? sum((i) => sub("w", i + 1)) : equals(m("munder", "∑", words("formula.wrong")), sub("w", "i")),
      ...(listed && (mistakes.length > 1 || rounded)
        ? [sum((i) => weightText(round, weights, i, fractions))]
        : []),
      math(row(), rounded ? "≈" : "=", error),
      ...(error.includes("/") ? [equals(decimal(round.error))] : []),
    ],
  ];
}

/** The learning rate as a factor, if it is not 1. @param {Run["options"]} options */
export const rateOf = ({ learning_rate }) => (learning_rate === 1 ? [] : [decimal(learning_rate), "·"]);

/**
 * @param {Run} run
 * @param {Round} round
 * @param {boolean} fractions
 */
export function voteFormula({ options, classes }, round, fractions) {
  const rate = rateOf(options);
  const alpha = math(sub("α", round.round));
  const value = equals(decimal(voteScale() * (round.alpha ?? 0)));
  if (round.error === 0) return [[alpha, value]];
  const factor = [...rate, ...(voteScale() === 1 ? ["1/2"] : [])];
  /** @type {(odds: Element) => Element} */
  const vote = (odds) => {
    if (classes.length === 2) return equals(...factor, "ln", odds);
    const sum = ["ln", odds, "+", "ln", String(classes.length - 1)];
    return equals(...factor, ...(factor.length ? ["(", ...sum, ")"] : sum));
  };
  const [wrong, whole] = errorText(round, fractions).split("/");
  const odds = whole
    ? over([String(Number(whole) - Number(wrong))], [wrong])
    : over(["1", "−", wrong], [wrong]);
  return [[alpha, vote(over(["1", "−", sub("ε", round.round)], [sub("ε", round.round)])), vote(odds), value]];
}

/** @param {Round} round */
export function reweighFormula({ round, error, ...numbers }) {
  if (error === 0) return [[math(sub("w", "i"), "←", sub("w", "i"))]];
  const [alpha, z] = [numbers.alpha ?? 0, numbers.z ?? 1];
  const Z = () => sub("Z", round);
  const doubled = voteScale() === 2;
  const total = decimal(weightScale(alpha) * z);
  /** @type {(key: string, sign: 1 | -1) => Element[]} */
  const line = (key, sign) => {
    const minus = sign < 0 ? ["−"] : [];
    /** @param {Term} power */
    const top = (power) => [doubled && sign < 0 ? "1" : exp(...minus, power)];
    return [
      math(words(key)),
      math(sub("w", "i"), "×", over(top(sub("α", round)), [Z()])),
      equals(sub("w", "i"), "×", over(top(decimal(voteScale() * alpha)), [total])),
      equals(sub("w", "i"), "×", decimal(Math.exp(sign * alpha) / z)),
    ];
  };
  return [line("formula.if_wrong", 1), line("formula.if_right", -1)];
}
