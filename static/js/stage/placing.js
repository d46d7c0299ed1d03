/** Where a scene's points and its learner lie on the stage, in the plot's pixels. */
import { sidesOf } from "playground/model/scales.js";
import { heightsAfter } from "playground/stage/heights.js";
import { spread } from "playground/stage/spread.js";
import { look } from "playground/ui/look.js";
import { radiiOf } from "playground/ui/markers.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Learner } from "playground/model/types.js" */
/** @import { Frame } from "playground/stage/figure.js" */
/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Spread } from "playground/stage/spread.js" */

/** @typedef {Spread & {testPlaces: number[][], testRadius: number}} Placing */

/**
 * A learner as far as the features on show decide it: its cuts, and the patches between them, each with the node
 * that is left there. Both are [x0, y0, x1, y1].
 * @param {Learner} learner
 * @param {Pick<Frame, "x" | "y" | "pixel" | "width" | "height">} frame
 */
export function divide(learner, { x, y, pixel, width, height }) {
  /** @type {number[][]} */
  const cuts = [];
  /** @type {{node: Learner, box: number[]}[]} */
  const patches = [];
  /** @type {(node: Learner, box: number[]) => unknown} */
  function within(node, box) {
    const axis = "feature" in node ? [x.feature, y.feature].indexOf(node.feature) : -1;
    if (axis < 0 || !("feature" in node)) return patches.push({ node, box });
    const [least, most] = [box[axis], box[axis + 2]];
    for (const { left, from, to } of sidesOf(axis ? y : x, node)) {
      const ends = [from, to].map((value) => Math.min(Math.max(pixel([value, value])[axis], least), most));
      const [start, end] = ends.sort((a, b) => a - b);
      if (start === end) continue;
      if (start > least) cuts.push(box.with(axis, start).with(axis + 2, start));
      within(left ? node.left : node.right, box.with(axis, start).with(axis + 2, end));
    }
  }
  within(learner, [0, 0, width, height]);
  return { cuts, patches };
}

/** The radius of a point of average weight. @type {(run: Run, frame: Frame) => number} */
const usualRadius = ({ points: { length } }, { width, height }) =>
  radiiOf(new Float32Array(length).fill(1 / length), width, height)[0] ?? 1;

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Float32Array} radii
 * @returns {Placing}
 */
export function placingOf({ run, learner, voted }, frame, radii) {
  const { x, y, up, width, height } = frame;
  const usual = usualRadius(run, frame);
  const testRadius = Math.min(0.55 * usual, 5);
  const exact = run.points.concat(run.testPoints).map(frame.place);
  if (up) {
    const heights = heightsAfter(run, up, voted);
    for (const [i, value] of heights.entries()) exact[i][1] = frame.pixel([0, up.factor * value])[1];
  }

  function apart() {
    const cuts = learner ? divide(learner, frame).cuts : [];
    const rooms = [x, y].map(({ span, lanes }, axis) => {
      const [size, own] = [axis ? height : width, cuts.filter((cut) => cut[axis] === cut[axis + 2])];
      const edges = span ? lanes.map(({ from }) => frame.pixel([from, from])[axis]) : [];
      const rim = (axis && up ? 1.5 : 0.3) * look.rem;
      return {
        walls: [rim, size - rim, ...edges, ...own.map((cut) => cut[axis])],
        line: axis && up ? size / 2 : undefined,
        most: span ? Math.min(0.09 * size, 3.5 * look.rem) : (0.4 * size) / lanes.length,
      };
    });
    const sizes = exact.map((_, i) => 2.15 * (radii[i] ?? testRadius + 0.5));
    // Each class's test points lie next to its training points.
    const order = run.truth.concat(run.testTruth.map((k) => k + (k ? 0.5 : -0.5)));
    return spread(exact, order, sizes, 2.15 * usual, rooms);
  }

  const { places, ...rest } = frame.whole ? { places: exact, counts: [], levels: [] } : apart();
  return {
    ...rest,
    places: places.slice(0, radii.length),
    testPlaces: places.slice(radii.length),
    testRadius,
  };
}
