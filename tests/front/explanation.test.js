/** The Model tab's numbers against Python's `run.explain()`, on the same runs. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { explanationOf } from "playground/model/explanation.js";
import { Run } from "playground/model/run.js";
import { explained, startService } from "./service.js";

const table = {
  points: Array.from({ length: 60 }, (_, i) => [
    ["a", "b", "c", null][i % 4],
    i % 5 ? (7 * i) % 13 : null,
    i % 3,
  ]),
  labels: Array.from({ length: 60 }, (_, i) => (i % 5 && (i * i) % 7 > 1 ? "yes" : "no")),
  categorical: [2],
};
const CASES = {
  "a constant stump": { dataset: "five-points" },
  "thirty features": { dataset: "breast-cancer", test_share: 0.3 },
  "three classes": { dataset: "penguins", test_share: 0.3 },
  "three classes and trees": { dataset: "iris", depth: 3 },
  "real votes": { dataset: "moons", size: 60, algorithm: "real", depth: 2 },
  logit: { dataset: "watermelon-full", algorithm: "logit" },
  "held-out rows": { ...table, test_share: 0.25 },
  "weights with zeros": { ...table, sample_weights: table.labels.map((_, i) => i % 7), depth: 2 },
};
const requests = Object.values(CASES).map((each) => ({
  rounds: 12,
  stop_at_zero_error: false,
  include: [],
  ...each,
}));
const runs = startService(...requests).map((result, i) => new Run(requests[i], result));
// Back and forth, since the page keeps its sums between rounds.
const roundsOf = ({ rounds }) => [rounds.length, 1, 2, 0, 3];
const answers = explained(
  ...runs.flatMap((run) =>
    roundsOf(run).map((round) => ({ request: run.request, round, points: run.points.slice(0, 5) })),
  ),
);

const flat = (value) => (typeof value === "number" ? [value] : Array.from(value).flatMap(flat));

function assertSame(found, expected, what) {
  const [ours, theirs] = [flat(found), flat(expected)];
  assert.equal(ours.length, theirs.length, what);
  assert.ok(
    ours.every((value, i) => Math.abs(value - theirs[i]) < 1e-10),
    `${what}: ${ours} is not ${theirs}`,
  );
}

Object.keys(CASES).forEach((name, i) => {
  test(name, () => {
    const [run, page] = [runs[i], explanationOf(runs[i])];
    for (const python of answers.slice(5 * i, 5 * i + 5)) {
      const { round } = python;
      assertSame(page.base(round), python.base, "base");
      assertSame(page.importances(round), python.importances, "importances");
      const shares = run.points.slice(0, 5).map((point) => page.contributions(round, point));
      assertSame(shares, python.contributions, "contributions");
      assertSame(page.hardest(round).map(Object.values), python.hardest.map(Object.values), "hardest");
      assert.equal(page.hasCurves(round), python.feature_curves !== null);
      for (const { feature, thresholds, categories, scores, missing } of python.feature_curves ?? []) {
        const cells = thresholds ? [...thresholds, 1e300] : [...categories, "unseen"];
        assertSame(page.curve(round, feature, cells), scores, "curve");
        if (missing !== null) assertSame(page.curve(round, feature, [null]), missing, "missing");
      }
      for (const set of ["train", "test"]) {
        assertSame(
          page.roc(round, set).map(Object.values),
          (python[set]?.roc ?? []).map((c) => [
            run.indexOf(c.label),
            c.area,
            c.false_positive_rates,
            c.true_positive_rates,
          ]),
          `${set} ROC`,
        );
      }
    }
  });
});
