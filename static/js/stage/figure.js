/** The scatter plot, and where its data lie in pixels. */
import { classColour, look } from "playground/ui/look.js";
import { finishOf, shapeOf } from "playground/ui/markers.js";
import { namesOf } from "playground/ui/phrases.js";
import { along, axis, layout, plain } from "playground/ui/plotly.js";
import { labelWidth, ticksOf } from "playground/ui/ticks.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Figure, Point, Range } from "playground/model/types.js" */
/** @import { Axes } from "playground/stage/axes.js" */

/**
 * @typedef {object} Pixels
 * @property {{l: number, r: number, t: number, b: number}} margin
 * @property {number} width Of the plot inside the margins.
 * @property {number} height
 * @property {(values: number[]) => number[]} pixel From the axes' values to the plot's pixels.
 * @property {(place: number[]) => number[]} values And back.
 * @property {(point: Point) => number[]} place A point's pixels. In the score view, they are those at height 0.
 * @property {(x: number, y: number) => number[]} locate The values there of the features on show.
 *
 * @typedef {Axes & Pixels} Frame
 */

/**
 * Margins are fixed, not left to Plotly, so that the canvases line up with its axes.
 * @param {Axes} axes
 * @param {number} outerWidth
 * @param {number} outerHeight
 * @returns {Frame}
 */
export function frameOf(axes, outerWidth, outerHeight) {
  const { x, y } = axes;
  const picker = axes.whole || axes.up ? 0 : 0.5;
  const sizes = [1.6 + picker + labelWidth(y), 3.25, 0.6];
  const [side, foot, edge] = sizes.map((size) => Math.round(size * look.rem));
  const width = Math.max(1, outerWidth - side - edge);
  const height = Math.max(1, outerHeight - foot - 2);
  /** @type {(share: number, range: Range) => number} */
  const between = (share, [low, high]) => low * (1 - share) + high * share;
  /** @type {(scale: Scale, point: Point) => number} */
  const valueOn = ({ feature, at }, point) => (feature === null ? 0 : at(point[feature]));
  /** @type {Pixels["pixel"]} */
  const pixel = (values) => [width * along(values[0], x.range), height * (1 - along(values[1], y.range))];
  /** @type {Pixels["values"]} */
  const values = (place) => [between(place[0] / width, x.range), between(1 - place[1] / height, y.range)];
  return {
    ...axes,
    margin: { l: side, r: edge, t: 2, b: foot },
    width,
    height,
    pixel,
    values,
    place: (point) => pixel([valueOn(x, point), valueOn(y, point)]),
    locate: (across, down) => values([across, down]).slice(0, axes.up ? 1 : 2),
  };
}

/**
 * One trace a class.
 * @param {Run} run
 * @param {Frame} frame
 * @param {number[][]} places
 * @param {ArrayLike<number>} radii
 */
export function pointTraces(run, frame, places, radii) {
  const { opacity, outline } = finishOf(run.points.length);
  const traces = run.classes.map((label, k) => ({
    type: "scatter",
    mode: "markers",
    name: plain(label),
    x: /** @type {Point} */ ([]),
    y: /** @type {Point} */ ([]),
    marker: {
      symbol: shapeOf(k).symbol,
      color: classColour(k),
      size: /** @type {number[]} */ ([]),
      opacity,
      line: { width: outline, color: look.paper },
    },
  }));
  run.truth.forEach((k, row) => {
    const [x, y] = frame.whole ? run.points[row] : frame.values(places[row]);
    traces[k]?.x.push(x);
    traces[k]?.y.push(y);
    traces[k]?.marker.size.push(2 * radii[row] * shapeOf(k).scale);
  });
  return traces;
}

/** The names of what is across and up. @type {(run: Run, axes: Axes) => string[]} */
export const titlesOf = (run, { x, y, up }) =>
  [x, y].map(({ feature }) => (feature === null ? t(up?.title ?? "") : namesOf(run)[feature]));

/**
 * @param {Run} run
 * @param {Frame} frame
 * @param {string[]} titles
 * @returns {Figure["layout"]}
 */
export function stageLayout(run, { x, y, margin, width, height }, titles) {
  const [xaxis, yaxis] = [x, y].map((scale, upright) =>
    axis({
      ...ticksOf(run, scale, upright ? height : width, Boolean(upright)),
      showgrid: false,
      ticks: "outside",
      ticklen: 4,
      ticklabelstandoff: 1,
      tickcolor: look.line,
      title: {
        text: plain(titles[upright]),
        standoff: upright ? 2 : 6,
        font: { size: look.rem, color: look.ink },
      },
    }),
  );
  return layout({
    width: width + margin.l + margin.r,
    height: height + margin.t + margin.b,
    margin: { ...margin, autoexpand: false },
    xaxis,
    yaxis,
  });
}
