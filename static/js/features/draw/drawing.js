/** The points as something to edit. Each edit is a whole new request, so it can be undone and linked to. */
import { fieldsIn } from "playground/state/boot.js";
import { change, showResult, startFrom } from "playground/state/edits.js";
import { state, update } from "playground/state/store.js";

/** @import { Bounds, Label, Range } from "playground/model/types.js" */

/**
 * @typedef {object} Drawing
 * @property {number[][]} points
 * @property {Label[]} labels
 * @property {number[] | undefined} sample_weights
 * @property {Label[]} classes Those on offer; some may have no point yet.
 * @property {Bounds} bounds
 */

const SIGNS = [-1, 1];
/** @type {Range} */
const BLANK_RANGE = [0, 10];
/** A drawn coordinate has at least this many values along its axis: about one a pixel. */
const STEPS = 500;

/**
 * A class that is not yet among `classes`, and of their type.
 * @param {Label[]} classes
 * @returns {Label | undefined}
 */
export function nextClass(classes) {
  const others = {
    boolean: [false, true],
    number: [Math.max(...classes.map(Number)) + 1],
    string: [..."ABCDEFGHIJK"],
  };
  /** @type {Label[]} */
  const choices = Reflect.get(others, typeof classes[0]);
  return choices.find((label) => !classes.includes(label));
}

/**
 * What there is to edit, or null while the points or the axes of the present request are on their way.
 * @returns {Drawing | null}
 */
export function drawing() {
  const { request, run } = state;
  const arrived = run && (request.points ? request.points === run.points : request === run.request);
  // The run only fills in what the request leaves open: it may be an edit behind.
  const known = arrived ? run : null;
  const { points = known?.points, labels = known?.labels, bounds = known?.bounds } = request;
  if (!points || !labels || !bounds) return null;
  const classes = [...new Set([...(request.classes ?? known?.classes ?? []), ...labels])];
  if (classes.length === 1) classes.push(nextClass(classes) ?? classes[0]);
  return {
    points: /** @type {number[][]} */ (points),
    labels,
    sample_weights: request.sample_weights,
    classes: classes.length ? classes : SIGNS,
    bounds: points[0]?.length === 1 ? { x: bounds.x } : bounds,
  };
}

/**
 * Makes the drawing the user's own, with its axes fixed where they are.
 * @param {(now: Drawing) => Partial<Drawing> | false} edit False leaves all as it is.
 * @param {unknown} [gesture]
 */
function revise(edit, gesture) {
  const now = drawing();
  const patch = now && edit(now);
  if (!patch) return;
  const { test_points, test_labels, feature_names } = (state.request.dataset && state.run?.result) || {};
  const fromDataset = state.request.dataset && {
    ...Object.fromEntries(fieldsIn("dataset").map((name) => [name, undefined])),
    test_points: test_points?.length ? test_points : undefined,
    test_labels: test_labels?.length ? test_labels : undefined,
    feature_names: feature_names ?? undefined,
  };
  // Always a new list: that is how the trainer knows to redraw points that it cannot train on.
  const points = patch.points ?? [...now.points];
  change({ ...fromDataset, ...now, ...patch, points }, gesture);
  showResult();
}

/** @param {Bounds} bounds */
export const rangesOf = ({ x, y }) => (y ? [x, y] : [x]);

/**
 * The nearest point inside the axes with no more decimals than a hand can mean.
 * @param {number[]} point
 * @param {Bounds} bounds
 */
export const tidy = (point, bounds) =>
  rangesOf(bounds).map(([low, high], feature) => {
    const step = 10 ** Math.floor(Math.log10(high / STEPS - low / STEPS));
    const steps = Math.max(Math.round(point[feature] / step), Math.ceil(low / step));
    return Number((Math.min(steps, Math.floor(high / step)) * step).toPrecision(15));
  });

/**
 * The axes, widened where a typed point lies beyond them.
 * @param {Bounds} bounds
 * @param {number[]} point
 * @returns {Bounds}
 */
function around(bounds, point) {
  const [x, y] = rangesOf(bounds).map(([low, high], feature) => {
    const value = point[feature];
    const pad = Math.max(high, value) / 10 - Math.min(low, value) / 10;
    return /** @type {Range} */ ([
      value < low ? Math.max(value - pad, -Number.MAX_VALUE) : low,
      value > high ? Math.min(value + pad, Number.MAX_VALUE) : high,
    ]);
  });
  return y ? { x, y } : { x };
}

/**
 * Among weighted points a new one gets the mean weight.
 * @param {number[][]} added
 * @param {Label} label
 * @param {unknown} [gesture]
 */
export function addPoints(added, label, gesture) {
  revise(({ points, labels, sample_weights: weights }) => {
    const mean = weights?.reduce((sum, weight) => sum + weight / weights.length, 0) || 1;
    return (
      added.length > 0 && {
        points: [...points, ...added],
        labels: [...labels, ...added.map(() => label)],
        sample_weights: weights && [...weights, ...added.map(() => Number(mean.toPrecision(4)))],
      }
    );
  }, gesture);
}

/**
 * @param {number} row
 * @param {number[]} point
 * @param {unknown} [gesture]
 */
export function movePoint(row, point, gesture) {
  revise(
    ({ points, bounds }) =>
      points[row]?.some((value, feature) => value !== point[feature]) && {
        points: points.with(row, point),
        bounds: around(bounds, point),
      },
    gesture,
  );
}

/**
 * @param {number[]} rows
 * @param {Label} label
 * @param {unknown} [gesture]
 */
export function relabelPoints(rows, label, gesture) {
  const chosen = new Set(rows);
  revise(
    ({ labels }) =>
      rows.some((row) => labels[row] !== label) && {
        labels: labels.map((old, row) => (chosen.has(row) ? label : old)),
      },
    gesture,
  );
}

/**
 * @param {number[]} rows
 * @param {unknown} [gesture]
 */
export function erasePoints(rows, gesture) {
  if (!rows.length) return;
  const gone = new Set(rows);
  /** @type {(_: unknown, row: number) => boolean} */
  const stays = (_, row) => !gone.has(row);
  revise(
    ({ points, labels, sample_weights }) => ({
      points: points.filter(stays),
      labels: labels.filter(stays),
      sample_weights: sample_weights?.filter(stays),
    }),
    gesture,
  );
  // Later rows move up, so the selection would pass to another point.
  update({ point: 0, hover: 0 });
}

/**
 * @param {number} row
 * @param {number} weight
 */
export function weighPoint(row, weight) {
  revise(({ points, sample_weights = points.map(() => 1) }) => {
    const weights = sample_weights.with(row, weight);
    const plain = weights.every((each) => each === 1);
    return sample_weights[row] !== weight && { sample_weights: plain ? undefined : weights };
  });
}

/** A new class goes last, so that the others keep their colours. @param {Label} label */
export const addClass = (label) => revise(({ classes }) => ({ classes: [...classes, label] }));

/** @param {1 | 2} features */
export function startBlank(features) {
  const bounds = features === 2 ? { x: BLANK_RANGE, y: BLANK_RANGE } : { x: BLANK_RANGE };
  startFrom({ points: [], labels: [], classes: SIGNS, bounds });
}
