/** What the charts with a row for each feature or class share. */
import { explanationOf, sum } from "playground/model/explanation.js";
import { splitsOf } from "playground/model/learners.js";
import { look } from "playground/ui/look.js";
import { lettersIn } from "playground/ui/phrases.js";
import { axis, plain } from "playground/ui/plotly.js";

/** @import { Run } from "playground/model/run.js" */

/** A row's height and a letter's width, in rem. */
const [ROW, LETTER] = [1.45, 0.44];
/** Labels take at most this share of a chart's width. */
const LABELS_SHARE = 0.5;

/** The room that a chart has, in pixels. @typedef {{width: number, height: number}} Size */

/** How many rows a chart has room for. @param {Size} size */
export const rowsIn = ({ height }) => Math.max(Math.floor(height / (ROW * look.rem)), 4);

/**
 * The largest values in size, as many as fit, and the rest as one.
 * @param {number[]} values One a feature; zeros are left out.
 * @param {number} room
 */
export function largest(values, room) {
  const dust = 1e-12 * Math.max(...values.map(Math.abs));
  const order = [...values.keys()].filter((at) => Math.abs(values[at]) > dust);
  order.sort((a, b) => Math.abs(values[b]) - Math.abs(values[a]));
  const rest = order.splice(order.length > room ? room - 1 : room);
  return { order, rest: rest.length, restSum: sum(rest.map((at) => values[at])) };
}

/** A text that is too long loses its middle, since names often differ only at their ends. @type {(text: string, most: number) => string} */
function clipped(text, most) {
  const letters = [...text];
  const kept = Math.floor(((most - 1) * letters.length) / lettersIn(text));
  if (lettersIn(text) <= most) return text;
  return `${letters.slice(0, Math.ceil(kept / 2)).join("")}…${letters.slice(-Math.floor(kept / 2)).join("")}`;
}

/**
 * An axis with a label for each row, from the top down, and the margin that it needs.
 * @param {string[]} labels
 * @param {Size} size
 * @param {number} [least] A few rows are not stretched over the room of more than so many.
 */
export function rowAxis(labels, { width }, least = 0) {
  const texts = labels.map((label) => clipped(label, (LABELS_SHARE * width) / (LETTER * look.rem)));
  return {
    left: (Math.max(0, ...texts.map(lettersIn)) * LETTER + 1) * look.rem,
    texts: texts.map(plain),
    yaxis: axis({
      range: [Math.max(labels.length, least) - 0.5, -0.5],
      tickvals: [...labels.keys()],
      ticktext: texts.map(plain),
      tickfont: { color: look.ink },
      showgrid: false,
    }),
  };
}

/** @type {WeakMap<Run, number[]>} */
const orders = new WeakMap();

/** The features that a run ever uses, by their importance at its end, so that menus hold still in play. @param {Run} run */
export function usedFeatures(run) {
  let order = orders.get(run);
  if (!order) {
    const shares = explanationOf(run).importances(run.rounds.length);
    const used = new Set(
      run.rounds.flatMap(({ learner }) => splitsOf(learner)).map(({ feature }) => feature),
    );
    order = [...used].sort((a, b) => shares[b] - shares[a]);
    orders.set(run, order);
  }
  return order;
}

/** What a vote is multiplied by in the reader's convention. @param {{doubled: boolean}} notation */
export const voteScale = ({ doubled }) => (doubled ? 2 : 1);

/** @param {string} text */
export const titled = (text) => ({ title: { text: plain(text), standoff: 2 } });
