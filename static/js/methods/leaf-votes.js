/** What the methods with no alpha share. Each leaf has its own vote, so formulas are worked for one point. */
import { adaBoostCurves } from "playground/methods/curves.js";
import { countOf, method as discrete, heaviestFirst } from "playground/methods/discrete.js";
import { leafAt } from "playground/model/learners.js";
import { h } from "playground/ui/dom.js";
import { equals, exp, math, over, sub } from "playground/ui/mathml.js";
import { t } from "playground/ui/words.js";

/** @import { Facts, Formula, Method, Telling } from "playground/methods/types.js" */
/** @import { Term } from "playground/ui/mathml.js" */
/** @typedef {Facts & {weights: ArrayLike<number>, row: number}} Example */

/**
 * A formula worked for the selected point, or else for the heaviest.
 * @param {(example: Example) => Formula} formula
 * @returns {Telling["formula"]}
 */
export const forOnePoint = (formula) => (facts) => {
  const { weights, point } = facts;
  if (!weights) return [];
  const row = point ? point - 1 : heaviestFirst(weights)[0];
  const whose = t(point ? "formula.selected" : "formula.example", { point: row + 1 });
  return [[h("span", { class: "hint" }, whose)], ...formula({ ...facts, weights, row })];
};

/** The line "f(x) = … = the leaf's vote". @type {(example: Example, ...working: Element[]) => Element[]} */
export const leafVote = ({ run, round, row, write }, ...working) => [
  math("f", "(", sub("x", row + 1), ")"),
  ...working,
  equals(write.decimal(leafAt(round.learner, run.points[row]).score)),
];

/** The weights of the classes −1 and +1 in the point's leaf. @param {Example} example */
export function leafWeights({ run: { points, truth }, round: { learner }, weights, row, write }) {
  const leaf = leafAt(learner, points[row]);
  const byClass = [0, 0];
  points.forEach((point, i) => {
    if (leafAt(learner, point) === leaf) byClass[truth[i]] += weights[i];
  });
  return byClass.map(write.weight);
}

/** @type {Telling} */
const reweigh = {
  sentence: () => [t("say.reweigh_real")],
  formula: forOnePoint(({ run, round, row, write }) => {
    const own = (/** @type {string} */ name) => sub(name, row + 1);
    const power = leafAt(round.learner, run.points[row]).score * (run.truth[row] ? -1 : 1);
    const z = round.z ?? 1;
    /** @param {Term} factor */
    const times = (factor) => [own("w"), "×", factor];
    return [
      [
        math(...times(over([exp("−", own("y"), "f", "(", own("x"), ")")], [sub("Z", round.round)]))),
        equals(...times(over([exp(write.decimal(power))], [write.decimal(z)]))),
        equals(...times(write.decimal(Math.exp(power) / z))),
      ],
    ];
  }),
};

/**
 * @param {string} sentence The key of the sentence about the vote.
 * @param {(example: Example) => Formula} formula The vote's.
 * @param {Partial<Method["steps"]>} [steps] Any others that differ.
 * @returns {Method}
 */
export const votingByLeaf = (sentence, formula, steps) => ({
  start: discrete.start,
  steps: {
    ...discrete.steps,
    vote: {
      sentence: ({ run, round }) => [
        t(sentence, { mistakes: countOf(run, run.ensembleMistakes(round.round)) }),
      ],
      formula: forOnePoint(formula),
    },
    reweigh,
    ...steps,
  },
  curves: {
    ...adaBoostCurves,
    votes: (run, write) => ({ ...adaBoostCurves.votes(run, write), caption: "theory.no_alpha" }),
  },
  criterion: () => "squares",
  comparesStumps: false,
});
