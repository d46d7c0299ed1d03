/** Where data lie in the plot's pixels. */
import { look } from "playground/ui/look.js";
import { radiiOf } from "playground/ui/markers.js";
import { along } from "playground/ui/plotly.js";
import { labelWidth } from "playground/ui/tick-room.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Point, Range } from "playground/model/types.js" */
/** @import { Axes } from "playground/stage/axes.js" */
/** @import { Placing } from "playground/stage/placing.js" */
/** @import { State } from "playground/state/store.js" */

/**
 * The plane of a run's two numbers, where that is what to show. It always is for drawing on them.
 * @param {Pick<Run, "drawable" | "bounds">} run
 * @param {Pick<State, "plot" | "tool">} view
 * @returns {Axes | null}
 */
export function wholePlane({ drawable, bounds }, { plot, tool }) {
  if (!drawable || !bounds?.y || (plot === "score" && !tool)) return null;
  const [x, y] = [bounds.x, bounds.y].map((range, feature) => ({
    feature,
    range,
    span: range,
    lanes: [],
    at: Number,
  }));
  return { x, y, up: null, whole: true };
}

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
  const sizes = [1.6 + picker + labelWidth(y), outerHeight < 200 ? 2.9 : 3.25, 0.6];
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
 * The points where their features put them, with nothing else.
 * @param {Run} run
 * @param {Frame} frame
 * @returns {Placing}
 */
export function placeExactly({ points, testPoints }, { place, width, height }) {
  const [usual = 1] = radiiOf(new Float32Array(points.length).fill(1 / points.length), width, height);
  const [places, testPlaces] = [points.map(place), testPoints.map(place)];
  return {
    places,
    testPlaces,
    usual,
    testRadius: Math.min(0.55 * usual, 5),
    cuts: [],
    counts: [],
    levels: [],
  };
}
