/** Numbers as a student would write them down. */
import { state } from "playground/state/store.js";

/** @param {string} text */
const signed = (text) => text.replaceAll("-", "−");

/**
 * Four decimals (more where the run rounds to more), halves rounded up, and no padding on an exact value.
 * @param {number} value
 */
export function decimal(value, places = Math.max(4, ...Object.values(state.run?.options.rounding ?? {}))) {
  // Twelve digits drop floating point's dust, which would tip a half such as 0.03125 the wrong way.
  const clean = Number(value.toPrecision(12));
  const size = Math.abs(clean);
  if (size >= 1e7) return signed(clean.toExponential(3));
  const rounded =
    (Math.sign(clean) * Math.round(Number((size * 10 ** places).toPrecision(12)))) / 10 ** places;
  if (rounded === clean) return signed(String(clean));
  return signed(size < 10 ** (1 - places) ? clean.toPrecision(3) : rounded.toFixed(places));
}

/** A weight that came as float32, which has seven digits and no values below 1e-37. @param {number} value */
export const weight = (value) => (value < 1e-37 ? "≈0" : decimal(Number(value.toPrecision(7))));

/** A coordinate or a threshold, in full. @param {number} value */
export const coordinate = (value) => signed(String(Number(value.toPrecision(12))));

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 1e-5) return "<0.001%";
  return `${Number((100 * share).toFixed(share < 0.001 ? 3 : 1))}%`;
}

/** Whether a run can be restated without the half. A rounded alpha, doubled, is not the doubled alpha rounded. */
export const canDouble = () => state.run?.options.algorithm === "discrete" && !state.run.options.rounding;

/** What alphas and scores are multiplied by under the chosen convention. */
export const voteScale = () => (state.convention === "sklearn" && canDouble() ? 2 : 1);

/**
 * What z and the weights before normalising are multiplied by: scikit-learn leaves the right points alone.
 * @param {number | null} alpha
 */
export const weightScale = (alpha) => (voteScale() === 2 ? Math.exp(alpha ?? 0) : 1);
