/** Weighted error against threshold, one panel a feature. */
import { scaleOf } from "playground/model/scales.js";
import { chartMargin } from "playground/ui/curves.js";
import { classColour, look } from "playground/ui/look.js";
import { shapeOf } from "playground/ui/markers.js";
import { namesOf } from "playground/ui/phrases.js";
import { along, axis, layout, plain } from "playground/ui/plotly.js";
import { ticksOf } from "playground/ui/ticks.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { CandidateErrors, Figure, Range, Round, Stump } from "playground/model/types.js" */
/** @import { Candidate } from "playground/state/choosing.js" */

const GAP = 0.04;

/** @type {(run: Run, feature: number) => Range} */
const rangeOf = (run, feature) => scaleOf(run, feature).range;

/** @type {(run: Run, feature: number) => Range} */
const domainOf = ({ features }, feature) =>
  features === 1 ? [0, 1] : feature ? [0.5 + GAP, 1] : [0, 0.5 - GAP];

/** A constant stump is drawn where its threshold would be: outside the data. */
const OUTSIDE = 0.04;

/**
 * The panel under a place, and how far a candidate is drawn from that place.
 * @param {Run} run
 * @param {Figure} figure
 * @param {number} x A share of the whole plot, from the left.
 * @param {number} y From the bottom.
 */
export function panelAt(run, figure, x, y) {
  const feature = run.features > 1 && x > 0.5 ? 1 : 0;
  /** @param {Candidate} stump */
  const distance = ({ threshold, error }) =>
    Math.hypot(
      along(x, domainOf(run, feature)) -
        (threshold == null ? OUTSIDE : along(threshold, rangeOf(run, feature))),
      y - along(error, figure.layout.yaxis.range),
    );
  return { feature, distance };
}

/**
 * @param {Run} run
 * @param {Round} round
 * @param {CandidateErrors} found
 * @param {Candidate} [trial]
 * @returns {Figure}
 */
export function candidatesFigure(run, { learner, error }, { curves, stumps }, trial) {
  const features = run.features === 1 ? [0] : [0, 1];
  /** @param {number} feature */
  const on = (feature) => ({ type: "scatter", xaxis: feature ? "x2" : "x", cliponaxis: false });
  /** @type {(stump: Candidate, marker: object) => object} */
  const mark = (stump, marker) => {
    const [low, high] = rangeOf(run, 0);
    const x = stump.threshold ?? low * (1 - OUTSIDE) + high * OUTSIDE;
    return { ...on(stump.feature ?? 0), mode: "markers", x: [x], y: [stump.error], marker };
  };
  /** @param {Stump["label"] | null} label */
  const colour = (label) => (label == null ? look.muted : classColour(run.indexOf(label)));
  const ring = { symbol: "circle-open", size: 1.05 * look.rem, color: look.ink, line: { width: 1.5 } };
  const data = [
    ...stumps.flatMap((stump) => [
      mark(stump, { size: 0.45 * look.rem, color: colour(stump.label ?? stump.left) }),
      ...(stump.feature == null ? features : []).map((feature) => ({
        ...on(feature),
        mode: "lines",
        x: rangeOf(run, feature),
        y: [stump.error, stump.error],
        line: { color: colour(stump.label), width: 1.5, dash: "1.5px,3px" },
      })),
    ]),
    ...curves.map(({ feature, left, thresholds, errors }) => ({
      ...on(feature),
      mode: thresholds.length <= 30 ? "lines+markers" : "lines",
      x: thresholds,
      y: errors,
      line: { color: colour(left), width: 1.6 },
      marker: { size: 0.5 * look.rem, symbol: shapeOf(left === null ? 0 : run.indexOf(left)).symbol },
    })),
    ...curves.map(({ feature, thresholds, errors, ties }) => ({
      ...on(feature),
      mode: "markers",
      x: ties.map((at) => thresholds[at]),
      y: ties.map((at) => errors[at]),
      marker: ring,
    })),
    ...stumps.filter((stump) => stump.tied).map((stump) => mark(stump, ring)),
    mark(
      "feature" in learner ? { feature: learner.feature, threshold: learner.threshold, error } : { error },
      { symbol: "star", size: 0.95 * look.rem, color: look.ink, line: { width: 1, color: look.paper } },
    ),
    ...(trial ? [mark(trial, { ...ring, symbol: "square-open", line: { width: 2.5 } })] : []),
  ];
  const panels = features.map((feature) => [
    feature ? "xaxis2" : "xaxis",
    axis({
      ...ticksOf(run, scaleOf(run, feature), (22 * look.rem) / features.length),
      domain: domainOf(run, feature),
      anchor: "y",
      showgrid: false,
      title: {
        text: plain(namesOf(run)[feature]),
        standoff: 0,
        font: { color: look.ink, size: 0.9 * look.rem },
      },
    }),
  ]);
  return {
    data,
    layout: layout({
      margin: { ...chartMargin(), b: 2.7 * look.rem },
      ...Object.fromEntries(panels),
      yaxis: axis({ range: [-0.02, 1.02], dtick: 0.25, title: { text: "ε", standoff: 2 } }),
    }),
  };
}
