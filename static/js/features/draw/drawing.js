/** The points as something to edit. Each edit is a whole new request, so it can be undone and linked to. */
import { fieldsIn, hasTargets } from "playground/state/boot.js";
import { change, showResult, startFrom } from "playground/state/edits.js";
import { state, update } from "playground/state/store.js";

/** @import { Bounds, Label, Range } from "playground/model/types.js" */

/**
 * @typedef {object} Drawing
 * @property {number[][]} points
 * @property {Label[]} labels Or the targets.
 * @property {number[] | undefined} sample_weights
 * @property {string[] | undefined} row_names
 * @property {Label[]} classes Those on offer; some may have no point yet. Targets have none.
 * @property {Bounds} bounds
 */

/**
 * Rows for the table of points.
 * @typedef {object} Pasted
 * @property {Slot[]} slots What each number in a row is.
 * @property {number[][]} values
 * @property {Label[]} labels One for each row, or none.
 */

/** A feature, by its place, or another of a point's numbers. @typedef {number | "target" | "weight"} Slot */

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
  const arrived = run && (request.points ? request.points === run.request.points : request === run.request);
  // The run only fills in what the request leaves open: it may be an edit behind.
  const known = arrived ? run : null;
  const {
    points = known?.points,
    labels = request.targets ?? known?.labels,
    bounds = known?.bounds,
  } = request;
  if (!points || !labels || !bounds || known?.drawable === false) return null;
  const named = !hasTargets(request);
  const classes = named ? [...new Set([...(request.classes ?? known?.classes ?? []), ...labels])] : [];
  if (classes.length === 1) classes.push(nextClass(classes) ?? classes[0]);
  return {
    points: /** @type {number[][]} */ (points),
    labels,
    sample_weights: request.sample_weights,
    row_names: request.row_names,
    classes: classes.length || !named ? classes : SIGNS,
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
  const { test_points, test_labels, test_targets, feature_names } =
    (state.request.dataset && state.run?.result) || {};
  const fromDataset = state.request.dataset && {
    ...Object.fromEntries(fieldsIn("dataset").map((name) => [name, undefined])),
    test_points: test_points?.length ? test_points : undefined,
    test_labels: test_labels?.length ? test_labels : undefined,
    test_targets: test_targets?.length ? test_targets : undefined,
    feature_names: feature_names ?? undefined,
  };
  // Always a new list: that is how the trainer knows to redraw points that it cannot train on.
  const points = patch.points ?? [...now.points];
  const { labels, classes, ...others } = { ...now, ...patch, points };
  const answers = now.classes.length ? { labels, classes } : { targets: labels.map(Number) };
  change({ ...fromDataset, ...others, ...answers }, gesture);
  showResult();
}

/** Whether a point's height on the stage is its target, which a tool then gives as a second coordinate. @param {Drawing} drawn */
export const isCurve = ({ classes, bounds }) => classes.length === 0 && !bounds.y;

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

/** Where a new row of the table starts out. @param {Bounds} bounds */
export const middleOf = (bounds) =>
  tidy(
    rangesOf(bounds).map(([low, high]) => low / 2 + high / 2),
    bounds,
  );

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

/** @param {number[]} weights */
const meanOf = (weights) =>
  Number((weights.reduce((sum, weight) => sum + weight / weights.length, 0) || 1).toPrecision(4));

/**
 * Among weighted points a new one gets the mean weight.
 * @param {number[][]} added
 * @param {Label} label
 * @param {unknown} [gesture]
 */
export function addPoints(added, label, gesture) {
  revise(({ points, labels, bounds, sample_weights: weights, row_names: names }) => {
    const features = rangesOf(bounds).length;
    const mean = meanOf(weights ?? []);
    return (
      added.length > 0 && {
        points: [...points, ...added.map((point) => point.slice(0, features))],
        labels: [...labels, ...added.map((point) => point[features] ?? label)],
        row_names: names && [...names, ...added.map(() => "")],
        sample_weights: weights && [...weights, ...added.map(() => mean)],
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
  revise(({ points, labels, bounds }) => {
    const features = rangesOf(bounds).length;
    const label = point[features] ?? labels[row];
    const moves = points[row]?.some((value, feature) => value !== point[feature] || label !== labels[row]);
    return (
      moves && {
        points: points.with(row, point.slice(0, features)),
        labels: labels.with(row, label),
        bounds: around(bounds, point),
      }
    );
  }, gesture);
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
    ({ points, labels, sample_weights, row_names }) => ({
      points: points.filter(stays),
      labels: labels.filter(stays),
      sample_weights: sample_weights?.filter(stays),
      row_names: row_names?.filter(stays),
    }),
    gesture,
  );
  // Later rows move up, so the selection would pass to another point.
  update({ point: 0, hover: 0 });
}

/**
 * Writes over the rows from `start` on, and adds those that reach past the end.
 * @param {number} start
 * @param {Pasted} pasted
 * @param {Label} [usual] The class of an added row that brings none.
 */
export function fillRows(start, { slots, values, labels: given }, usual) {
  revise((now) => {
    if (start >= now.points.length) return false;
    const [points, weights] = [[...now.points], now.sample_weights?.slice() ?? now.points.map(() => 1)];
    const [labels, mean] = [[...now.labels], meanOf(weights)];
    for (const [place, numbers] of values.entries()) {
      const row = start + place;
      /** @type {(slot: Slot, old: number) => number} */
      const cell = (slot, old) => numbers[slots.indexOf(slot)] ?? old;
      points[row] = (points[row] ?? middleOf(now.bounds)).map((old, feature) => cell(feature, old));
      weights[row] = cell("weight", weights[row] ?? mean);
      const known = now.classes.find((label) => String(label) === String(given[place]));
      labels[row] = given.length ? (known ?? given[place]) : (labels[row] ?? usual);
      if (slots.includes("target")) labels[row] = cell("target", 0);
    }
    const edited = {
      points,
      ...(now.classes.length ? ofOneType(labels, now.classes) : { labels }),
      sample_weights: weights.every((weight) => weight === 1) ? undefined : weights,
      bounds: points.slice(start, start + values.length).reduce(around, now.bounds),
    };
    return JSON.stringify({ ...now, ...edited }) !== JSON.stringify(now) && edited;
  });
}

/**
 * A run's labels are all of one type. New classes push out the old ones that have no point left.
 * @param {Label[]} labels
 * @param {Label[]} old
 */
function ofOneType(labels, old) {
  const used = new Set(labels);
  const kept = [...used].every((label) => old.includes(label)) ? old : old.filter((label) => used.has(label));
  const classes = [...new Set([...kept, ...used])];
  const mixed = classes.some((label) => typeof label !== typeof classes[0]);
  return mixed ? { labels: labels.map(String), classes: classes.map(String) } : { labels, classes };
}

/** A new class goes last, so that the others keep their colours. @param {Label} label */
export const addClass = (label) => revise(({ classes }) => ({ classes: [...classes, label] }));

/**
 * @param {1 | 2} features
 * @param {boolean} [ofTargets]
 */
export function startBlank(features, ofTargets) {
  const bounds = features === 2 ? { x: BLANK_RANGE, y: BLANK_RANGE } : { x: BLANK_RANGE };
  startFrom({ points: [], ...(ofTargets ? { targets: [] } : { labels: [], classes: SIGNS }), bounds });
}
