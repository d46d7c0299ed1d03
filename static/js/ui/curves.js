/** Charts with the rounds along the bottom. */
import { look } from "playground/ui/look.js";
import { axis, layout } from "playground/ui/plotly.js";

/** @import { Figure } from "playground/model/types.js" */

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {(number | null)[]} values One a round, from round 1.
 * @property {"solid" | "dash" | "dot"} dash
 * @property {string} [colour] By default the ink's.
 * @property {number} [least] A round to mark as the one with the least value.
 * @property {(value: number) => string} format
 */

/** @param {number} rounds */
export function roundAxis(rounds) {
  const pad = Math.max(0.3, rounds / 80);
  return axis({
    range: [1 - pad, Math.max(rounds, 1) + pad],
    showgrid: false,
    dtick: rounds <= 10 ? 1 : undefined,
  });
}

/** Fixed, so that the round's cursor can be placed without asking Plotly. */
export const chartMargin = () => ({
  l: 3.1 * look.rem,
  r: 0.7 * look.rem,
  t: 0.5 * look.rem,
  b: 1.7 * look.rem,
});

/** @param {Pick<Series, "values" | "dash" | "colour">} series */
export const seriesTrace = ({ values, dash, colour }) => ({
  type: "scatter",
  mode: values.length <= 20 ? "lines+markers" : "lines",
  x0: 1,
  dx: 1,
  y: values,
  cliponaxis: false,
  line: {
    color: colour ?? look.ink,
    width: ((colour ? 2.2 : 1.6) * look.rem) / 14,
    dash: dash === "dash" ? "5px,3px" : dash === "dot" ? "1.5px,3px" : dash,
  },
  marker: { size: 0.4 * look.rem },
});

/** @param {Series} series */
const leastTrace = ({ values, least }) =>
  (least ? [least] : []).map((round) => ({
    type: "scatter",
    mode: "markers",
    x: [round],
    y: [values[round - 1]],
    cliponaxis: false,
    marker: { symbol: "star", size: 0.85 * look.rem, color: look.ink, line: { width: 1, color: look.paper } },
  }));

/**
 * @param {Series[]} series
 * @param {{log?: boolean, percent?: boolean, top?: number}} [scale] `top` cuts off what lies above it.
 * @returns {Figure}
 */
export function curvesFigure(series, { log = false, percent = false, top = 0 } = {}) {
  const least = percent ? 1e-5 : 0;
  const flat = series.every(({ values }) => values.every((value) => (value ?? 0) <= least));
  const linear = { rangemode: "tozero", range: flat || top ? [0, top || 1] : undefined };
  const scale = log && !flat ? { type: "log", exponentformat: "power", minorloglabels: "complete" } : linear;
  return {
    data: [...series.map(seriesTrace), ...series.flatMap(leastTrace)],
    layout: layout({
      margin: chartMargin(),
      xaxis: roundAxis(Math.max(0, ...series.map(({ values }) => values.length))),
      yaxis: axis({
        nticks: 5,
        tickformat: percent ? ".3~%" : "",
        ...scale,
      }),
    }),
  };
}
