/** The page's reading of sums, means, votes and weighted medians, against the engine's own numbers. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { leafSums, residualsAfter } from "playground/methods/gradient.js";
import { fetchMethod, methodOf } from "playground/methods/index.js";
import { explanationOf } from "playground/model/explanation.js";
import { leafAt } from "playground/model/learners.js";
import { Run } from "playground/model/run.js";
import { scaleOf } from "playground/model/scales.js";
import { valuesAfter } from "playground/model/values.js";
import { cellsOf } from "playground/stage/regions.js";
import { sceneOf } from "playground/stage/scene.js";
import { valueCells } from "playground/stage/value-colours.js";
import { stairsOf } from "playground/stage/values.js";
import { explained, startService } from "./service.js";

const TABLE = {
  points: Array.from({ length: 40 }, (_, i) => [
    ["a", "b", "c", null][i % 4],
    i % 5 ? (7 * i) % 13 : null,
    i,
  ]),
  targets: Array.from({ length: 40 }, (_, i) => 1e-12 * (((i * i) % 7) + i / 9)),
  sample_weights: Array.from({ length: 40 }, (_, i) => 1 + (i % 3)),
  test_share: 0.25,
};
const [SINE, HILLS, MOONS] = ["sine", "hills", "moons"].map((dataset) => ({ dataset, size: 41 }));
const REQUESTS = [
  { ...SINE, learning_rate: 0.5 },
  { ...SINE, algorithm: "bagging" },
  { ...SINE, algorithm: "r2", depth: 3, loss: "square", resample: true },
  { ...HILLS, loss: "absolute", start: "zero", depth: 2 },
  { ...HILLS, algorithm: "forest", depth: 4 },
  { ...HILLS, algorithm: "r2", depth: 3, loss: "exponential", learning_rate: 0.5 },
  { ...TABLE, depth: 2, subsample: 0.7 },
  { ...TABLE, algorithm: "r2", depth: 3 },
  { ...MOONS, flip: 0.2, algorithm: "gradient", subsample: 0.6, learning_rate: 0.5 },
  { dataset: "ten-points", algorithm: "gradient", loss: "exponential" },
  { ...MOONS, algorithm: "bagging" },
  { dataset: "iris", algorithm: "forest" },
].map((request) => ({ rounds: 6, stop_at_zero_error: false, ...request }));
const include = ["margins", "residuals", "counts", "worksheet", "packed_weights"];
const results = startService(...REQUESTS.map((request) => ({ ...request, include })));
const runs = results.map((result, i) => new Run(REQUESTS[i], result));
for (const { options } of runs) await fetchMethod(options.algorithm, true);

const scoresIn = ({ rows }) => rows.map(({ score }) => score);

/** To a share of the largest expected value. */
function assertNear(found, expected, share = 1e-11) {
  const tolerance = share * Math.max(...expected.map(Math.abs));
  assert.equal(found.length, expected.length);
  for (const [i, value] of expected.entries())
    assert.ok(Math.abs(found[i] - value) <= tolerance, `at ${i}: ${found[i]} is not ${value}`);
}

test("predictions, margins and residuals are the engine's, in whatever order rounds are read", () => {
  for (const run of runs) {
    assert.ok(run.rounds.length > 1);
    for (const { round, worksheet, margins, residuals } of [...run.rounds, ...run.rounds.toReversed()]) {
      if (run.hasTargets) assertNear(valuesAfter(run, round), scoresIn(worksheet));
      else assertNear(run.margins(round), margins);
      if (residuals) assertNear(residualsAfter(run, round - 1), residuals);
    }
  }
});

test("each method's table has the numbers of the engine's worksheet", () => {
  const SAME = { after: "score", median: "score", mean: "score" };
  for (const run of runs) {
    for (const round of run.rounds) {
      const { rows } = round.worksheet;
      const checked = methodOf(run)
        .sheet(run, round)
        .columns.filter(([key, , cells]) => {
          const own = {
            step: (row) => row.output / run.options.learning_rate,
            vote: (row) => run.indexOf(row.vote),
            says: (row) => run.indexOf(row.prediction),
          }[key];
          const expected = rows.map(own ?? ((row) => row[SAME[key] ?? key]));
          if (expected[0] !== undefined) assertNear(cells, expected, key.endsWith("weight") ? 1e-7 : 1e-11);
          return expected[0] !== undefined;
        });
      assert.ok(checked.length >= 3);
    }
  }
});

test("the sums in the formula of a leaf's step give that step", () => {
  for (const run of runs.filter(({ options }) => options.start && options.loss !== "absolute")) {
    for (const round of run.rounds) {
      const sums = run.points.map((_, i) => leafSums(run, round, i));
      assertNear(
        sums.map(([slope, bend]) => (run.options.learning_rate * slope) / bend),
        run.points.map((point) => leafAt(round.learner, point).score),
      );
    }
  }
});

test("staircases and regions have the model's value at every point", () => {
  const SIDE = 1e6;
  for (const run of runs.filter(({ drawable, classes }) => drawable && classes.length < 3)) {
    const { round, worksheet } = run.rounds.at(-1);
    const scores = scoresIn(worksheet);
    const [x, y] = run.names.map((_, feature) => scaleOf(run, feature));
    if (y) {
      const { xs, ys, values, winners, leads } = run.hasTargets
        ? valueCells({ run, learner: null, ensemble: round }, { x, y }, SIDE, SIDE)
        : cellsOf(run, run.boxesUpTo(round), { x, y }, SIDE, SIDE);
      const pixel = (value, { range: [low, high] }) => (SIDE * (value - low)) / (high - low);
      const found = run.points.map(([across, up]) => {
        const row = ys.findLastIndex((edge) => edge <= SIDE - pixel(up, y) + 1);
        const cell = row * xs.length + xs.findLastIndex((edge) => edge < pixel(across, x) - 1);
        return values ? values[cell] : leads[cell] * (2 * winners[cell] - 1);
      });
      assertNear(found, scores, 1e-6);
    } else if (run.hasTargets) {
      const corners = stairsOf(run, x, (points) => valuesAfter(run, round, points));
      assertNear(
        run.points.map(([across]) => corners.find(([to]) => across <= to)[1]),
        scores,
      );
    }
  }
});

test("a draw sizes the markers and names the points that it left out", () => {
  for (const run of runs.filter(({ options }) => options.resample || options.algorithm === "bagging")) {
    const { weights, leftOut } = sceneOf(run, { round: 2, step: "pick", solo: 0, trial: null, compared: [] });
    const { counts } = run.rounds[1];
    assertNear(
      weights,
      counts.map((count) => count / counts.length),
      1e-7,
    );
    assert.deepEqual(
      leftOut,
      [...counts.keys()].filter((row) => counts[row] === 0),
    );
  }
});

test("the Model tab's numbers are those of the engine's explanation", () => {
  const sums = runs.filter(({ combine }) => combine !== "median");
  const bodies = sums.map(({ request, points }) => ({ request, round: 4, points: points.slice(0, 3) }));
  for (const [i, expected] of explained(...bodies).entries()) {
    const [run, own] = [sums[i], explanationOf(sums[i])];
    assertNear(own.importances(4), expected.importances);
    const parts = (point) => own.contributions(4, point).flatMap((score) => [...score]);
    assertNear(
      [...own.base(4), ...bodies[i].points.flatMap(parts)],
      [expected.base, expected.contributions].flat(4),
    );
    assertNear(
      own.hardest(4).map(({ mean }) => mean),
      expected.hardest.map((row) => (run.hasTargets ? row.mean_miss : row.mean_margin)),
    );
  }
});
