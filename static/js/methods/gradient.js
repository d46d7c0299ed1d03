/** Gradient boosting: each tree is fitted to the residuals, which are minus the slope of the loss. */

import { countOf, rateOf } from "playground/methods/discrete.js";
import { areasOf, drawSentence, leftOutOf } from "playground/methods/draws.js";
import {
  errorCurves,
  lossCurves,
  named,
  noCurves,
  operand,
  raised,
  valueAt,
  workedFor,
} from "playground/methods/worked.js";
import { leafAt } from "playground/model/learners.js";
import { decimal } from "playground/model/numbers.js";
import { divided, missesAfter, missOf, outputsOf, targetsOf, valuesAfter } from "playground/model/values.js";
import { h } from "playground/ui/dom.js";
import { equals, exp, m, math, over, row, sub } from "playground/ui/mathml.js";
import { learnerWord, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Facts, Method, Telling } from "playground/methods/types.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/model/types.js" */
/** @import { Term } from "playground/ui/mathml.js" */

/**
 * @typedef {object} Loss
 * @property {(y: number, F: number) => number} residual
 * @property {(y: Term, F: Term) => Term[]} written The residual's formula.
 * @property {(y: Term, F: Term) => Term[]} of The loss's.
 * @property {(size: number) => number} [curvature] From a residual's size. A leaf's step is ∑ r over the sum of these.
 * @property {() => Term[]} [curved] That as a formula.
 */

const size = () => ["|", sub("r", "i"), "|"];

/** @type {Record<string, Loss>} */
const LOSSES = {
  squared: {
    residual: missOf,
    written: (y, F) => [y, "−", F],
    of: (y, F) => [raised(["(", y, "−", F, ")"], ["2"])],
    curvature: () => 1,
    curved: () => ["1"],
  },
  absolute: {
    residual: (y, F) => (y >= F ? 1 : -1),
    written: (y, F) => ["sign", "(", y, "−", F, ")"],
    of: (y, F) => ["|", y, "−", F, "|"],
  },
  log: {
    residual: (y, F) => (2 * y) / (1 + Math.exp(2 * y * F)),
    written: (y, F) => [over(["2", "·", y], ["1", "+", exp("2", "·", y, "·", F)])],
    of: (y, F) => ["ln", "(", "1", "+", exp("−", "2", y, F), ")"],
    curvature: (r) => r * (2 - r),
    curved: () => [...size(), "(", "2", "−", ...size(), ")"],
  },
  exponential: {
    residual: (y, F) => y * Math.exp(-y * F),
    written: (y, F) => [y, "·", exp("−", y, "·", F)],
    of: (y, F) => [exp("−", y, F)],
    curvature: (r) => r,
    curved: size,
  },
};

/** @param {Run} run */
const lossOf = (run) => LOSSES[String(run.options.loss)];
/** Each point's target, or its class as −1 or +1. @param {Run} run */
const answersOf = (run) => (run.hasTargets ? targetsOf(run) : run.truth.map((k) => 2 * k - 1));
/** @type {(run: Run, round: number) => number[]} */
const scoresAfter = (run, round) => (run.hasTargets ? valuesAfter(run, round) : run.scores(round));
/** @param {Run} run */
const subsamples = (run) => Number(run.options.subsample) < 1;
/** The factor for a point's starting weight, where there are any. @param {Run} run */
const weighted = (run) => (run.request.sample_weights ? [sub("w", "i")] : []);

let latest = { run: /** @type {Run | null} */ (null), round: 0, residuals: /** @type {number[]} */ ([]) };

/** What the next round's tree is fitted to. @type {(run: Run, round: number) => number[]} */
export function residualsAfter(run, round) {
  if (latest.run !== run || latest.round !== round) {
    const [y, { residual }] = [answersOf(run), lossOf(run)];
    latest = { run, round, residuals: scoresAfter(run, round).map((F, i) => residual(y[i], F)) };
  }
  return latest.residuals;
}

/** A round's tree with each leaf's own step γ, before the learning rate shrinks it. @type {(run: Run, round: Round) => Round["learner"]} */
const unshrunk = (run, { learner }) => divided(learner, run.options.learning_rate);

