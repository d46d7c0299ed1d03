/** What names the points: the selection and their numbers. */
import { look } from "playground/ui/look.js";
import { shapeOf } from "playground/ui/markers.js";

/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Frame } from "playground/stage/frame.js" */

/** @import { Placing } from "playground/stage/placing.js" */

const MOST_NUMBERED = 20;

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Scene} scene
 * @param {Frame} frame
 * @param {Pick<Placing, "places" | "cuts">} placing
 * @param {Float32Array} radii
 * @param {number[]} chosen Rows to single out.
 */
export function paintMarks(context, scene, frame, placing, radii, chosen) {
  const { places } = placing;
  const unit = look.rem / 14;
  context.strokeStyle = look.ink;
  context.globalAlpha = 1;
  context.lineWidth = 2 * unit;
  for (const row of chosen) {
    const size = radii[row] * shapeOf(scene.run.truth[row]).reach + 9 * unit;
    context.setLineDash([size, size]);
    context.lineDashOffset = size / 2;
    context.strokeRect(places[row][0] - size, places[row][1] - size, 2 * size, 2 * size);
  }

  const spots = numberSpots(scene, frame, placing, radii);
  if (spots.length) readyForText(context);
  for (const [row, [x, y]] of spots.entries()) context.fillText(String(row + 1), x, y);
}

/** Call only with text to draw: setting a font makes the browser work out every style at once. @param {CanvasRenderingContext2D} context */
export function readyForText(context) {
  Object.assign(context, {
    font: `${0.85 * look.rem}px ${look.font}`,
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: look.ink,
  });
}

/**
 * Where each point's number goes: on the first side that is clear of other points, the cuts and the plot's edge.
 * A target's goes to a corner, off its stick.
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
    const spots = (run.hasTargets ? [7, 1, 5, 3] : [0, 4, 6, 2, 7, 1, 5, 3]).map((eighth) => [
      x + gap * Math.sin((eighth * Math.PI) / 4),
      y - gap * Math.cos((eighth * Math.PI) / 4),
    ]);
    const spot =
      spots.find((each) => room(each) >= half) ?? spots.reduce((a, b) => (room(b) > room(a) ? b : a));
    taken.push([...spot, half]);
    return spot;
  });
}
