/** Bagging: each tree is grown on its own bootstrap sample, and all count the same. */
import { countOf } from "playground/methods/discrete.js";
import { drawSentence, leftOutOf, withCounts } from "playground/methods/draws.js";
import {
  errorCurves,
  lossCurves,
  named,
  noCurves,
  raised,
  valueAt,
  workedFor,
} from "playground/methods/worked.js";
import { leafAt } from "playground/model/learners.js";
import { percent } from "playground/model/numbers.js";
import { missesAfter, missOf, outputsOf, targetsOf, valuesAfter } from "playground/model/values.js";
import { h } from "playground/ui/dom.js";
import { equals, m, math, over, row, sub } from "playground/ui/mathml.js";
import { chip, learnerWord, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Method, Telling } from "playground/methods/types.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/model/types.js" */

const MOST_COUNTS_LISTED = 10;

/** @param {string} key */
const errorOn = (key) => math(m("msub", "E", named(key)));

/** @type {Telling} */
const weigh = {
  title: "step.draw",
  sentence: ({ round }) => [drawSentence("say.bootstrap", round)],
  formula({ run, round, write }) {
    const { counts } = round;
    if (!counts) return [];
    const [left, n] = [leftOutOf(round).length, counts.length];
    const share = [
      math(named("key.left_out")),
      equals(over([String(left)], [String(n)])),
      equals(write.decimal(left / n)),
    ];
    const expected = [
      math(named("formula.expected")),
      equals(raised(["(", "1", "−", "1", "/", String(n), ")"], [String(n)])),
      equals(write.decimal((1 - 1 / n) ** n)),
    ];
    const listed = counts.slice(0, MOST_COUNTS_LISTED).flatMap((count) => [",", String(count)]);
    const first = [
      math("c"),
      equals("(", ...listed.slice(1), ...(n > MOST_COUNTS_LISTED ? [",", "…"] : []), ")"),
    ];
    return run.request.sample_weights ? [first, share] : [first, share, expected];
  },
};

/** A tree's error at each point: 0 or 1, or with targets its squared miss. @type {(run: Run, round: Round) => number[]} */
const errorsOf = (run, { learner }) =>
  run.hasTargets
    ? outputsOf(learner, run.points).map((value, i) => missOf(targetsOf(run)[i], value) ** 2)
    : run.points.map((point, i) => Number(leafAt(learner, point).label !== run.labels[i]));

/** @type {Telling} */
const pick = {
  title: "step.grow",
  sentence: ({ run, round }) => [
    ...pieces("say.grow", { learner: learnerWord(run), rule: h("b", {}, rule(run, round.learner)) }),
    t(run.hasTargets ? "say.grow_squared" : "say.grow_wrong"),
  ],
  formula({ run, round, write }) {
    const { counts } = round;
    if (!counts) return [];
    const errors = errorsOf(run, round);
    return [true, false].flatMap((drawn) => {
      const own = errors.filter((_, i) => counts[i] > 0 === drawn);
      const sum = own.reduce((total, error) => total + error, 0);
      const line = [
        errorOn(drawn ? "formula.drawn" : "key.left_out"),
        equals(over([write.decimal(sum)], [String(own.length)])),
        equals(write.decimal(sum / own.length)),
      ];
      return own.length ? [line] : [];
    });
  },
};

/** How many trees have voted for each point's own class. @type {(run: Run, round: number) => number[]} */
function ownVotes(run, round) {
  const totals = run.totals(round);
  return run.truth.map((k, i) => totals[i * run.classes.length + k]);
}

/** @type {Telling} */
const vote = {
  title: "step.combine",
  sentence: ({ run, round }) =>
    run.hasTargets
      ? [t("say.average", { count: round.round })]
      : [t("say.poll"), t("say.now_wrong", { mistakes: countOf(run, run.ensembleMistakes(round.round)) })],
  formula(facts) {
    const { run, write } = facts;
    const { round } = facts.round;
    if (run.hasTargets) {
      return workedFor(facts, missesAfter(run, round), (i) => {
        const mean = valuesAfter(run, round)[i];
        return [
          [
            math(valueAt("F", round, i)),
            equals(over(["∑", valueAt("h", "t", i)], [String(round)])),
            equals(over([write.decimal(mean * round)], [String(round)])),
            equals(write.decimal(mean)),
          ],
        ];
      });
    }
    const votes = ownVotes(run, round);
    const against = votes.map((count) => round - count);
    return workedFor(facts, against, (i) => [
      [
        h("span", { class: "hint" }, pieces("formula.votes_for", { label: chip(run, run.labels[i]) })),
        equals(over([String(votes[i])], [String(round)])),
        equals(write.decimal(votes[i] / round)),
      ],
    ]);
  },
};

/** @type {Telling} */
const reweigh = {
  title: "step.check",
  sentence({ run, round: { oob_error: error }, write }) {
    if (error === null) return [t("say.check_none")];
    return [
      run.hasTargets
        ? t("say.check_targets", { error: write.decimal(error) })
        : t("say.check", { error: percent(error) }),
    ];
  },
  formula({ run, round: { oob_error: error }, write }) {
    if (error === null) return [];
    const judged = row(m("msub", "F", named("formula.oob")), "(", sub("x", "i"), ")");
    const each = run.hasTargets
      ? [raised(["(", sub("y", "i"), "−", judged, ")"], ["2"])]
      : ["[", judged, "≠", sub("y", "i"), "]"];
    return [[errorOn("formula.oob"), equals(named("formula.mean"), ...each), equals(write.decimal(error))]];
  },
};

/** @type {Method} */
export const method = {
  start: (run) => ({
    sentence: t(`say.start_${run.options.algorithm}`),
    formula: [
      [
        math("F", "(", "x", ")"),
        equals(
          ...(run.hasTargets ? [over(["1"], ["T"]), "∑"] : [named("formula.majority")]),
          ...[sub("h", "t"), "(", "x", ")"],
        ),
      ],
    ],
  }),
  steps: { weigh, pick, vote, reweigh },
  curves: {
    errors: (run, write) =>
      (run.hasTargets ? lossCurves("curve.squared") : errorCurves("curve.title"))(run, write),
    loss: (run, write) =>
      (run.hasTargets ? lossCurves("theory.bagging_targets") : errorCurves("theory.bagging"))(run, write),
    votes: noCurves("theory.no_votes_bagging"),
  },
  // A deep tree's cuts would hide the ensemble, so they show only while the tree is alone.
  staged: (scene, step) => ({ ...withCounts(scene), uncut: step !== "pick" && scene.run.options.depth > 2 }),
  sheet(run, { round, learner, counts }) {
    if (!counts) return;
    return {
      ranks: counts,
      columns: run.hasTargets
        ? [
            ["count", 0, counts],
            ["output", 1, outputsOf(learner, run.points)],
            ["mean", 2, valuesAfter(run, round)],
            ["miss", 2, missesAfter(run, round)],
          ]
        : [
            ["count", 0, counts],
            ["vote", 1, run.points.map((point) => run.indexOf(leafAt(learner, point).label))],
            ["own_votes", 2, ownVotes(run, round)],
            ["says", 2, run.predictions(round)],
          ],
    };
  },
  story: { name: "count", of: (run, round, at) => run.rounds[round - 1]?.counts?.[at] },
  criterion: (_, run) => (run.hasTargets ? "squares" : "gini"),
  comparesStumps: false,
};
