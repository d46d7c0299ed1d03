/** What lies behind the points in the plot's pixels: a whole plane's regions, or else a ground of fills and lines. */

import { boxesOf, splitsOf } from "playground/model/learners.js";
import { stretchesOf } from "playground/model/scales.js";
import { strokeSegments } from "playground/stage/mistakes.js";
import { divide } from "playground/stage/placing.js";
import { boundary, cellsOf, shade } from "playground/stage/regions.js";
import { paintValues } from "playground/stage/value-colours.js";
import { fitOf, stickLines } from "playground/stage/values.js";
import { state } from "playground/state/store.js";
import { classColour, look } from "playground/ui/look.js";
import { classText } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Scene } from "playground/stage/scene.js" */

/**
 * @typedef {{box: number[], colour: string, strength: number}} Fill `box` is [x0, y0, x1, y1].
 * @typedef {{through: number[][], width: number, strength: number}} Line
 * @typedef {{text: string, top: boolean}} Note It names the upper or the lower half.
 * @typedef {{fills: Fill[], lines: Line[], notes: Note[], sticks?: Sticks}} Ground
 * @typedef {{ends: number[], capped: boolean}} Sticks The height of the fit at each point.
 */

const TINT = 0.13;
const MOST_LANES_RULED = 40;

/**
 * A model of one feature, step by step: each step's ends, its height and its class.
 * @param {Run} run
 * @param {number} round
 * @param {Frame} frame
 */
function stepsOf(run, round, { x, up, pixel }) {
  const tests = run.rounds.slice(0, round).flatMap(({ learner }) => splitsOf(learner));
  const stretches = stretchesOf(x, tests);
  const points = stretches.map(({ cell }) => [cell]);
  const [scores, classes] = [run.scores(round, points), run.predictions(round, points)];
  return stretches.map(({ from, to }, i) => {
    const [[x0, y], [x1]] = [from, to].map((end) => pixel([end, (up?.factor ?? 1) * scores[i]]));
    return { x0, x1, y, colour: classColour(classes[i]) };
  });
}

/** @type {(steps: ReturnType<typeof stepsOf>) => number[][]} */
const staircase = (steps) => steps.flatMap(({ x0, x1, y }) => [x0, x1].map((x) => [x, y]));

/** The rules between lanes. @param {Frame} frame */
function laneLines({ x, y, pixel, width, height }) {
  return [x, y].flatMap(({ lanes }, axis) =>
    (lanes.length > MOST_LANES_RULED ? [] : lanes).map(({ from }) => {
      const at = pixel([from, from])[axis];
      return { through: [[0, 0].with(axis, at), [width, height].with(axis, at)], width: 1, strength: 0.14 };
    }),
  );
}

/**
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {number[]} levels The heights around which markers are spread.
 * @returns {Ground}
 */
export function groundOf(scene, frame, levels) {
  const { run, learner, voted, ensemble } = scene;
  const { width, height } = frame;
  /** @type {Ground} */
  const ground = { fills: [], lines: laneLines(frame), notes: [] };
  if (!frame.up) return ground;
  if (run.hasTargets) {
    const { lines, sticks } = fitOf(scene, frame);
    return { ...ground, lines: [...ground.lines, ...lines], sticks };
  }
  const [middle, two, unit] = [height / 2, run.classes.length === 2, look.rem / 14];
  /** @type {(box: number[], colour: string, strength?: number) => unknown} */
  const fill = (box, colour, strength = TINT) => ground.fills.push({ box, colour, strength });
  /** @type {(through: number[][], thick: number, strength: number) => unknown} */
  const line = (through, thick, strength) => ground.lines.push({ through, width: thick * unit, strength });
  const level = (/** @type {number} */ y) => [0, width].map((x) => [x, y]);
  const steps = run.features === 1 && voted ? stepsOf(run, voted, frame) : [];
  const patches = learner && !ensemble ? divide(learner, frame).patches : [];

  if (patches.length && patches.every(({ node }) => "label" in node)) {
    for (const { node, box } of patches)
      if ("label" in node) fill(box, classColour(run.indexOf(node.label)), 0.2);
  } else if (run.features === 1) {
    for (const { x0, x1, y, colour } of steps) {
      fill([x0, 0, x1, height], colour);
      if (two) fill([x0, middle, x1, y], colour, 0.2);
    }
  } else {
    if (two) fill([0, 0, width, middle], classColour(1));
    fill([0, middle, width, height], two ? classColour(0) : look.muted);
    ground.notes = [true, false].map((top) => ({
      top,
      text: two
        ? t("stage.says", { label: classText(run, run.classes[Number(top)]) })
        : t(top ? "stage.right" : "stage.wrong"),
    }));
  }

  line(level(middle), 1, 0.5);
  if (two && steps.length) line(staircase(steps), 1.75, 0.85);
  else for (const y of levels) line(level(y), 1, 0.16);
  return ground;
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Ground} ground
 * @param {number} ratio The screen's pixels to one of the plot's. Fills end on them, or seams would show.
 * @param {number[][]} places The points', from which their sticks hang.
 */
export function paintGround(context, { fills, lines, sticks }, ratio, places) {
  for (const { box, colour, strength } of fills) {
    const [x0, y0, x1, y1] = box.map((edge) => Math.round(edge * ratio) / ratio);
    Object.assign(context, { fillStyle: colour, globalAlpha: strength });
    context.fillRect(x0, y0, x1 - x0, y1 - y0);
  }
  for (const { through, width, strength } of lines) {
    Object.assign(context, { strokeStyle: look.ink, lineWidth: width, globalAlpha: strength });
    context.beginPath();
    for (const [x, y] of through) context.lineTo(x, y);
    context.stroke();
  }
  for (const { segments, width, strength } of sticks ? stickLines(sticks, places) : []) {
    Object.assign(context, { strokeStyle: look.ink, lineWidth: width, globalAlpha: strength });
    strokeSegments(context, segments);
  }
}

/**
 * Each note on a label of its own, behind which a cut passes.
 * @param {CanvasRenderingContext2D} context
 * @param {Ground} ground
 * @param {Frame} frame
 */
export function paintNotes(context, { notes }, { height }) {
  const { rem } = look;
  Object.assign(context, { font: `${0.85 * rem}px ${look.font}`, textAlign: "left", textBaseline: "middle" });
  for (const { text, top } of notes) {
    const y = top ? 0 : height - 1.3 * rem;
    context.fillStyle = look.paper;
    context.fillRect(0, y, context.measureText(text).width + 0.8 * rem, 1.3 * rem);
    context.fillStyle = look.muted;
    context.fillText(text, 0.4 * rem, y + 0.68 * rem);
  }
}

/**
 * The regions of a whole plane.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {ReturnType<typeof import("playground/stage/surface.js").surface>} canvas
 */
export function paintRegions(scene, frame, { context, ratio, across, down }) {
  const { run, learner, ensemble } = scene;
  if (run.hasTargets) return paintValues(context, scene, frame);
  const boxes = learner && !ensemble ? boxesOf(learner) : run.boxesUpTo(ensemble);
  context.strokeStyle = look.ink;
  if (boxes.length) {
    // Equal votes pile up with every tree, so there the lead counts as a share of them.
    const middling = run.combine === "mean" ? ensemble / 2 : undefined;
    const cells = cellsOf(run, boxes, frame, across, down);
    shade(context, cells, ensemble && state.shade === "confidence" ? undefined : 0.2, middling);
    context.globalAlpha = 0.5;
    context.lineWidth = ratio;
    if (ensemble) context.stroke(boundary(cells));
  }
}
