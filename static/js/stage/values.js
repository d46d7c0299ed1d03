/** The score view of targets: the target is up, the fit is a staircase, and each residual is a stick. */
import { splitsOf } from "playground/model/learners.js";
import { numberScale, stretchesOf } from "playground/model/scales.js";
import { extentOf, outputsOf, valuesAfter } from "playground/model/values.js";
import { aboutZero, colouring, targetRange, valuesOnShow } from "playground/stage/value-colours.js";
import { look } from "playground/ui/look.js";
import { along } from "playground/ui/plotly.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Point, Range } from "playground/model/types.js" */
/** @import { Axes } from "playground/stage/axes.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Ground } from "playground/stage/ground.js" */
/** @import { Placing } from "playground/stage/placing.js" */
/** @import { Scene } from "playground/stage/scene.js" */

/** The room above and below the points, as a share of their extent. */
const PADDING = 0.12;
/** @type {Range} */
const BLANK_RANGE = [0, 10];
/** Steps narrower than this share of the axis, under a pixel on any screen, are joined to the next. */
const FINEST = 1 / 2000;
/** How many of an average's latest trees are drawn behind it. */
const MOST_TREES = 12;
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** @type {(extent: Range) => Range} */
function padded([low, high]) {
  if (low > high) return BLANK_RANGE;
  const pad = PADDING * high - PADDING * low || PADDING * Math.abs(low) || 1;
  return [low - pad, high + pad];
}

/** The axis that is being drawn on, and the extent across that it belongs to. It holds still under the hand. */
let held = { across: "", range: BLANK_RANGE };

/**
 * @param {Scene} scene
 * @param {Scale} x
 * @param {boolean} drawing
 * @returns {Axes}
 */
export function valueAxes(scene, x, drawing) {
  const { run, voted, onResiduals } = scene;
  const { own, tests } = valuesOnShow(scene);
  const [low, high] = onResiduals ? aboutZero(own, tests) : targetRange(run);
  let range = padded([low, high]);
  // A sum may start outside the targets, or overshoot them.
  if (!onResiduals && run.combine === "sum" && run.rounds.length) {
    const [least, most] = extentOf(valuesAfter(run, voted));
    if (least < range[0] || most > range[1]) range = padded([Math.min(low, least), Math.max(high, most)]);
  }
  const stays = held.across === String(x.range) && held.range[0] <= low && high <= held.range[1];
  if (drawing && stays && own.length) ({ range } = held);
  if (!onResiduals) held = { across: String(x.range), range };
  const up = { title: onResiduals ? "stage.residual" : "stage.target", of: () => [], factor: 1 };
  return { x, y: numberScale(range), up, whole: false };
}

/** Each point's colour, which tells its value. @param {Scene} scene */
export function coloursOf(scene) {
  const { own, tests, range } = valuesOnShow(scene);
  const colour = colouring(range);
  return { colours: own.map(colour), testColours: tests.map(colour) };
}

/**
 * The points at their exact heights. In a lane they stand side by side, or their sticks would coincide.
 * @param {Scene} scene
 * @param {Frame} frame
 * @returns {Pick<Placing, "places" | "testPlaces">}
 */
export function placeValues(scene, { x, pixel }) {
  const { own, tests } = valuesOnShow(scene);
  const lanes = new Map(x.lanes.map((lane) => [lane.cell, lane.to - lane.from]));
  /** @type {(points: Point[], heights: number[]) => number[][]} */
  const place = (points, heights) =>
    points.map(({ [Number(x.feature)]: cell }, i) =>
      pixel([x.at(cell) + 0.8 * (lanes.get(cell) ?? 0) * (((0.5 + i * GOLDEN) % 1) - 0.5), heights[i]]),
    );
  return { places: place(scene.run.points, own), testPlaces: place(scene.run.testPoints, tests) };
}

/** @type {WeakMap<Scale, {stretches: ReturnType<typeof stretchesOf>, points: Point[]}>} */
const treads = new WeakMap();

