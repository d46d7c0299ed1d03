/** Discrete AdaBoost, and SAMME past two classes. The other methods borrow the steps that they share with it. */
import { h } from "playground/ui/dom.js";
import { equals, exp, m, math, over, row, sub, words } from "playground/ui/mathml.js";
import { learnerWord, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Facts, Method, Telling } from "playground/methods/types.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Term } from "playground/ui/mathml.js" */

const MOST_WEIGHTS_LISTED = 10;
const MOST_MISTAKES_LISTED = 4;

/** @param {ArrayLike<number>} weights */
export const heaviestFirst = (weights) =>
  Array.from(weights, (_, i) => i).sort((a, b) => weights[b] - weights[a]);

/** @type {(run: Run, rows: number[]) => string} */
export const countOf = (run, rows) => t("say.mistakes", { count: rows.length, total: run.points.length });

/** The learning rate as a factor, if it is not 1. @param {Facts} facts */
export const rateOf = ({ run: { options }, write }) =>
  options.learning_rate === 1 ? [] : [write.decimal(options.learning_rate), "·"];

/** A point's weight as the round began. @type {(facts: Facts, i: number) => string} */
function weightText({ round, weights = [], write }, i) {
  const exact = round.worksheet?.rows[i];
  return exact ? write.tidy(exact.weight, exact.weight_fraction) : write.weight(weights[i]);
}

/** @type {Telling} */
const weigh = {
  sentence: ({ run, round }) => [
    t(round.round > 1 ? "say.weigh" : "say.weigh_first", { learner: learnerWord(run) }),
  ],
  formula(facts) {
    const { run, round, weights } = facts;
    if (!weights) return [];
    const many = weights.length > MOST_WEIGHTS_LISTED;
    const rows = many ? heaviestFirst(weights).slice(0, 3) : run.points.map((_, i) => i);
    const line = rows.map((i, at) =>
      math(sub("w", i + 1), "=", weightText(facts, i), at < rows.length - 1 ? "," : row()),
    );
    return many && round.round > 1 ? [[h("span", { class: "hint" }, t("formula.heaviest"))], line] : [line];
  },
};

/** @type {Telling} */
const pick = {
  sentence: ({ run, round, reason }) =>
    pieces(`say.pick_${reason}`, {
      learner: learnerWord(run),
      rule: h("b", {}, rule(run, round.learner)),
      mistakes: countOf(run, run.mistakesOf(round.learner)),
    }),
  formula(facts) {
    const { run, round, weights, write } = facts;
    const mistakes = run.mistakesOf(round.learner);
    /** @param {(i: number) => Term} term */
    const sum = (term) => equals(...mistakes.flatMap((i) => ["+", term(i)]).slice(1));
    const listed = weights && mistakes.length > 0 && mistakes.length <= MOST_MISTAKES_LISTED;
    const error = write.error(round);
    // Rounded weights need not sum to 1, so the error is their share of the total and not their sum.
    const rounded = run.options.rounding;
    return [
      [
        math(sub("ε", round.round)),
        listed
          ? sum((i) => sub("w", i + 1))
          : equals(m("munder", "∑", words("formula.wrong")), sub("w", "i")),
        ...(listed && (mistakes.length > 1 || rounded) ? [sum((i) => weightText(facts, i))] : []),
        math(row(), rounded ? "≈" : "=", error),
        ...(error.includes("/") ? [equals(write.decimal(round.error))] : []),
      ],
    ];
  },
};

/** @type {Telling} */
const vote = {
  sentence: ({ run, round, write }) => [
    t(round.error === 0 ? "say.vote_perfect" : "say.vote", {
      learner: learnerWord(run),
      alpha: write.vote(round.alpha ?? 0),
      mistakes: countOf(run, run.ensembleMistakes(round.round)),
    }),
  ],
  formula(facts) {
    const { run, round, write } = facts;
    const alpha = math(sub("α", round.round));
    const value = equals(write.vote(round.alpha ?? 0));
    if (round.error === 0) return [[alpha, value]];
    const factor = [...rateOf(facts), ...(write.doubled ? [] : ["1/2"])];
    /** @type {(odds: Element) => Element} */
    const logOf = (odds) => {
      if (run.classes.length === 2) return equals(...factor, "ln", odds);
      const sum = ["ln", odds, "+", "ln", String(run.classes.length - 1)];
      return equals(...factor, ...(factor.length ? ["(", ...sum, ")"] : sum));
    };
    const [wrong, whole] = write.error(round).split("/");
    const odds = over(whole ? [String(Number(whole) - Number(wrong))] : ["1", "−", wrong], [wrong]);
    const error = () => sub("ε", round.round);
    return [[alpha, logOf(over(["1", "−", error()], [error()])), logOf(odds), value]];
  },
};

/** @type {Telling} */
const reweigh = {
  sentence({ run, round }) {
    if (round.alpha === 0) return [t("say.reweigh_idle")];
    return [t(round.error === 0 ? "say.reweigh_perfect" : "say.reweigh", { learner: learnerWord(run) })];
  },
  formula({ round, write }) {
    if (round.error === 0) return [[math(sub("w", "i"), "←", sub("w", "i"))]];
    const [alpha, z] = [round.alpha ?? 0, round.z ?? 1];
    /** @type {(key: string, sign: 1 | -1) => Element[]} */
    const line = (key, sign) => {
      /** @param {Term} power */
      const top = (power) => [sign > 0 ? exp(power) : write.doubled ? "1" : exp("−", power)];
      return [
        math(words(key)),
        math(sub("w", "i"), "×", over(top(sub("α", round.round)), [sub("Z", round.round)])),
        equals(sub("w", "i"), "×", over(top(write.vote(alpha)), [write.unnormalised(z, alpha)])),
        equals(sub("w", "i"), "×", write.decimal(Math.exp(sign * alpha) / z)),
      ];
    };
    return [line("formula.if_wrong", 1), line("formula.if_right", -1)];
  },
};

/** @type {Method} */
export const method = {
  start({ points, request, result }, write) {
    const even = [over(["1"], ["n"]), `1/${points.length}`, write.decimal(result.initial_weights[0] ?? 0)];
    return {
      sentence: t(request.sample_weights ? "say.start_weighted" : "say.start", { count: points.length }),
      formula: request.sample_weights
        ? [[math("∑", sub("w", "i")), equals("1")]]
        : [[math(sub("w", "i")), ...even.map((term) => equals(term))]],
    };
  },
  steps: { weigh, pick, vote, reweigh },
  criterion: (options) => options.criterion ?? "error",
  comparesStumps: true,
};
