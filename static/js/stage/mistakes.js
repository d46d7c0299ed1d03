/** The learner's cuts and mistakes, and the ensemble's mistakes. */
import { look } from "playground/ui/look.js";
import { CROWD, shapeOf } from "playground/ui/markers.js";

/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Placing } from "playground/stage/placing.js" */
/** @import { Scene } from "playground/stage/scene.js" */

/**
 * The learner's mistakes as rings and the ensemble's as crosses. In a crowd a ring is as strong as its point is
 * heavy, or rings round weightless points would hide the rest.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {ArrayLike<number>} radii
 */
export function mistakeMarks({ run, weights, area, mistakes, ensembleMistakes }, { whole }, radii) {
  const count = run.points.length;
  // Markers in heaps touch, so marks of full strength on small ones would hide their classes.
  const heaped = !whole && count > CROWD;
  const fade = (/** @type {number} */ row) => (heaped ? Math.min(radii[row] / 10, 1) : 1);
  const gap = ((count > CROWD ? 1.5 : 4) * look.rem) / 14;
  const faintest = Math.min(40 / count, 0.3);
  const rings = mistakes.map((row) => {
    const heavy = Math.min(0.6 * count, 400) * (area === "count" ? 1 / count : (weights?.[row] ?? 0));
    const strength = count > CROWD ? Math.min(Math.max(heavy, faintest), 0.85) : 1;
    return { row, radius: radii[row] * shapeOf(run.truth[row]).reach + gap, strength: strength * fade(row) };
  });
  const crosses = ensembleMistakes.map((row) => ({
    row,
    arm: Math.max(0.42 * radii[row], heaped || count > 2000 ? 1.2 : 2),
  }));
  return { rings, crosses, crossStrength: Math.min(Math.max(200 / crosses.length, 0.25), 1) };
}

/** @type {(context: CanvasRenderingContext2D, segments: number[][]) => void} */
export function strokeSegments(context, segments) {
  context.beginPath();
  for (const [x0, y0, x1, y1] of segments) {
    context.moveTo(x0, y0);
    context.lineTo(x1, y1);
  }
  context.stroke();
}

/** Half the side of the square round a point that the round left out. @type {(radius: number, points: number) => number} */
export const leftOutReach = (radius, points) => radius + ((points > CROWD ? 1.5 : 4) * look.rem) / 14;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Pick<Placing, "places" | "cuts">} placing
 * @param {Float32Array} radii
 */
export function paintMistakes(context, scene, frame, { places, cuts }, radii) {
  const unit = look.rem / 14;
  const crowded = places.length > CROWD;
  const { rings, crosses, crossStrength } = mistakeMarks(scene, frame, radii);
  context.strokeStyle = look.ink;

  if (scene.learner) {
    context.lineWidth = (scene.run.options.depth > 2 ? 1.25 : 2) * unit;
    context.setLineDash([7 * unit, 5 * unit]);
    strokeSegments(context, cuts);
    context.setLineDash([]);
  }

  Object.assign(context, {
    lineWidth: (crowded ? 1 : 1.5) * unit,
    globalAlpha: Math.min(0.2 + 100 / places.length, 0.65),
  });
  for (const row of scene.leftOut ?? []) {
    const reach = leftOutReach(radii[row], places.length);
    context.strokeRect(places[row][0] - reach, places[row][1] - reach, 2 * reach, 2 * reach);
  }

  context.lineWidth = (crowded ? 1 : 2) * unit;
  for (const { row, radius, strength } of rings) {
    if (strength < 0.01) continue;
    context.globalAlpha = strength;
    context.beginPath();
    context.arc(places[row][0], places[row][1], radius, 0, 2 * Math.PI);
    context.stroke();
  }

  context.globalAlpha = crossStrength;
  context.lineCap = "round";
  context.lineWidth = (crowded ? 1.25 : 2.25) * unit;
  for (const { row, arm } of crosses) {
    const [x, y] = places[row];
    context.beginPath();
    for (const slope of [arm, -arm]) {
      context.moveTo(x - arm, y - slope);
      context.lineTo(x + arm, y + slope);
    }
    context.stroke();
  }
}
