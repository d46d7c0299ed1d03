/** Where each point stands on a loss's curve, and how steep the curve is there. */
import { missesAfter } from "playground/model/values.js";

/** @import { Run } from "playground/model/run.js" */

/**
 * @typedef {object} Loss
 * @property {(x: number) => number} at
 * @property {(x: number) => number} slope
 */

/** Against the margin y·F, as the engine has them: F is half the log-odds. @type {Record<string, Loss>} */
const MARGIN_LOSSES = {
  exponential: { at: (m) => Math.exp(-m), slope: (m) => -Math.exp(-m) },
  log: {
    at: (m) => Math.max(-2 * m, 0) + Math.log1p(Math.exp(-2 * Math.abs(m))),
    slope: (m) => -2 / (1 + Math.exp(2 * m)),
  },
};

/** Against the residual y − F. The square is halved, so that its slope is the residual. @type {Record<string, Loss>} */
const RESIDUAL_LOSSES = {
  squared: { at: (r) => r ** 2 / 2, slope: (r) => r },
  absolute: { at: Math.abs, slope: (r) => (r < 0 ? -1 : 1) },
};

/** The same loss, for a reader whose F is so many times ours. @type {(loss: Loss, factor: number) => Loss} */
const stretched = ({ at, slope }, factor) => ({
  at: (x) => at(x / factor),
  slope: (x) => slope(x / factor) / factor,
});

/**
 * @param {Run} run Of two classes, or of targets.
 * @param {number} round How many rounds have voted.
 * @param {string} name The loss that the points stand on.
 * @param {number} factor What the reader's convention multiplies F by.
 */
export function slopesOf(run, round, name, factor) {
  if (run.hasTargets) {
    const xs = missesAfter(run, round);
    const slopes = xs.map(RESIDUAL_LOSSES[name].slope);
    return { losses: RESIDUAL_LOSSES, name, signs: slopes.map(Math.sign), margins: [], xs, slopes };
  }
  const losses = Object.fromEntries(
    Object.entries(MARGIN_LOSSES).map(([key, loss]) => [key, stretched(loss, factor)]),
  );
  const signs = run.truth.map((k) => 2 * k - 1);
  const margins = run.scores(round).map((score, i) => signs[i] * score || 0);
  const xs = margins.map((margin) => factor * margin);
  return { losses, name, signs, margins, xs, slopes: xs.map(losses[name].slope) };
}

/** @typedef {ReturnType<typeof slopesOf>} Slopes */

/**
 * Each point's share of all, after its starting weight. They come as logarithms, as late in a run all are tiny.
 * @param {Run} run
 * @param {number[]} logarithms
 */
function sharesOf(run, logarithms) {
  const weighted = logarithms.map((value, i) => value + Math.log(run.result.initial_weights[i]));
  const most = weighted.reduce((a, b) => Math.max(a, b));
  const sizes = weighted.map((value) => Math.exp(value - most));
  const total = sizes.reduce((a, b) => a + b);
  return sizes.map((size) => size / total);
}

/** The weights that a method gives its points, by the role of their slopes. @type {(run: Run, slopes: Slopes, role: string) => number[]} */
export function weightsOf(run, { margins }, role) {
  if (role === "residual") return run.result.initial_weights;
  /** The logarithm of p(1 − p), to which the logistic loss's curvature is proportional. @param {number} m */
  const bend = (m) => -MARGIN_LOSSES.log.at(m) - MARGIN_LOSSES.log.at(-m);
  return sharesOf(run, margins.map(role === "weight" ? (m) => -m : bend));
}
