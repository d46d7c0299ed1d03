/** A trained run as the page reads it. Rounds count from 1; round 0 is the start. */
import { boxesOf, lead, leafAt, leavesOf, winner } from "playground/model/learners.js";

/** @import { Box } from "playground/model/learners.js" */
/** @import { Feature, Label, Learner, Options, Point, Range, Request, Result } from "playground/model/types.js" */

/** @param {string} base64 */
export function fromBase64(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** What features are called when the data gives them no names. @param {number} count */
export const defaultNames = (count) =>
  Array.from({ length: count }, (_, i) =>
    count === 1 ? "x" : `x${String(i + 1).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)])}`,
  );

/** @param {Feature[]} features */
const areDrawable = (features) =>
  features.length <= 2 && features.every(({ kind, missing }) => kind === "number" && !missing);

export class Run {
  /** @type {Float32Array[]} */
  #weights = [];
  /** @type {Box[][]} */
  #boxes = [];
  /** The last totals worked out for each list of points, so that playing only adds a round to them.
   * @type {Map<Point[], {round: number, totals: Float64Array}>} */
  #tallies = new Map();
  /** The heavy parts already asked for. @type {Set<string>} */
  asked = new Set();
  /** Rounds as they came with one feature's candidates, by what was asked. @type {Map<string, Result["rounds"][0]>} */
  offers = new Map();

  /**
   * @param {Request} request The data and options, as far as `result` does not repeat them.
   * @param {Result} result
   */
  constructor(request, result) {
    this.request = request;
    this.result = result;
    this.classes = result.classes;
    /** Whether the points have numbers to predict. `labels` then holds those, and model/values.js reads the model. */
    this.hasTargets = result.classes.length === 0;
    this.rounds = result.rounds;
    const { start = 0, combine = "sum" } = result.rounds[0]?.learner ?? {};
    /** The score before the first round. */
    this.start = start;
    /** How the learners make one answer. */
    this.combine = combine;
    this.options = result.options;
    this.bounds = result.bounds;
    this.classIndex = new Map(result.classes.map((label, k) => [label, k]));
    /** The whole table, before `test_share` holds any rows out. */
    this.table = {
      points: result.points ?? request.points ?? [],
      labels: result.labels ?? result.targets ?? request.labels ?? request.targets ?? [],
    };
    const { points, labels } = this.table;
    const held = result.held_out ?? [];
    const isHeld = new Set(held);
    /** Each training point's row in `table`, from 0. */
    this.rows = rowsWhere(points, (row) => !isHeld.has(row));
    this.points = held.length ? this.rows.map((row) => points[row]) : points;
    this.labels = held.length ? this.rows.map((row) => labels[row]) : labels;
    /** @type {Point[]} */
    this.testPoints = result.test_points ?? request.test_points ?? held.map((row) => points[row]);
    this.testLabels =
      result.test_labels ??
      result.test_targets ??
      request.test_labels ??
      request.test_targets ??
      held.map((row) => labels[row]);
    this.truth = this.labels.map((label) => this.indexOf(label));
    this.testTruth = this.testLabels.map((label) => this.indexOf(label));
    const given = request.feature_names ?? result.feature_names;
    /** Each feature's kind and categories, and whether it has missing values. */
    this.columns = result.features;
    this.features = this.columns.length;
    /** Whether the features are one or two numbers with none missing, so that a place on the stage is a point. */
    this.drawable = areDrawable(this.columns);
    this.names = defaultNames(this.features).map((usual, i) => given?.[i] || usual);
  }

  /**
   * Points that could not be trained on, as a run of no rounds, so that they are still drawn.
   * @param {Request} request
   * @param {Options} options
   * @param {Label[]} [before] The classes on show, whose colours are kept if the labels are among them.
   */
  static untrained(request, options, before = []) {
    const { points = [], labels = [], bounds } = request;
    const known = [request.classes ?? [], before, [-1, 1]].find(
      (/** @type {Label[]} */ classes) => classes.length && labels.every((label) => classes.includes(label)),
    );
    // A blank drawing has no point yet, only its axes.
    const features = points[0]?.length ?? (bounds && !bounds.y ? 1 : 2);
    /** @type {(feature: number) => Range} */
    const span = (feature) => {
      const values = points.map((point) => Number(point[feature])).sort((a, b) => a - b);
      return [(values[0] ?? 0) - 1, (values.at(-1) ?? 0) + 1];
    };
    const columns = Array.from({ length: features }, (_, feature) => featureOf(points, feature));
    const box = () => bounds ?? { x: span(0), y: features === 1 ? null : span(1) };
    return new Run(request, {
      classes: request.targets ? [] : (known ?? [...new Set(labels)].sort((a, b) => (a < b ? -1 : 1))),
      stop_reason: "untrained",
      initial_weights: points.map(() => 1 / points.length),
      bounds: areDrawable(columns) ? box() : null,
      features: columns,
      feature_names: null,
      options,
      rounds: [],
    });
  }

  /** What the table calls a training point, if it has names for its rows. @param {number} point From 0. */
  nameOf(point) {
    return (this.request.row_names ?? this.result.row_names)?.[this.rows[point]];
  }

  /** @param {Label} label */
  indexOf(label) {
    return this.classIndex.get(label) ?? (this.hasTargets ? 0 : -1);
  }

  /**
   * The weights after `round`, once they have arrived.
   * @param {number} round
   * @returns {ArrayLike<number> | undefined}
   */
  weights(round) {
    // A method that measures no weighted error changes no weight.
    if (round === 0 || this.rounds[0]?.error === null) return this.result.initial_weights;
    const packed = this.rounds[round - 1]?.packed_weights;
    if (packed) this.#weights[round] ??= new Float32Array(fromBase64(packed).buffer);
    return this.#weights[round];
  }

  /** @param {number} round */
  boxes(round) {
    this.#boxes[round] ??= boxesOf(this.rounds[round - 1].learner);
    return this.#boxes[round];
  }

  /** The start, and the leaves of all learners up to `round`. @param {number} round */
  boxesUpTo(round) {
    const start = this.start
      ? boxesOf({ label: this.classes[Number(this.start > 0)], score: this.start })
      : [];
    return start.concat(...this.rounds.slice(0, round).map((each) => this.boxes(each.round)));
  }

  /**
   * Each class's vote total at each point after `round`, a row a point. The next call overwrites it.
   * @param {number} round
   */
  totals(round, points = this.points) {
    const classes = this.classes.length;
    let tally = this.#tallies.get(points);
    if (!tally || tally.round > round) {
      tally = { round: 0, totals: new Float64Array(points.length * classes) };
      if (this.start)
        for (const i of points.keys()) tally.totals[2 * i + Number(this.start > 0)] = Math.abs(this.start);
    }
    for (; tally.round < round; tally.round++) {
      const { learner } = this.rounds[tally.round];
      for (let i = 0; i < points.length; i++) {
        const leaf = leafAt(learner, points[i]);
        tally.totals[i * classes + this.indexOf(leaf.label)] += Math.abs(leaf.score);
      }
    }
    if (points === this.points || points === this.testPoints) this.#tallies.set(points, tally);
    return tally.totals;
  }

  /** The ensemble's class at each point. @param {number} round */
  predictions(round, points = this.points) {
    const classes = this.classes.length;
    const totals = this.totals(round, points);
    return points.map((_, i) => winner(totals, i * classes, classes));
  }

  /** The rows that a learner gets wrong. @param {Learner} learner */
  mistakesOf(learner) {
    return rowsWhere(this.points, (i) => leafAt(learner, this.points[i]).label !== this.labels[i]);
  }

  /** The rows that the vote gets wrong. @param {number} round */
  ensembleMistakes(round) {
    const predictions = this.predictions(round);
    return round === 0 ? [] : rowsWhere(this.points, (i) => predictions[i] !== this.truth[i]);
  }

  /** The most that a round's learner adds to a score. @param {number} round */
  reach(round) {
    return Math.max(...leavesOf(this.rounds[round - 1].learner).map(({ score }) => Math.abs(score)));
  }

  /** The score F at each point, for two classes. @param {number} round */
  scores(round, points = this.points) {
    const totals = this.totals(round, points);
    return points.map((_, i) => totals[2 * i + 1] - totals[2 * i]);
  }

  /** Every point's normalised margin. @param {number} round */
  margins(round, points = this.points, truth = this.truth) {
    const classes = this.classes.length;
    const totals = this.totals(round, points);
    const most = this.rounds
      .slice(0, round)
      .reduce((sum, each) => sum + this.reach(each.round), Math.abs(this.start));
    return truth.map((k, i) => (most ? lead(totals, i * classes, classes, k) / most : 0));
  }
}

/**
 * A feature of points that the engine refused, as far as their cells tell.
 * @param {Point[]} points
 * @param {number} feature
 * @returns {Feature}
 */
function featureOf(points, feature) {
  const cells = new Set(points.map((point) => point[feature]));
  const missing = cells.delete(null);
  const categories = /** @type {(string | number)[]} */ ([...cells]);
  return categories.some((cell) => typeof cell === "string")
    ? { kind: "category", categories, missing }
    : { kind: "number", categories: null, missing };
}

/**
 * @param {unknown[]} rows
 * @param {(row: number) => boolean} holds
 */
function rowsWhere(rows, holds) {
  const found = [];
  for (let i = 0; i < rows.length; i++) if (holds(i)) found.push(i);
  return found;
}
