/** Numbers as a student would write them down. */

const PLACES = 4;

/** @param {string} text */
const signed = (text) => text.replaceAll("-", "−");

/**
 * A number to so many decimals, with halves rounded up and no padding on an exact value.
 * @param {number} value
 */
export function decimal(value, places = PLACES) {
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
export const weight = (value, places = PLACES) =>
  value < 1e-37 ? "≈0" : decimal(Number(value.toPrecision(7)), places);

/** A coordinate or a threshold, in full. @param {number} value */
export const coordinate = (value) => signed(String(Number(value.toPrecision(12))));

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 1e-5) return "<0.001%";
  return `${Number((100 * share).toFixed(share < 0.001 ? 3 : 1))}%`;
}

/**
 * How the numbers of one run are written.
 * @param {object} choices
 * @param {Record<string, number | null | undefined> | null} [choices.rounding] The run's; it may ask for more decimals.
 * @param {boolean} [choices.halvesAlpha] Whether the method's alpha has the half that scikit-learn leaves out.
 * @param {string} [choices.convention]
 * @param {boolean} [choices.fractions]
 */
export function notation({ rounding, halvesAlpha, convention, fractions }) {
  const places = Math.max(PLACES, ...Object.values(rounding ?? {}).map(Number));
  // A rounded alpha, doubled, is not the doubled alpha rounded.
  const canDouble = Boolean(halvesAlpha) && !rounding;
  const doubled = canDouble && convention === "sklearn";
  /** A value as its fraction, if it has a tidy one and fractions are wanted.
   * @type {(value: number, fraction?: string | null) => string} */
  const tidy = (value, fraction) => (fractions && fraction) || decimal(value, places);
  return {
    canDouble,
    doubled,
    /** @type {(value: number) => string} */
    decimal: (value) => decimal(value, places),
    /** @type {(value: number) => string} */
    weight: (value) => weight(value, places),
    /** An alpha or a score. @type {(value: number) => string} */
    vote: (value) => decimal(doubled ? 2 * value : value, places),
    /** Z, or a weight before it is divided by Z. scikit-learn leaves the right points' weights alone.
     * @type {(value: number, alpha: number | null) => string} */
    unnormalised: (value, alpha) => decimal(doubled ? Math.exp(alpha ?? 0) * value : value, places),
    tidy,
    /** @type {(round: {error: number, worksheet?: {error_fraction: string | null} | null}) => string} */
    error: ({ error, worksheet }) => tidy(error, worksheet?.error_fraction),
  };
}

/** @typedef {ReturnType<typeof notation>} Notation */
