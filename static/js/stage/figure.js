/** The scatter plot, and where its data lie in pixels. */

import { classColour, look } from "playground/ui/look.js";
import { finishOf, shapeOf } from "playground/ui/markers.js";
import { namesOf } from "playground/ui/phrases.js";
import { along, axis, layout, plain } from "playground/ui/plotly.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Bounds, Figure, Point, Range } from "playground/model/types.js" */

/** Where a strip's points lie on its hidden axis. */
export const STRIP = 0.45;

/**
 * @typedef {object} Frame
 * @property {{l: number, r: number, t: number, b: number}} margin
 * @property {number} width Of the plot inside the margins.
 * @property {number} height
 * @property {(point: Point) => number[]} place From data to the plot's pixels.
 * @property {(x: number, y: number) => number[]} locate From the plot's pixels to data.
 */

/** How many leading digits the ends of a range share, roughly. @param {Range} range */
const sharedDigits = ([low, high]) => Math.log10(Math.max(-low, high) / (high / 2 - low / 2));

/**
 * At most so many ticks on a feature's axis. Plotly misprints values that differ only in late digits, such as
 * timestamps, so those are written here.
 * @param {Range} range
 * @param {number} most
 */
export function ticksOf([low, high], most) {
  if (sharedDigits([low, high]) < 6) return { nticks: Math.max(3, Math.round(most)) };
  const count = Math.max(1, Math.floor(most));
  const power = Math.floor(Math.log10((high - low) / (count + 1)));
  const [first, last] = [Math.ceil(low / 10 ** power), Math.floor(high / 10 ** power)];
  const stride = Math.ceil((last - first + 1) / count);
  const tickvals = Array.from({ length: count }, (_, i) =>
    Number(`${first + Math.floor((i + 0.5) * stride)}e${power}`),
  );
  return { tickvals, ticktext: tickvals.map((value) => String(value).replaceAll("-", "−")) };
}

/**
 * About how wide an axis's tick labels are, in rem. Values that differ only in late digits need many.
 * @param {Range} range
 */
function labelWidth([low, high]) {
  const digits = sharedDigits([low, high]);
  const size = Math.log10(Math.max(-low, high));
  const exponent = size > 14 || size < -3 ? 5 : Math.max(0, -Math.floor(size) - 1);
  return 0.5 * Math.min(Math.max(Math.round(digits) + 3 + exponent, 4), 18);
}

/**
 * Margins are fixed, not left to Plotly, so that the canvases line up with its axes.
 * @param {Bounds} bounds
 * @param {number} outerWidth
 * @param {number} outerHeight
 * @returns {Frame}
 */
export function frameOf({ x, y }, outerWidth, outerHeight) {
  const [side, foot, edge] = [y ? 1.6 + labelWidth(y) : 0.6, 2.7, 0.6].map((size) =>
    Math.round(size * look.rem),
  );
  const width = Math.max(1, outerWidth - side - edge);
  const room = Math.max(1, outerHeight - foot - 2);
  const height = y ? room : Math.min(room, Math.round(13 * look.rem));
  const top = 2 + Math.floor((room - height) / 2);
  /** @type {(share: number, range: Range) => number} */
  const between = (share, [low, high]) => low * (1 - share) + high * share;
  return {
    margin: { l: side, r: edge, t: top, b: outerHeight - height - top },
    width,
    height,
    place: (point) => [
      width * along(Number(point[0]), x),
      height * (1 - (y ? along(Number(point[1]), y) : STRIP)),
    ],
    locate: (across, down) => [between(across / width, x), ...(y ? [between(1 - down / height, y)] : [])],
  };
}

/**
 * One trace a class.
 * @param {Run} run
 * @param {ArrayLike<number>} radii
 */
export function pointTraces(run, radii) {
  const { opacity, outline } = finishOf(run.points.length);
  const traces = run.classes.map((label, k) => ({
    type: "scatter",
    mode: "markers",
    name: plain(label),
    x: /** @type {number[]} */ ([]),
    y: /** @type {number[]} */ ([]),
    marker: {
      symbol: shapeOf(k).symbol,
      color: classColour(k),
      size: /** @type {number[]} */ ([]),
      opacity,
      line: { width: outline, color: look.paper },
    },
  }));
  run.truth.forEach((k, row) => {
    traces[k]?.x.push(Number(run.points[row][0]));
    traces[k]?.y.push(Number(run.points[row][1] ?? STRIP));
    traces[k]?.marker.size.push(2 * radii[row] * shapeOf(k).scale);
  });
  return traces;
}

/**
 * @param {Run} run
 * @param {Frame} frame
 * @returns {Figure["layout"]}
 */
export function stageLayout(run, { margin, width, height }) {
  const [{ bounds }, names] = [run, namesOf(run)];
  /** @type {(range: Range, name: string, ticks: number) => object} */
  const scale = (range, name, ticks) =>
    axis({
      range: [...range],
      type: "linear",
      showgrid: false,
      ticks: "outside",
      ticklen: 4,
      ticklabelstandoff: 1,
      tickcolor: look.line,
      tickangle: 0,
      ...ticksOf(range, ticks),
      title: { text: plain(name), standoff: 2, font: { size: look.rem, color: look.ink } },
    });
  return layout({
    width: width + margin.l + margin.r,
    height: height + margin.t + margin.b,
    margin: { ...margin, autoexpand: false },
    xaxis: scale(bounds.x, names[0], width / look.rem / (1.4 + labelWidth(bounds.x))),
    yaxis: bounds.y
      ? scale(bounds.y, names[1], height / look.rem / 3.4)
      : axis({ range: [0, 1], visible: false }),
  });
}
