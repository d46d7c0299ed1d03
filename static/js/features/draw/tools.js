/** What each tool does from a press to its release. Places are in the plot's pixels. */
import {
  addPoints,
  drawing,
  erasePoints,
  isCurve,
  movePoint,
  relabelPoints,
  tidy,
} from "playground/features/draw/drawing.js";
import { stage } from "playground/stage/stage.js";
import { look } from "playground/ui/look.js";

/** @import { Drawing } from "playground/features/draw/drawing.js" */
/** @import { Label } from "playground/model/types.js" */

/**
 * A press. It is also the gesture under which its edits are undone together.
 * @typedef {object} Press
 * @property {number[]} place
 * @property {Drawing} drawn As it was at the press.
 * @property {Label} label
 * @property {number} slack How far outside a marker still counts as on it.
 */

/**
 * @typedef {object} Stroke
 * @property {number} [row] The point that it holds.
 * @property {(place: number[]) => void} [move]
 * @property {() => void} [hold] Called again and again while the press lasts.
 * @property {() => void} [tap] Called when it ends without having moved.
 */

/** Radii, in rem. @type {Record<string, number>} */
export const BRUSHES = { spray: 2.2, relabel: 1, erase: 1 };
const POINTS_A_PUFF = 2;

/** The points with all the coordinates that a hand can give them. @param {Drawing} drawn */
const spotsOf = (drawn) =>
  isCurve(drawn) ? drawn.points.map(([x], row) => [x, Number(drawn.labels[row])]) : drawn.points;

/** @param {number[]} spot */
const placeOf = (spot) => stage.frame.pixel([spot[0], spot[1] ?? 0]);

/**
 * Distances are measured to the drawing's points, because the stage's may be an edit behind.
 * @param {Press} press
 * @returns {number} The row under the press, or -1.
 */
function rowAt({ place: [x, y], drawn, slack }) {
  const points = spotsOf(drawn);
  const radii = stage.radii.length === points.length ? stage.radii : [];
  let [found, nearest] = [-1, Infinity];
  points.map(placeOf).forEach(([across, down], row) => {
    const distance = Math.hypot(across - x, down - y);
    if (distance < nearest && distance <= (radii[row] ?? 0) + slack) [found, nearest] = [row, distance];
  });
  return found;
}

/**
 * The rows that a brush touches on its way, so that a quick hand skips none.
 * @param {number[]} from
 * @param {number[]} to
 * @param {number} radius
 */
function rowsAlong([x0, y0], [x1, y1], radius) {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const drawn = drawing();
  return (drawn ? spotsOf(drawn) : []).flatMap((point, row) => {
    const [x, y] = placeOf(point);
    const share = Math.min(Math.max(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1), 0), 1);
    return Math.hypot(x - x0 - share * dx, y - y0 - share * dy) <= radius ? [row] : [];
  });
}

/** @type {(place: number[], press: Press) => number[]} */
const pointAt = (place, { drawn }) =>
  tidy(
    stage.frame.values(place),
    isCurve(drawn) ? { ...drawn.bounds, y: stage.frame.y.range } : drawn.bounds,
  );

/** In pixels. @param {number[][]} points Two. */
function distance(...points) {
  const [[x0, y0], [x1, y1]] = points.map(placeOf);
  return Math.hypot(x1 - x0, y1 - y0);
}

/**
 * Carries a point by the spot where it was taken, so that it does not jump to the pointer.
 * @param {Press} press
 * @param {number} row
 * @param {number[]} point
 * @returns {Stroke}
 */
function carry(press, row, point) {
  const offset = placeOf(point).map((pixel, axis) => pixel - press.place[axis]);
  return { row, move: ([x, y]) => movePoint(row, pointAt([x + offset[0], y + offset[1]], press), press) };
}

/**
 * A tap acts on one point, and a sweep on all under the brush.
 * @param {Press} press
 * @param {number} brush
 * @param {(rows: number[]) => void} act
 * @returns {Stroke}
 */
function sweep(press, brush, act) {
  const radius = brush * look.rem;
  const row = rowAt({ ...press, slack: radius });
  if (row >= 0) act([row]);
  let last = press.place;
  return {
    move(place) {
      act(rowsAlong(last, place, radius));
      last = place;
    },
  };
}

/** @type {Record<string, (press: Press) => Stroke>} */
export const TOOLS = {
  add(press) {
    const [points, { labels }] = [spotsOf(press.drawn), press.drawn];
    const [row, point] = [rowAt(press), pointAt(press.place, press)];
    const tap = () => addPoints([point], press.label, press);
    // The second press of a double click lands on the point that the first one added.
    const last = points.length - 1;
    if (
      (labels[last] === press.label || (last >= 0 && isCurve(press.drawn))) &&
      distance(points[last], point) <= press.slack
    )
      return carry(press, last, points[last]);
    if (row >= 0) return { ...carry(press, row, points[row]), tap };
    tap();
    return carry(press, points.length, point);
  },

  spray(press) {
    let [x, y] = press.place;
    const { width, height } = stage.frame;
    function hold() {
      const drops = Array.from({ length: POINTS_A_PUFF }, () => {
        const [far, angle] = [
          BRUSHES.spray * look.rem * Math.sqrt(Math.random()),
          2 * Math.PI * Math.random(),
        ];
        return [x + far * Math.cos(angle), y + far * Math.sin(angle)];
      });
      // Drops beyond the plot are lost, or they would pile up along its edge.
      const landed = drops.filter(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height);
      const points = landed.map((place) => pointAt(place, press));
      addPoints(points, press.label, press);
    }
    hold();
    return {
      hold,
      move(place) {
        if (Math.hypot(place[0] - x, place[1] - y) < look.rem) return;
        [x, y] = place;
        hold();
      },
    };
  },

  move(press) {
    const row = rowAt({ ...press, slack: Math.max(press.slack, look.rem) });
    return row < 0 ? {} : carry(press, row, spotsOf(press.drawn)[row]);
  },

  relabel: (press) => sweep(press, BRUSHES.relabel, (rows) => relabelPoints(rows, press.label, press)),

  erase: (press) => sweep(press, BRUSHES.erase, (rows) => erasePoints(rows, press)),
};
