/** Numbers as a student would write them down. */

const PLACES = 4;

/** @param {string} text */
const signed = (text) => text.replaceAll("-", "−");

/** Twelve digits drop floating point's dust. @param {number} value */
const dusted = (value) => Number(value.toPrecision(12));

/** A hair further from 0, so that a half rounds up although binary holds it a little low. @param {number} value */
const tipped = (value) => dusted(value) * (1 + 1e-14);

/** Halves round up, a small number keeps three digits, and an exact one is not padded. @param {number} value */
export function decimal(value, places = PLACES) {
  const [clean, near] = [dusted(value), tipped(value)];
  if (Math.abs(clean) >= 1e7) return signed(near.toExponential(3)).replace("Infinity", "∞");
  const text = Math.abs(clean) < Number(`1e${1 - places}`) ? near.toPrecision(3) : near.toFixed(places);
  return signed([text, clean.toFixed(places)].map(Number).includes(clean) ? String(clean) : text);
}

/** A weight that came as float32, which has seven digits and no values below 1e-37. @param {number} value */
export const weight = (value, places = PLACES) =>
  value < 1e-37 ? "≈0" : decimal(Number(value.toPrecision(7)), places);

/**
 * In full, but for floating point's dust. A threshold is not tidied out of its `threshold_range`.
 * @type {(value: number, within?: number[] | null) => string}
 */
export function coordinate(value, within) {
  const tidy = Math.abs(value) < 1e6 ? dusted(value) : Number(value.toFixed(6));
  return signed(String(within && !(within[0] <= tidy && tidy < within[1]) ? value : tidy));
}

/** @param {number} share */
export function percent(share) {
  if (share > 0 && share < 1e-5) return "<0.001%";
  return `${Number(tipped(100 * share).toFixed(share < 0.001 ? 3 : 1))}%`;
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
    /** @type {(round: {error: number | null, worksheet?: {error_fraction: string | null} | null}) => string} */
    error: ({ error, worksheet }) => tidy(error ?? 0, worksheet?.error_fraction),
  };
}

/** @typedef {ReturnType<typeof notation>} Notation */