/** A formula for the point that the round began furthest from. @type {(facts: Facts, formula: Parameters<typeof workedFor>[2]) => Element[][]} */
function forOnePoint(facts, formula) {
  const { run, round } = facts;
  const sizes = (run.hasTargets ? missesAfter : residualsAfter)(run, round.round - 1);
  return workedFor(facts, sizes, formula);
}

/** @type {Telling} */
const weigh = {
  title: "step.residuals",
  sentence: ({ run, round }) => [
    t(`say.residuals.${run.options.loss}`),
    subsamples(run) ? drawSentence("say.subsample", round) : "",
  ],
  formula: (facts) =>
    forOnePoint(facts, (i) => {
      const { run, round, write } = facts;
      const [before, { written }] = [round.round - 1, lossOf(run)];
      const [y, F] = [answersOf(run)[i], scoresAfter(run, before)[i]].map(write.decimal);
      return [
        [
          math(sub("r", i + 1)),
          equals(...written(sub("y", i + 1), valueAt("F", before, i))),
          equals(...written(run.hasTargets ? y : operand(y), operand(F))),
          equals(write.decimal(residualsAfter(run, before)[i])),
        ],
      ];
    }),
};

/**
 * The sums above and below the line of a leaf's step, over the drawn points in it. Without starting weights each counts 1.
 * @param {Run} run
 * @param {Round} round
 * @param {number} at A point in the leaf.
 */
export function leafSums(run, { round, learner, counts }, at) {
  const [leaf, { curvature = () => 1 }] = [leafAt(learner, run.points[at]), lossOf(run)];
  let [slope, bend, gross] = [0, 0, 0];
  residualsAfter(run, round - 1).forEach((r, i) => {
    if (leafAt(learner, run.points[i]) !== leaf || counts?.[i] === 0) return;
    const weight = run.request.sample_weights ? run.result.initial_weights[i] : 1;
    slope += weight * r;
    gross += weight * Math.abs(r);
    bend += weight * curvature(Math.abs(r));
  });
  // Residuals that cancel on paper leave dust.
  return [Math.abs(slope) < 1e-12 * gross ? 0 : slope, bend];
}

/** @type {Telling} */
const pick = {
  title: "step.fit",
  sentence: ({ run, round }) =>
    pieces(`say.fit.${run.hasTargets ? run.options.loss : "classes"}`, {
      learner: learnerWord(run),
      rule: h("b", {}, rule(run, unshrunk(run, round))),
    }),
  formula: (facts) =>
    forOnePoint(facts, (i) => {
      const { run, round, write } = facts;
      const { curved } = lossOf(run);
      const step = equals(
        write.decimal(leafAt(round.learner, run.points[i]).score / run.options.learning_rate),
      );
      const inLeaf = (/** @type {Term} */ sign) => m("msub", sign, named("formula.leaf"));
      if (!curved) {
        const median = [inLeaf(named("formula.median")), "(", sub("y", "i"), "−", sub("F", "i"), ")"];
        return [[math("γ"), equals(...median), step]];
      }
      const below =
        run.hasTargets && !run.request.sample_weights ? [inLeaf("n")] : [inLeaf("∑"), ...weighted(run)];
      const symbols = over(
        [inLeaf("∑"), ...weighted(run), sub("r", "i")],
        run.hasTargets ? below : [...below, ...curved()],
      );
      const [slope, bend] = leafSums(run, round, i).map(write.decimal);
      const known = bend !== "0" && (round.counts || !subsamples(run));
      return [[math("γ"), equals(symbols), ...(known ? [equals(over([slope], [bend]))] : []), step]];
    }),
};

/** @type {Telling} */
const vote = {
  title: "step.add",
  sentence: ({ run, round, write }) => [
    t(run.options.learning_rate === 1 ? "say.add" : "say.add_shrunk", {
      learner: learnerWord(run),
      rate: write.decimal(run.options.learning_rate),
    }),
    run.hasTargets ? "" : t("say.now_wrong", { mistakes: countOf(run, run.ensembleMistakes(round.round)) }),
  ],
  formula: (facts) =>
    forOnePoint(facts, (i) => {
      const { run, round, write } = facts;
      const [before, after] = [round.round - 1, round.round].map((at) =>
        write.decimal(scoresAfter(run, at)[i]),
      );
      const step = write.decimal(leafAt(round.learner, run.points[i]).score / run.options.learning_rate);
      const rate = rateOf(facts);
      return [
        [
          math(valueAt("F", round.round, i)),
          equals(valueAt("F", round.round - 1, i), "+", ...rate, "γ"),
          equals(before, "+", ...rate, operand(step)),
          equals(after),
        ],
      ];
    }),
};

