/** AdaBoost.R2: a point's loss is its miss as a share of the largest, and the trees' weighted median predicts. */
import { method as discrete, rateOf } from "playground/methods/discrete.js";
import { lossCurves, operand, raised, valueAt, workedFor } from "playground/methods/worked.js";
import { missOf, outputsOf, targetsOf, valuesAfter } from "playground/model/values.js";
import { h } from "playground/ui/dom.js";
import { equals, exp, math, over, sub } from "playground/ui/mathml.js";
import { learnerWord, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Method, Telling } from "playground/methods/types.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/model/types.js" */
/** @import { Term } from "playground/ui/mathml.js" */

/** Each turns a share of the largest miss into a loss. @type {Record<string, {of: (share: number) => number, written: (share: Term) => Term[]}>} */
const SHAPES = {
  linear: { of: (share) => share, written: (share) => [share] },
  square: { of: (share) => share ** 2, written: (share) => [raised(["(", share, ")"], ["2"])] },
  exponential: { of: (share) => -Math.expm1(-share), written: (share) => ["1", "−", exp("−", share)] },
};

/** A round's tree at each point: its miss, the largest miss, and its loss. @type {(run: Run, round: Round) => {misses: number[], largest: number, losses: number[]}} */
export function lossesOf(run, { learner }) {
  const targets = targetsOf(run);
  // A point of starting weight 0 takes no part.
  const misses = outputsOf(learner, run.points).map((value, i) =>
    run.result.initial_weights[i] ? Math.abs(missOf(targets[i], value)) : 0,
  );
  const largest = misses.reduce((most, miss) => Math.max(most, miss), 0);
  const { of } = SHAPES[String(run.options.loss)];
  return { misses, largest, losses: misses.map((miss) => of(miss / (largest || 1))) };
}

/** @param {Round} round */
const betaOf = ({ error }) => Number(error) / (1 - Number(error));
/** Whether the usual formulas hold: the tree is neither perfect nor useless. @param {Round} round */
const isUsual = ({ error, alpha }) => Boolean(error && alpha);

/** @type {Telling} */
const pick = {
  title: "step.fit",
  sentence: ({ run, round }) =>
    pieces("say.pick_r2", { learner: learnerWord(run), rule: h("b", {}, rule(run, round.learner)) }),
  formula(facts) {
    const { run, round, write, weights = [] } = facts;
    const { misses, largest, losses } = lossesOf(run, round);
    const { written } = SHAPES[String(run.options.loss)];
    const mean = [
      math(sub("ε", round.round)),
      equals("∑", sub("w", "i"), sub("L", "i")),
      equals(write.decimal(Number(round.error))),
    ];
    if (!largest || !weights.length) return [mean];
    return workedFor(facts, weights, (i) => [
      [
        math(sub("L", i + 1)),
        equals(...written(over(["|", sub("y", i + 1), "−", valueAt("h", round.round, i), "|"], ["D"]))),
        equals(...written(over([write.decimal(misses[i])], [write.decimal(largest)]))),
        equals(write.decimal(losses[i])),
      ],
      mean,
    ]);
  },
};

/** @type {Telling} */
const vote = {
  sentence: ({ run, round, write }) => [
    t(isUsual(round) ? "say.vote_r2" : round.alpha ? "say.vote_perfect" : "say.vote_r2_useless", {
      learner: learnerWord(run),
      alpha: write.decimal(Number(round.alpha)),
    }),
  ],
  formula(facts) {
    const { round, write } = facts;
    const [alpha, value] = [math(sub("α", round.round)), equals(write.decimal(Number(round.alpha)))];
    if (!isUsual(round)) return [[alpha, value]];
    const odds = (/** @type {() => Term} */ error) => equals(over([error()], ["1", "−", error()]));
    return [
      [
        math(sub("β", round.round)),
        odds(() => sub("ε", round.round)),
        odds(() => write.decimal(Number(round.error))),
        equals(write.decimal(betaOf(round))),
      ],
      [alpha, equals(...rateOf(facts), "ln", over(["1"], [sub("β", round.round)])), value],
    ];
  },
};

/** @type {Telling} */
const reweigh = {
  sentence: ({ round }) => [t(isUsual(round) && round.z ? "say.reweigh_r2" : "say.reweigh_none")],
  formula(facts) {
    const { run, round, write, weights } = facts;
    const { z } = round;
    if (!isUsual(round) || !z) return [[math(sub("w", "i"), "←", sub("w", "i"))]];
    if (!weights) return [];
    const { losses } = lossesOf(run, round);
    /** @param {Term} loss */
    const power = (loss) =>
      rateOf(facts).length ? [...rateOf(facts), "(", "1", "−", loss, ")"] : ["1", "−", loss];
    return workedFor(facts, weights, (i) => {
      /** @param {Term} factor */
      const times = (factor) => [sub("w", i + 1), "×", factor];
      const numbers = raised([write.decimal(betaOf(round))], power(operand(write.decimal(losses[i]))));
      return [
        [
          math(
            ...times(
              over([raised([sub("β", round.round)], power(sub("L", i + 1)))], [sub("Z", round.round)]),
            ),
          ),
          equals(...times(over([numbers], [write.decimal(z)]))),
          equals(...times(write.decimal(Math.exp(-Number(round.alpha) * (1 - losses[i])) / z))),
        ],
      ];
    });
  },
};

/** @type {Method} */
export const method = {
  start: (run, write) => ({ ...discrete.start(run, write), sentence: t("say.start_r2") }),
  steps: {
    weigh: {
      ...discrete.steps.weigh,
      sentence: ({ run, round }) => [
        t(round.round > 1 ? "say.weigh_r2" : "say.weigh_first", { learner: learnerWord(run) }),
      ],
    },
    pick,
    vote,
    reweigh,
  },
  curves: {
    errors: lossCurves("curve.squared"),
    loss: lossCurves("theory.r2"),
    votes: () => ({
      caption: "theory.votes_r2",
      measures: [
        { key: "alpha", dash: "solid" },
        { key: "error", dash: "dash", name: "measure.mean_loss" },
      ],
    }),
  },
  staged: (scene) => ({ ...scene, area: "weight" }),
  sheet(run, round) {
    const [before, after] = [run.weights(round.round - 1), run.weights(round.round)];
    if (!before || !after) return;
    return {
      ranks: before,
      columns: [
        ["weight", 0, before],
        ["output", 1, outputsOf(round.learner, run.points)],
        ["loss", 1, lossesOf(run, round).losses],
        ["median", 2, valuesAfter(run, round.round)],
        ["new_weight", 3, after],
      ],
    };
  },
  criterion: () => "squares",
  comparesStumps: false,
};
