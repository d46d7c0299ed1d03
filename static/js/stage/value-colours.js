/** Numbers as colours, and a plane of targets painted in them, exactly to the pixel. */
import { boxesOf } from "playground/model/learners.js";
import { extentOf, halfOfVotes, missesAfter, targetsOf } from "playground/model/values.js";
import { channels, fillCells, totalsOn } from "playground/stage/regions.js";
import { classColour, look } from "playground/ui/look.js";
import { along } from "playground/ui/plotly.js";

/** @import { Box } from "playground/model/learners.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Range } from "playground/model/types.js" */
/** @import { Scene } from "playground/stage/scene.js" */

const LEVELS = 64;
/** How strong the ground's colour is beside a point's of the same value. */
const TINT = 0.55;

/** @type {(from: number[], to: number[], share: number) => number[]} */
const between = (from, to, share) => from.map((value, i) => Math.round(value + share * (to[i] - value)));

/** From the first class's colour, through a neutral one, to the second's. @param {number} strength */
function ramp(strength) {
  const paper = channels(look.paper);
  const middle = between(paper, channels(look.muted), strength < 1 ? 0.25 : 0.55);
  return Array.from({ length: LEVELS + 1 }, (_, level) => {
    const end = channels(classColour(Number(2 * level > LEVELS)));
    return between(paper, between(middle, end, Math.abs((2 * level) / LEVELS - 1)), strength);
  });
}

/** @type {(value: number, range: Range) => number} */
const levelOf = (value, range) =>
  range[0] < range[1] ? Math.round(LEVELS * Math.min(Math.max(along(value, range), 0), 1)) : LEVELS / 2;

/** What gives a value's colour on a scale. @type {(range: Range, strength?: number) => (value: number) => string} */
export function colouring(range, strength = 1) {
  const names = ramp(strength).map((rgb) => `rgb(${rgb})`);
  return (value) => names[levelOf(value, range)];
}

/** @param {Run} run */
export const targetRange = (run) => extentOf(targetsOf(run), targetsOf(run, run.testPoints));

/** A scale of colours about 0 that holds these values. @type {(...lists: number[][]) => Range} */
export function aboutZero(...lists) {
  const [low, high] = extentOf([0], ...lists);
  return [Math.min(low, -high), Math.max(high, -low)];
}

/** What the points stand for in a scene, their targets or their residuals, and its scale of colours.
 * @param {Pick<Scene, "run" | "voted" | "onResiduals">} scene */
export function valuesOnShow({ run, voted, onResiduals }) {
  const [own, tests] = [run.points, run.testPoints].map((points) =>
    onResiduals ? missesAfter(run, voted, points) : targetsOf(run, points),
  );
  return { own, tests, range: onResiduals ? aboutZero(own) : targetRange(run) };
}

/**
 * Each cell's weighted median. Leaves are laid down from the lowest value up, and a cell takes the one that brings it to half.
 * @param {Box[]} boxes
 * @param {ReturnType<typeof totalsOn>} grid
 * @param {number} half
 */
function mediansOn(boxes, { xs, totals, cornerOf }, half) {
  const [below, values] = [new Float64Array(totals.length), new Float64Array(totals.length).fill(NaN)];
  for (const i of [...boxes.keys()].sort((a, b) => boxes[a].leaf.score - boxes[b].leaf.score)) {
    const { score, alpha = 0 } = boxes[i].leaf;
    const [first, last, width] = [cornerOf(i, 0), cornerOf(i, 2), cornerOf(i, 1) - cornerOf(i, 0)];
    for (let start = first; start < last; start += xs.length) {
      for (let cell = start; cell < start + width; cell++) {
        below[cell] += alpha;
        if (below[cell] >= half && Number.isNaN(values[cell])) values[cell] = score;
      }
    }
  }
  return values;
}

/**
 * The plane cut at every threshold, and the value in each cell: a learner's alone, or the ensemble's.
 * @param {Pick<Scene, "run" | "learner" | "ensemble">} scene
 * @param {Parameters<typeof totalsOn>[1]} axes
 * @param {number} width
 * @param {number} height
 */
export function valueCells({ run, learner, ensemble }, axes, width, height) {
  const alone = learner && !ensemble;
  const boxes = alone ? boxesOf(learner) : run.boxesUpTo(ensemble);
  const divisor = run.combine === "mean" && !alone ? ensemble : 1;
  const grid = totalsOn(boxes, axes, width, height, 1, (leaf) => [0, leaf.score / divisor]);
  const isMedian = run.combine === "median" && !alone;
  return { ...grid, values: isMedian ? mediansOn(boxes, grid, halfOfVotes(run, ensemble)) : grid.totals };
}

/**
 * Fills a canvas with the colours of a model's values. Before there is a model it stays clear.
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<Scene, "run" | "learner" | "ensemble" | "voted" | "onResiduals">} scene
 * @param {Parameters<typeof totalsOn>[1]} axes
 * @param {Range} [range] The scale of colours, unless it is the points'.
 */
export function paintValues(context, scene, axes, range = valuesOnShow(scene).range, strength = TINT) {
  const { run, learner, ensemble, onResiduals } = scene;
  if (!learner && (onResiduals || !(ensemble || run.start))) return;
  const { values, ...edges } = valueCells(scene, axes, context.canvas.width, context.canvas.height);
  const palette = ramp(strength).map(([r, g, b]) => (255 << 24) | (b << 16) | (g << 8) | r);
  fillCells(context, edges, (cell) => palette[levelOf(values[cell], range)]);
}
