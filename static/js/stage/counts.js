/** The counts, such as ×12, above heaps of coinciding points. */
import { readyForText } from "playground/stage/marks.js";
import { look } from "playground/ui/look.js";

/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Placing } from "playground/stage/placing.js" */
/** @import { Spread } from "playground/stage/spread.js" */

const MOST_COUNTED = 30;
/** Among thousands of points a few always coincide, so a heap is counted only if it holds this share of them. */
const LEAST_SHARE = 0.001;

/**
 * The sizes of the largest heaps of coinciding points, as far as there is room to write them.
 * @param {Spread["counts"]} counts
 * @param {number} points How many are on the stage.
 * @param {Frame} frame
 */
export function countLabels(counts, points, { width }) {
  /** @type {{text: string, place: number[]}[]} */
  const labels = [];
  const { rem } = look;
  const large = counts.filter(({ count }) => count > LEAST_SHARE * points);
  for (const { x, y, count } of large.sort((a, b) => b.count - a.count).slice(0, MOST_COUNTED)) {
    const place = [Math.min(Math.max(x, rem), width - rem), Math.max(y - 0.55 * rem, 0.55 * rem)];
    const clear = labels.every(
      (other) => Math.abs(other.place[0] - place[0]) > 2.2 * rem || Math.abs(other.place[1] - place[1]) > rem,
    );
    if (clear) labels.push({ text: `×${count}`, place });
  }
  return labels;
}

/** In the font and ink of the points' numbers. @type {(context: CanvasRenderingContext2D, labels: Placing["counts"]) => void} */
export function paintCounts(context, labels) {
  if (labels.length) readyForText(context);
  Object.assign(context, { strokeStyle: look.paper, lineWidth: 3, lineJoin: "round" });
  context.setLineDash([]);
  for (const { text, place } of labels) {
    context.strokeText(text, place[0], place[1]);
    context.fillText(text, place[0], place[1]);
  }
}