/** A small loss keeps four digits, or a late round would seem to change nothing. @param {number} loss */
const fourDigits = (loss) => decimal(loss, loss > 1e-3 && loss < 0.1 ? 3 - Math.floor(Math.log10(loss)) : 4);

/** @type {Telling} */
const reweigh = {
  title: "step.measure",
  sentence({ run, round }) {
    const [before, now] = [run.rounds[round.round - 2], round].map((each) => each?.train_loss);
    const key = before == null ? "say.measure_first" : "say.measure";
    const values = { before: fourDigits(before ?? 0), now: fourDigits(now ?? Infinity) };
    return [t(key, { ...values, loss: t(`loss.${run.options.loss}`), learner: learnerWord(run) })];
  },
  formula({ run, round, write }) {
    const [loss, count] = [round.train_loss ?? Infinity, run.points.length];
    const sum = ["∑", ...weighted(run), ...lossOf(run).of(sub("y", "i"), sub("F", "i"))];
    const working = run.request.sample_weights
      ? [equals(...sum)]
      : [equals(over(["1"], ["n"]), ...sum), equals(over([write.decimal(loss * count)], [String(count)]))];
    return [[math(sub("L", round.round)), ...working, equals(fourDigits(loss))]];
  },
};

/** @type {Method} */
export const method = {
  start(run, write) {
    const how = run.options.start === "zero" ? "zero" : run.hasTargets ? run.options.loss : "classes";
    /** @type {Record<string, () => Term[]>} */
    const best = {
      squared: () => [named("formula.mean"), "(", "y", ")"],
      absolute: () => [named("formula.median"), "(", "y", ")"],
      classes: () => ["1/2", "ln", over([sub("W", "+")], [sub("W", "−")])],
    };
    const working = best[String(how)] ? [equals(...best[String(how)]())] : [];
    return {
      sentence: t("say.start_gradient") + t(`say.start_at.${how}`),
      formula: [[math(row(sub("F", 0), "(", "x", ")")), ...working, equals(write.decimal(run.start))]],
    };
  },
  steps: { weigh, pick, vote, reweigh },
  curves: {
    errors: (run, write) =>
      (run.hasTargets ? lossCurves(`curve.${run.options.loss}`) : errorCurves("curve.title"))(run, write),
    loss: (run, write) => lossCurves(`theory.gradient.${run.options.loss}`)(run, write),
    votes: noCurves("theory.no_votes_gradient"),
  },
  staged(scene, step) {
    const { run, voted } = scene;
    const round = run.rounds[scene.round - 1];
    const fitting = Boolean(round) && (step === "weigh" || step === "pick");
    const sizes =
      run.hasTargets || !run.rounds.length
        ? undefined
        : residualsAfter(run, step === "vote" ? scene.round - 1 : voted);
    return {
      ...scene,
      learner: round && step === "pick" ? unshrunk(run, round) : scene.learner,
      mistakes: [],
      ringless: true,
      afterAdding: step === "vote",
      onResiduals: fitting && run.hasTargets,
      leftOut: fitting ? leftOutOf(round) : [],
      area: sizes ? "residual" : "",
      sizes,
      weights: sizes ? areasOf(sizes) : scene.weights,
    };
  },
  sheet(run, round) {
    const [before, residuals] = [scoresAfter(run, round.round - 1), residualsAfter(run, round.round - 1)];
    return {
      ranks: run.hasTargets ? missesAfter(run, round.round - 1) : residuals,
      columns: [
        ["before", 0, before],
        ["residual", 0, residuals],
        ["step", 1, outputsOf(unshrunk(run, round), run.points)],
        ["after", 2, scoresAfter(run, round.round)],
        ["new_residual", 3, residualsAfter(run, round.round)],
      ],
    };
  },
  story: {
    name: "residual",
    of: (run, _round, at, F) =>
      lossOf(run).residual(Number(run.hasTargets ? run.labels[at] : 2 * run.truth[at] - 1), F),
  },
  criterion: () => "residuals",
  comparesStumps: false,
};
