/** The table's rows for a run too large for a worksheet: its heaviest points, read from the weights and the learners. */
import { heaviestFirst } from "playground/methods/discrete.js";
import { leafAt } from "playground/model/learners.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Round, WorksheetRow } from "playground/model/types.js" */

/** @typedef {Required<Pick<WorksheetRow, "weight" | "vote" | "correct" | "new_weight" | "score">> & Partial<WorksheetRow> & {point: number}} Row */

export const MOST_HEAVY_ROWS = 50;

/**
 * @param {Run} run
 * @param {Round} round
 * @param {boolean} reweighed Whether the new weights decide which are heaviest.
 * @param {number} selected A point to list in any case, counted from 1, or 0.
 * @returns {Row[] | undefined} Once the weights have arrived.
 */
export function heaviestRows(run, { round, learner }, reweighed, selected) {
  const [before, after] = [run.weights(round - 1), run.weights(round)];
  if (!before || !after) return undefined;
  const points = new Set(heaviestFirst(reweighed ? after : before).slice(0, MOST_HEAVY_ROWS));
  if (run.points[selected - 1]) points.add(selected - 1);
  const [totals, classes] = [run.totals(round), run.classes.length];
  return [...points].map((point) => {
    const vote = leafAt(learner, run.points[point]).label;
    const own = totals.subarray(classes * point);
    const score = classes === 2 ? own[1] - own[0] : own[run.truth[point]];
    return {
      point,
      weight: before[point],
      vote,
      correct: vote === run.labels[point],
      new_weight: after[point],
      score,
    };
  });
}
