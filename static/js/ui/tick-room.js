/** How much room an axis's tick labels need. */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Range } from "playground/model/types.js" */

/** The room for a lane's name beside an upright axis, in rem. */
export const LANE_NAME = 4.4;

/** How many leading digits the ends of a range share, roughly. @param {Range} range */
export const sharedDigits = ([low, high]) => Math.log10(Math.max(-low, high) / (high / 2 - low / 2));

/**
 * About how wide an axis's tick labels are, in rem. Values that differ only in late digits need many.
 * @param {Pick<Scale, "range" | "lanes">} scale
 */
export function labelWidth({ range: [low, high], lanes }) {
  if (lanes.length) return LANE_NAME;
  const digits = sharedDigits([low, high]);
  const size = Math.log10(Math.max(-low, high));
  const exponent = size > 14 || size < -3 ? 5 : Math.max(0, -Math.floor(size) - 1);
  return 0.5 * Math.min(Math.max(Math.round(digits) + 3 + exponent, 4), 18);
}
