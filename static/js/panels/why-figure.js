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

/** Where a stump is drawn. One that asks if the value is missing has a threshold past all numbers.
 * @type {(run: Run, feature: number, threshold: number) => number} */
const across = (run, feature, threshold) =>
  threshold === Number.MAX_VALUE ? scaleOf(run, feature).at(null) : threshold;

/** @type {(features: number[], feature: number) => Range} */
const domainOf = (features, feature) =>
  features.length === 1 ? [0, 1] : feature ? [0.5 + GAP, 1] : [0, 0.5 - GAP];

/** A constant stump is drawn where its threshold would be: outside the data. */
const OUTSIDE = 0.04;

/**
 * The panel under a place, and how far a candidate is drawn from that place.
 * @param {Run} run
 * @param {number[]} features Those drawn.
 * @param {Figure} figure
 * @param {number} x A share of the whole plot, from the left.
 * @param {number} y From the bottom.
 */
export function panelAt(run, features, figure, x, y) {
  const feature = features[x > 0.5 ? features.length - 1 : 0];
  /** @param {Candidate} stump */
  const distance = ({ threshold, error }) =>
    Math.hypot(
      along(x, domainOf(features, feature)) -
        (threshold == null ? OUTSIDE : along(across(run, feature, threshold), rangeOf(run, feature))),
      y - along(error, figure.layout.yaxis.range),
    );
  return { feature, distance };
}

/**
 * @param {Run} run
 * @param {number[]} features One, or both of two.
 * @param {Round} round
 * @param {CandidateErrors} found
 * @param {Candidate} [trial]
 * @returns {Figure}
 */
export function candidatesFigure(run, features, { learner, error }, { curves, stumps }, trial) {
  /** @param {number} feature */
  const on = (feature) => ({
    type: "scatter",
    xaxis: feature === features[1] ? "x2" : "x",
    cliponaxis: false,
  });
  /** @type {(stump: Candidate, marker: object) => object} */
  const mark = (stump, marker) => {
    const { feature = features[0], threshold } = stump;
    const [low, high] = rangeOf(run, feature);
    const x = threshold == null ? low * (1 - OUTSIDE) + high * OUTSIDE : across(run, feature, threshold);
    return {
      ...on(feature),
      mode: "markers",
      x: features.includes(feature) ? [x] : [],
      y: [stump.error],
      marker,
    };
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
    ...curves.map(({ feature, missing, left, thresholds, errors }) => ({
      ...on(feature),
      mode: thresholds.length <= 30 ? "lines+markers" : "lines",
      x: thresholds.map((threshold) => across(run, feature, threshold)),
      y: errors,
      line: { color: colour(left), width: 1.6, dash: missing === "left" ? "5px,3px" : "solid" },
      marker: { size: 0.5 * look.rem, symbol: shapeOf(left === null ? 0 : run.indexOf(left)).symbol },
    })),
    ...curves.map(({ feature, thresholds, errors, ties }) => ({
      ...on(feature),
      mode: "markers",
      x: ties.map((at) => across(run, feature, thresholds[at])),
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
    feature === features[1] ? "xaxis2" : "xaxis",
    axis({
      ...ticksOf(run, scaleOf(run, feature), (22 * look.rem) / features.length),
      domain: domainOf(features, feature),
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
      yaxis: axis({
        range: [-0.02, 1.02],
        dtick: run.drawable ? 0.25 : 0.5,
        title: { text: "ε", standoff: 2 },
      }),
    }),
  };
}
