/** Where a scene's points and its learner lie on the stage, in the plot's pixels. */

import { leavesOf } from "playground/model/learners.js";
import { sidesOf } from "playground/model/scales.js";
import { countLabels } from "playground/stage/counts.js";
import { placeExactly } from "playground/stage/frame.js";
import { heightsAfter } from "playground/stage/heights.js";
import { spread } from "playground/stage/spread.js";
import { coloursOf, placeValues } from "playground/stage/values.js";
import { look } from "playground/ui/look.js";

/** @import { Learner } from "playground/model/types.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Spread } from "playground/stage/spread.js" */

/**
 * @typedef {object} Placing
 * @property {number[][]} places
 * @property {number[][]} testPlaces
 * @property {number} usual The radius of a point of average weight.
 * @property {number} testRadius
 * @property {number[][]} cuts The learner's.
 * @property {{text: string, place: number[]}[]} counts The sizes of heaps of coinciding points.
 * @property {Spread["levels"]} levels
 * @property {string[]} [colours] Of points that have targets.
 * @property {string[]} [testColours]
 */

/** Over a staircase, the cuts of a tree with more leaves would only hide its steps. */
const MOST_LEAVES_CUT = 8;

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

/**
 * A learner's cuts as lines [x0, y0, x1, y1] in the plot's pixels. A constant one goes round all the points.
 * @param {Learner} learner
 * @param {Frame} frame
 */
function cutsOf(learner, frame) {
  if ("feature" in learner) return divide(learner, frame).cuts;
  const [left, top, right, bottom] = [3, 3, frame.width - 3, frame.height - 3];
  return [
    [left, top, right, top],
    [right, top, right, bottom],
    [right, bottom, left, bottom],
    [left, bottom, left, top],
  ];
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Float32Array} radii
 * @param {Placing} [plain] The points' places on a shaded plane, if they are known.
 * @returns {Placing}
 */
export function placingOf(scene, frame, radii, plain = placeExactly(scene.run, frame)) {
  const { run, learner, voted, uncut } = scene;
  const exactly = run.hasTargets ? { ...plain, ...coloursOf(scene) } : plain;
  const { x, y, up, width, height } = frame;
  const isStairs = run.hasTargets && up;
  const hasCuts = learner && !uncut && !(isStairs && leavesOf(learner).length > MOST_LEAVES_CUT);
  const cuts = hasCuts ? cutsOf(learner, frame) : [];
  if (frame.whole) return { ...exactly, cuts };
  if (isStairs) return { ...exactly, ...placeValues(scene, frame), cuts };
  const exact = exactly.places.concat(exactly.testPlaces);
  for (const [i, value] of up ? heightsAfter(run, up, voted).entries() : [])
    exact[i][1] = frame.pixel([0, (up?.factor ?? 1) * value])[1];
  const rooms = [x, y].map(({ span, lanes }, axis) => {
    const [size, own] = [axis ? height : width, cuts.filter((cut) => cut[axis] === cut[axis + 2])];
    const edges = span ? lanes.map(({ from }) => frame.pixel([from, from])[axis]) : [];
    const rim = (axis && up ? 1.5 : 0.3) * look.rem;
    return {
      walls: [rim, size - rim, ...edges, ...own.map((cut) => cut[axis])],
      line: axis && up ? size / 2 : undefined,
      most: span ? (axis ? 0.09 : 0.14) * size : (0.4 * size) / lanes.length,
    };
  });
  const sizes = exact.map((_, i) => 2.15 * (radii[i] ?? exactly.testRadius + 0.5));
  // Each class's test points lie next to its training points.
  const order = run.truth.concat(run.testTruth.map((k) => k + (k ? 0.5 : -0.5)));
  const { places, counts, levels } = spread(exact, order, sizes, 2.15 * exactly.usual, rooms);
  const testPlaces = places.splice(radii.length);
  return { ...exactly, places, testPlaces, cuts, counts: countLabels(counts, exact.length, frame), levels };
}
