/** Each step's formula with the round's numbers in it, as MathML. A formula is a list of pieces that may wrap. */
import { decimal, voteScale, weightScale } from "playground/numbers.js";
import { boxesOf } from "playground/state/votes.js";
import { t } from "playground/words.js";

/** @import { Run } from "playground/state/run.js" */
/** @import { Round } from "playground/types.js" */
/** @typedef {Element | string} Term */

/**
 * A string becomes a number, a name or a sign by its look, and "1/8" a fraction.
 * @param {Term} term
 * @returns {Element}
 */
function node(term) {
  if (typeof term !== "string") return term;
  if (/^\d+\/\d+$/.test(term)) return m("mfrac", ...term.split("/"));
  const tag = /^−?\d/.test(term) ? "mn" : /^\p{L}$/u.test(term) ? "mi" : "mo";
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.textContent = term;
  if (tag === "mo") element.setAttribute("stretchy", "false");
  if (term === "ln") for (const side of ["lspace", "rspace"]) element.setAttribute(side, "0.15em");
  return element;
}

/**
 * @param {string} tag
 * @param {Term[]} terms
 */
function m(tag, ...terms) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...terms.map(node));
  return element;
}

/** @param {Term[]} terms */
const row = (...terms) => m("mrow", ...terms);
/** @param {Term[]} terms */
const math = (...terms) => m("math", ...terms);
/** @type {(top: Term[], bottom: Term[]) => Element} */
const over = (top, bottom) => m("mfrac", row(...top), row(...bottom));
/** @type {(base: string, index: Term | number) => Element} */
const sub = (base, index) => m("msub", base, typeof index === "number" ? String(index) : index);
/** @param {Term[]} power */
const exp = (...power) => m("msup", "e", row(...power));
/** @param {Term[]} terms */
const equals = (...terms) => math(row(), "=", ...terms);
/** @param {string} key */
const words = (key) => Object.assign(m("mtext"), { textContent: t(key) });

/**
 * A weight as the round began, as a fraction where that is tidy.
 * @param {Round} round
 * @param {ArrayLike<number>} weights
 * @param {number} i
 * @param {boolean} fractions
 */
export function weightText({ worksheet }, weights, i, fractions) {
  return (
    (fractions && worksheet?.rows[i].weight_fraction) || decimal(worksheet?.rows[i].weight ?? weights[i])
  );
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

/**
 * @param {Run} run
 * @param {Round} round
 * @param {boolean} fractions
 */
export function voteFormula({ options, classes }, round, fractions) {
  const rate = options.learning_rate === 1 ? [] : [decimal(options.learning_rate), "·"];
  if (round.alpha === null) return leafFormula(options.algorithm, rate, round);
  const alpha = math(sub("α", round.round));
  const value = equals(decimal(voteScale() * round.alpha));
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

/**
 * @param {string} algorithm
 * @param {Term[]} rate
 * @param {Round} round
 */
function leafFormula(algorithm, rate, { learner }) {
  const [plus, minus] = [() => sub("W", "+"), () => sub("W", "−")];
  const smoothed = (/** @type {Element} */ weight) => [weight, "+", "1", "/", "n"];
  const leaf = {
    real: () => ["1/2", "ln", over(smoothed(plus()), smoothed(minus()))],
    gentle: () => [over([plus(), "−", minus()], [plus(), "+", minus()])],
    logit: () => ["1/2", over(["∑", sub("w", "i"), sub("r", "i")], ["∑", sub("w", "i")])],
  }[algorithm];
  const scores = boxesOf(learner).map((box) => box.leaf.score);
  const [first, second] = scores;
  const named = [{ all: first }, { left: first, right: second }][scores.length - 1] ?? {
    least: Math.min(...scores),
    most: Math.max(...scores),
  };
  const values = Object.entries(named).map(([name, score]) =>
    math(sub("f", words(`formula.${name}`)), "=", decimal(score)),
  );
  return [[math("f"), equals(...rate, ...(leaf?.() ?? []))], values];
}

/**
 * @param {Run} run
 * @param {Round} round
 */
export function reweighFormula({ options }, { alpha, z, round }) {
  const becomes = () => [sub("w", "i"), "←"];
  if (options.algorithm === "logit" || z === null) {
    const p = () => sub("p", "i");
    return [
      [
        math(sub("w", "i"), "∝", p(), "(", "1", "−", p(), ")", ","),
        math(p(), "=", over(["1"], ["1", "+", exp("−", "2", sub("F", "i"))])),
      ],
    ];
  }
  const Z = () => sub("Z", round);
  if (alpha === null) {
    const factor = exp("−", sub("y", "i"), "f", "(", sub("x", "i"), ")");
    return [[math(...becomes(), over([sub("w", "i"), factor], [Z()]), ","), math(Z(), "=", decimal(z))]];
  }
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