/**
 * A model of one feature as a line through the corners of its steps, in the axes' values.
 * @param {Run} run
 * @param {Scale} x The run's own.
 * @param {(points: Point[]) => number[]} model It is always asked about the same points, which no round divides.
 */
export function stairsOf(run, x, model) {
  let known = treads.get(x);
  if (!known) {
    const tests = run.rounds.flatMap(({ learner }) => splitsOf(learner));
    const column = (/** @type {number} */ value) => Math.floor(along(value, x.range) / FINEST);
    const stretches = stretchesOf(x, tests).filter(({ from, to }) => column(from) < column(to));
    known = { stretches, points: stretches.map(({ cell }) => [cell]) };
    treads.set(x, known);
  }
  const values = model(known.points);
  return known.stretches.flatMap(({ from, to }, i) => [
    ...(values[i] === values[i - 1] ? [] : [[from, values[i]]]),
    ...(values[i] === values[i + 1] ? [] : [[to, values[i]]]),
  ]);
}

/**
 * The fit, what it was made from, and the height at which each point's stick ends.
 * @param {Scene} scene
 * @param {Frame} frame
 * @returns {Pick<Ground, "lines" | "sticks">}
 */
export function fitOf(
  { run, learner, ensemble, voted, round, onResiduals, afterAdding },
  { x, pixel, width },
) {
  /** @typedef {(points: Point[]) => number[]} Model */
  /** @type {(tree: NonNullable<Scene["learner"]>) => Model} */
  const alone = (tree) => (points) => outputsOf(tree, points);
  /** @type {(rounds: number) => Model} */
  const together = (rounds) => (points) => valuesAfter(run, rounds, points);
  const height = (/** @type {number} */ value) => pixel([0, value])[1];
  /** @type {Ground["lines"]} */
  const lines = [];
  /** @type {(through: number[][], thick: number, strength: number) => unknown} */
  const line = (through, thick, strength) =>
    lines.push({ through, width: (thick * look.rem) / 14, strength });
  /** @type {(model: Model, thick: number, strength: number) => unknown} */
  const stairs = (model, thick, strength) =>
    run.features === 1 && line(stairsOf(run, x, model).map(pixel), thick, strength);

  const hasFit = voted > 0 || (run.combine === "sum" && run.rounds.length > 0);
  const model = learner && !ensemble ? alone(learner) : !onResiduals && hasFit && together(voted);
  if (onResiduals)
    line(
      [0, width].map((across) => [across, height(0)]),
      1,
      0.5,
    );
  if (afterAdding) stairs(together(round - 1), 2, 0.25);
  if (run.combine !== "sum" && ensemble > 1) {
    for (const each of run.rounds.slice(Math.max(ensemble - MOST_TREES, 0), ensemble))
      stairs(alone(each.learner), 1, 0.11);
  }
  if (model) stairs(model, 2.25, 0.9);
  const ends = model ? model(run.points) : onResiduals && run.points.map(() => 0);
  return {
    lines,
    sticks: ends ? { ends: ends.map(height), capped: Boolean(model) && run.features > 1 } : undefined,
  };
}

/**
 * Each point's stick and, where no staircase shows the fit, a cap at its end: a line's width, strength and segments.
 * @param {NonNullable<Ground["sticks"]>} sticks
 * @param {number[][]} places
 */
export function stickLines({ ends, capped }, places) {
  const [unit, few] = [look.rem / 14, Math.min(Math.sqrt(40 / places.length), 1)];
  const cap = (2 + 4 * few) * unit;
  const sticks = places.map(([x, y], i) => [x, y, x, ends[i]]);
  const caps = capped ? places.map(([x], i) => [x - cap, ends[i], x + cap, ends[i]]) : [];
  return [
    { segments: sticks, width: (0.75 + 0.75 * few) * unit, strength: 0.08 + 0.5 * few },
    { segments: caps, width: (1 + few) * unit, strength: 0.35 + 0.55 * few },
  ];
}
