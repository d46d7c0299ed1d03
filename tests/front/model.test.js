/** A run, read without a browser, against the engine's own numbers. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { boxesOf, leafAt, winner } from "playground/model/learners.js";
import { notation } from "playground/model/numbers.js";
import { Run } from "playground/model/run.js";
import { startService } from "./service.js";

const include = ["packed_weights", "weights", "margins"];
const REQUESTS = [
  { dataset: "moons", size: 40, rounds: 8, stop_at_zero_error: false, include },
  { dataset: "moons", size: 40, rounds: 8, algorithm: "real", depth: 2, include },
  { dataset: "iris", rounds: 8, include },
  {
    points: [
      [1, 2, 3],
      [2, 1, 0],
      [0, 0, 9],
    ],
    labels: ["a", "b", "a"],
    include,
  },
  ...[1, 2].map((depth) => ({
    points: Array.from({ length: 60 }, (_, i) => [
      ["a", "b", "c", null][i % 4],
      i % 5 ? (7 * i) % 13 : null,
      i % 3,
    ]),
    labels: Array.from({ length: 60 }, (_, i) => (i % 5 && (i * i) % 7 > 1 ? "yes" : "no")),
    row_names: Array.from({ length: 60 }, (_, i) => `r${i}`),
    categorical: [2],
    test_share: 0.25,
    rounds: 12,
    depth,
    include,
  })),
];
const runs = startService(...REQUESTS).map((result, i) => new Run(REQUESTS[i], result));

function assertNear(found, expected, tolerance) {
  assert.equal(found.length, expected.length);
  for (const [i, value] of expected.entries()) assert.ok(Math.abs(found[i] - value) <= tolerance, `at ${i}`);
}

test("weights, margins and mistakes are the engine's, in whatever order rounds are read", () => {
  for (const run of runs) {
    for (const { round, weights, margins, train_error } of [...run.rounds, ...run.rounds.toReversed()]) {
      assertNear(run.weights(round), weights, 1e-7);
      assertNear(run.margins(round), margins, 1e-12);
      assertNear([run.ensembleMistakes(round).length / run.points.length], [train_error], 1e-12);
    }
  }
});

test("rows that are held out are the test set, and the others keep their names", () => {
  for (const run of runs.slice(-2)) {
    const { round, test_error } = run.rounds.at(-1);
    const wrong = run.predictions(round, run.testPoints).filter((said, i) => said !== run.testTruth[i]);
    assert.deepEqual([run.points.length, wrong.length / 15], [45, test_error]);
    const kept = run.result.row_names.filter((_, row) => !run.result.held_out.includes(row));
    assert.deepEqual(
      run.points.map((_, i) => run.nameOf(i)),
      kept,
    );
  }
});

test("features are counted from the data, which may have no bounds", () => {
  assert.deepEqual([runs[3].bounds, runs[3].features, runs[3].names], [null, 3, ["x₁", "x₂", "x₃"]]);
});

test("points that cannot be trained on are still a run, in the colours that they had", () => {
  const run = Run.untrained({ points: [[1], [4]], labels: ["b", "b"] }, {}, ["a", "b"]);
  assert.deepEqual([run.truth, run.names, run.bounds.x, run.rounds], [[1, 1], ["x"], [0, 5], []]);
  assert.equal(Run.untrained({ points: [], labels: [], bounds: { x: [0, 1] } }, {}).features, 1);
});

test("a point on a threshold goes left, and lies in its leaf's box", () => {
  const [left, right] = [-1, 1].map((label) => ({ label, score: label }));
  const stump = { feature: 1, threshold: 2, left, right };
  assert.equal(leafAt(stump, [9, 2]), left);
  assert.deepEqual(boxesOf(stump)[0], { leaf: left, low: [-Infinity, -Infinity], high: [Infinity, 2] });
});

test("a tie goes to the later of two classes, and to the earliest of more", () => {
  assert.deepEqual([winner([0.1 + 0.2, 0.3], 0, 2), winner([0, 0.3, 0.1 + 0.2], 0, 3)], [1, 1]);
});

test("fractions are written only where they are wanted and known", () => {
  const round = { error: 0.125, worksheet: { error_fraction: "1/8" } };
  const [on, off] = [true, false].map((fractions) => notation({ fractions }));
  assert.deepEqual(
    [on.error(round), off.error(round), on.error({ error: 0.125 })],
    ["1/8", "0.125", "0.125"],
  );
});
