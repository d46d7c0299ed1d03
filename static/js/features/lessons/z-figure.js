/** Z as a function of the vote α, for a learner of a given error. */
import { chartMargin } from "playground/ui/curves.js";
import { look } from "playground/ui/look.js";
import { axis, layout } from "playground/ui/plotly.js";

/** @import { Figure } from "playground/model/types.js" */

const SAMPLES = 120;
const TOP = 1.6;

/** What the right points and the mistakes weigh after the update. @type {(error: number, alpha: number) => number[]} */
export const termsOf = (error, alpha) => [(1 - error) * Math.exp(-alpha), error * Math.exp(alpha)];

/** @type {(error: number, alpha: number) => number} */
export const zOf = (error, alpha) => termsOf(error, alpha).reduce((right, wrong) => right + wrong);

/** @param {number} error */
export const bestAlpha = (error) => Math.log((1 - error) / error) / 2;

/**
 * @param {number} error
 * @param {number} widest The largest α shown.
 * @returns {Figure}
 */
export function zFigure(error, widest) {
  const x = Array.from({ length: SAMPLES + 1 }, (_, i) => (widest * i) / SAMPLES);
  /** @type {(value: (alpha: number) => number, color: string, dash: string) => object} */
  const curve = (value, color, dash) => ({
    type: "scatter",
    mode: "lines",
    x,
    y: x.map(value),
    line: { color, dash, width: ((dash === "solid" ? 2.4 : 1.4) * look.rem) / 14 },
  });
  const best = bestAlpha(error);
  const lowest = zOf(error, best);
  return {
    data: [
      curve((alpha) => termsOf(error, alpha)[0], look.muted, "5px,3px"),
      curve((alpha) => termsOf(error, alpha)[1], look.muted, "1.5px,3px"),
      curve((alpha) => zOf(error, alpha), look.ink, "solid"),
      { type: "scatter", x: [best], y: [lowest], marker: { color: look.ink, size: 0.75 * look.rem } },
    ],
    layout: layout({
      margin: chartMargin(),
      xaxis: axis({ range: [0, widest], showgrid: false }),
      yaxis: axis({ range: [0, TOP], dtick: 0.5 }),
    }),
  };
}
