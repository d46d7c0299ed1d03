/** The Slopes topic's figure and sentence, against the engine's weights. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { descentOf } from "playground/methods/descents.js";
import { Run } from "playground/model/run.js";
import { slopesAt } from "playground/panels/slopes.js";
import { slopesFigure } from "playground/panels/slopes-figure.js";
import { update } from "playground/state/store.js";
import { startService } from "./service.js";
import { startWords } from "./words.js";

const MOONS = { dataset: "moons", size: 30, flip: 0.1, rounds: 12, stop_at_zero_error: false };
const CASES = {
  five: { dataset: "five-points" },
  discrete: MOONS,
  shrunken: { ...MOONS, learning_rate: 0.3, depth: 2 },
  real: { ...MOONS, algorithm: "real" },
  gentle: { ...MOONS, algorithm: "gentle" },
  weighted: { points: [[1], [2], [3], [4]], labels: [0, 1, 0, 1], sample_weights: [1, 2, 3, 4], rounds: 3 },
  gradient: { ...MOONS, algorithm: "gradient", flip: 0.3, learning_rate: 0.5 },
  squared: { dataset: "sine", size: 20, rounds: 5 },
  absolute: { dataset: "sine", size: 20, rounds: 5, loss: "absolute", start: "zero" },
  logit: { ...MOONS, algorithm: "logit" },
};
const results = startService(
  ...Object.values(CASES).map((request) => ({ ...request, include: ["weights", "residuals"] })),
);
const runs = Object.fromEntries(
  Object.keys(CASES).map((name, i) => [name, new Run(CASES[name], results[i])]),
);
await startWords();

const at = (run, round, point = 0, step = "reweigh") => slopesAt(run, descentOf(run), { point, step }, round);
const near = (a, b) => assert.ok(Math.abs(a - b) <= 1e-7 * Math.abs(b), `${a} is not ${b}`);

/** The slope of the chosen point's tangent, read off the figure. */
function drawnSlope(run, round, point) {
  const { data } = slopesFigure(at(run, round, point), { width: 440, height: 300 });
  const { x, y } = data.findLast(({ name }) => name === "tangents");
  return (y[1] - y[0]) / (x[1] - x[0]);
}

for (const name of ["five", "discrete", "shrunken", "real", "gentle", "weighted"]) {
  test(`the drawn slopes are in proportion to the engine's weights: ${name}`, () => {
    const run = runs[name];
    for (const convention of ["sklearn", "textbook"]) {
      update({ convention });
      for (const { round, weights } of run.rounds) {
        const pulls = run.result.initial_weights.map((given, i) => -given * drawnSlope(run, round, i + 1));
        const total = pulls.reduce((a, b) => a + b);
        for (const [i, pull] of pulls.entries()) near(pull / total, weights[i]);
        assert.ok(total > 0);
      }
    }
  });
}

test("the drawn slopes are the residuals that gradient boosting fits next", () => {
  for (const run of [runs.gradient, runs.squared])
    for (const { round, residuals } of run.rounds)
      for (const [i, residual] of residuals.entries())
        near(drawnSlope(run, round - 1, i + 1) * (run.hasTargets ? 1 : 1 - 2 * run.truth[i]), residual);
  for (const [i, residual] of runs.absolute.rounds[0].residuals.entries())
    near(drawnSlope(runs.absolute, 0, i + 1), residual);
});

test("the points' mean height is the engine's exponential loss, and their sizes are its weights", () => {
  for (const { round, exp_loss } of runs.discrete.rounds) {
    const { xs, losses } = at(runs.discrete, round);
    near(xs.reduce((sum, x) => sum + losses.exponential.at(x), 0) / xs.length, exp_loss);
  }
  for (const run of [runs.weighted, runs.logit])
    for (const { round, weights } of run.rounds)
      for (const [i, weight] of at(run, round).weights.entries()) near(weight, weights[i]);
});

test("the sentence works through the heaviest point, or the selected one", () => {
  assert.match(at(runs.five, 1).sentence, /−0\.6931 .* point 1 .* slope 2, out of 4 .* weighs 0\.5\.$/);
  assert.match(at(runs.five, 1, 3, "vote").sentence, /point 3 .* slope 0\.5, .* about to weigh 0\.125\.$/);
  assert.match(at(runs.five, 0).sentence, /= 0 .* slope 1, out of 5 .* weighs 0\.2\.$/);
});
