/** What is drawn over the points: the learner's cuts, its mistakes, the ensemble's, and the selection. */
import { look } from "playground/ui/look.js";
import { CROWD, shapeOf } from "playground/ui/markers.js";

/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Frame } from "playground/stage/frame.js" */

/** @import { Placing } from "playground/stage/placing.js" */

const MOST_NUMBERED = 20;

/**
 * The learner's mistakes as rings and the ensemble's as crosses. In a crowd a ring is as strong as its point is
 * heavy, or rings round weightless points would hide the rest.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {ArrayLike<number>} radii
 */
export function mistakeMarks({ run, weights, mistakes, ensembleMistakes }, { whole }, radii) {
  const count = run.points.length;
  // Markers in heaps touch, so marks of full strength on small ones would hide their classes.
  const heaped = !whole && count > CROWD;
  const fade = (/** @type {number} */ row) => (heaped ? Math.min(radii[row] / 10, 1) : 1);
  const gap = ((count > CROWD ? 1.5 : 4) * look.rem) / 14;
  const faintest = Math.min(40 / count, 0.3);
  const rings = mistakes.map((row) => {
    const heavy = Math.min(0.6 * count, 400) * (weights?.[row] ?? 0);
    const strength = count > CROWD ? Math.min(Math.max(heavy, faintest), 0.85) : 1;
    return { row, radius: radii[row] * shapeOf(run.truth[row]).reach + gap, strength: strength * fade(row) };
  });
  const crosses = ensembleMistakes.map((row) => ({
    row,
    arm: Math.max(0.42 * radii[row], heaped || count > 2000 ? 1.2 : 2),
  }));
  return { rings, crosses, crossStrength: Math.min(Math.max(200 / crosses.length, 0.25), 1) };
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Pick<Placing, "places" | "cuts" | "counts">} placing
 * @param {Float32Array} radii
 * @param {number[]} chosen Rows to single out.
 */
export function paintMarks(context, scene, frame, placing, radii, chosen) {
  const { places, cuts, counts } = placing;
  const unit = look.rem / 14;
  const crowded = places.length > CROWD;
  const { rings, crosses, crossStrength } = mistakeMarks(scene, frame, radii);
  context.strokeStyle = look.ink;

  if (scene.learner) {
    context.lineWidth = (scene.run.options.depth > 2 ? 1.25 : 2) * unit;
    context.setLineDash([7 * unit, 5 * unit]);
    context.beginPath();
    for (const [x0, y0, x1, y1] of cuts) {
      context.moveTo(x0, y0);
      context.lineTo(x1, y1);
    }
    context.stroke();
    context.setLineDash([]);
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

  context.globalAlpha = 1;
  context.lineWidth = 2 * unit;
  for (const row of chosen) {
    const size = radii[row] * shapeOf(scene.run.truth[row]).reach + 9 * unit;
    context.setLineDash([size, size]);
    context.lineDashOffset = size / 2;
    context.strokeRect(places[row][0] - size, places[row][1] - size, 2 * size, 2 * size);
  }

  Object.assign(context, {
    font: `${0.85 * look.rem}px ${look.font}`,
    textAlign: "center",
    textBaseline: "middle",
  });
  context.fillStyle = look.ink;
  for (const [row, [x, y]] of numberSpots(scene, frame, placing, radii).entries())
    context.fillText(String(row + 1), x, y);
  Object.assign(context, { strokeStyle: look.paper, lineWidth: 3, lineJoin: "round" });
  context.setLineDash([]);
  for (const { text, place } of counts) {
    context.strokeText(text, place[0], place[1]);
    context.fillText(text, place[0], place[1]);
  }
}

/**
 * Where each point's number goes: on the first side that is clear of other points, the cuts and the plot's edge.
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Pick<Placing, "places" | "cuts">} placing
 * @param {ArrayLike<number>} radii
 */
export function numberSpots({ run, mistakes }, frame, { places, cuts }, radii) {
  if (places.length > MOST_NUMBERED) return [];
  const { width, height } = frame;
  const reaches = run.truth.map(
    (k, row) => radii[row] * shapeOf(k).reach + (mistakes.includes(row) ? 0.35 * look.rem : 0),
  );
  const half = 0.6 * look.rem;
  const taken = places.map(([x, y], row) => [x, y, reaches[row]]);
  /** @param {number[]} spot */
  const room = ([x, y]) =>
    Math.min(
      ...[x, y, width - x, height - y],
      ...taken.map(([across, down, size]) => Math.hypot(across - x, down - y) - size),
      ...cuts.map(([x0, y0, x1]) => Math.abs(x0 === x1 ? x - x0 : y - y0)),
    );
  return places.map(([x, y], row) => {
    const gap = reaches[row] + half + 1;
    const spots = [0, 4, 6, 2, 7, 1, 5, 3].map((eighth) => [
      x + gap * Math.sin((eighth * Math.PI) / 4),
      y - gap * Math.cos((eighth * Math.PI) / 4),
    ]);
    const spot =
      spots.find((each) => room(each) >= half) ?? spots.reduce((a, b) => (room(b) > room(a) ? b : a));
    taken.push([...spot, half]);
    return spot;
  });
}
