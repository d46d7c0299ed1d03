/** The stage as one Plotly figure: what the page paints on canvases becomes shapes and traces. */
import { frameOf, pointTraces, STRIP, stageLayout } from "playground/stage/figure.js";
import { cutsOf, mistakeMarks, numberSpots } from "playground/stage/marks.js";
import { classColour, look } from "playground/ui/look.js";
import { CROWD, radiiOf, shapeOf } from "playground/ui/markers.js";
import { namesOf } from "playground/ui/phrases.js";
import { plain } from "playground/ui/plotly.js";

/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Frame } from "playground/stage/figure.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Bounds, Figure, Label, Point, Range } from "playground/model/types.js" */

/** @typedef {Bounds & {label: Label}} Region */
/** @typedef {{title: string, classes: string[], cut: string, ring: string, cross: string, test: string}} Words */

const LONGEST_NAME = 40;

/** XML has no way to write control characters, and one would spoil the whole file. @param {string} text */
const written = (text) => plain(text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, " "));

/** @param {string} text */
const named = (text) => written(text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text);

/** @type {(points: Point[], own: object) => Record<string, any>} */
const trace = (points, own) => ({
  type: "scatter",
  mode: "markers",
  x: points.map(([x]) => x),
  y: points.map(([, y = STRIP]) => y),
  showlegend: false,
  ...own,
});

/** An entry of the legend alone, so that its marker has one size whatever the weights.
 * @type {(name: string, marker: object) => Record<string, any>} */
const key = (name, marker) =>
  trace([[NaN]], {
    name: named(name) || " ",
    showlegend: true,
    marker: { size: 0.75 * look.rem, ...marker },
  });

/**
 * The regions of a learner shown alone.
 * @param {Scene} scene
 * @returns {Region[]}
 */
export function ownRegions({ boxes, run: { bounds } }) {
  /** @type {(range: Range, ...ends: number[]) => Range} */
  const within = ([low, high], ...ends) =>
    /** @type {Range} */ (ends.map((end) => Math.min(Math.max(end, low), high)));
  return boxes.map(({ leaf, low, high }) => ({
    label: leaf.label,
    x: within(bounds.x, low[0], high[0]),
    y: bounds.y && within(bounds.y, low[1], high[1]),
  }));
}

/**
 * One path a class: rectangles drawn apart would show seams, and thousands would be slow.
 * @param {Run} run
 * @param {Region[]} regions
 */
const regionShapes = (run, regions) =>
  [...Map.groupBy(regions, ({ label }) => run.indexOf(label))].map(([k, own]) => ({
    type: "path",
    path: own
      .map(({ x: [left, right], y }) => `M${left},${y?.[0] ?? 0}H${right}V${y?.[1] ?? 1}H${left}Z`)
      .join(""),
    layer: "below",
    fillcolor: classColour(k),
    opacity: 0.22,
    line: { width: 0 },
  }));

/** @type {(run: Run, size: number, words: Words) => Record<string, any>[]} */
function testTraces(run, size, words) {
  const traces = [...Map.groupBy(run.testPoints, (_, row) => run.testTruth[row])].map(([k, points]) => {
    const { symbol, scale } = shapeOf(k);
    const color = k < 0 ? look.muted : classColour(k);
    return trace(points, { opacity: 0.8, marker: { symbol: `${symbol}-open`, size: scale * size, color } });
  });
  const entry = key(words.test, { symbol: "circle-open", color: classColour(0), size: 0.5 * look.rem });
  return traces.length ? [...traces, { ...entry, legendrank: 2000 }] : [];
}

/** From the plot's pixels to the axes, a strip's hidden one too.
 * @type {(frame: Frame, x: number, y: number) => number[]} */
const pointAt = (frame, x, y) => [...frame.locate(x, y), 1 - y / frame.height];

/** @type {(scene: Scene, frame: Frame, radii: Float32Array) => Record<string, any>} */
function numberTrace(scene, frame, radii) {
  const spots = numberSpots(scene, frame, scene.run.points.map(frame.place), radii);
  return trace(
    spots.map(([x, y]) => pointAt(frame, x, y)),
    { mode: "text", text: spots.map((_, row) => row + 1), textfont: { color: look.ink } },
  );
}

/** @type {(scene: Scene, frame: Frame, words: Words) => Record<string, any>[]} */
function cutTraces({ learner }, frame, words) {
  if (!learner) return [];
  const ends = cutsOf(learner, frame).flatMap(([x0, y0, x1, y1]) => [
    pointAt(frame, x0, y0),
    pointAt(frame, x1, y1),
    [NaN],
  ]);
  const line = { color: look.ink, width: look.rem / 8, dash: "dash" };
  return [trace(ends, { mode: "lines", line, name: named(words.cut), showlegend: true })];
}

/** @type {(scene: Scene, radii: Float32Array, words: Words) => Record<string, any>[]} */
function markTraces(scene, radii, words) {
  const { run, learner, mistakes, ensemble, ensembleMistakes } = scene;
  const crowded = run.points.length > CROWD;
  const line = { color: look.ink, width: ((crowded ? 1 : 2) * look.rem) / 14 };
  const ring = { symbol: "circle-open", color: look.ink, line };
  const cross = { symbol: "x-thin", color: look.ink, line };
  const { rings, crosses, crossStrength } = mistakeMarks(scene, radii);
  /** @type {(rows: number[], marker: object) => Record<string, any>} */
  const at = (rows, marker) =>
    trace(
      rows.map((row) => run.points[row]),
      { marker },
    );
  return [
    at(mistakes, {
      ...ring,
      size: rings.map(({ radius }) => 2 * radius),
      opacity: rings.map(({ strength }) => strength),
    }),
    at(ensembleMistakes, { ...cross, size: crosses.map(({ arm }) => 2 * arm), opacity: crossStrength }),
    ...(learner ? [key(words.ring, ring)] : []),
    ...(ensemble ? [key(words.cross, { ...cross, size: 0.55 * look.rem })] : []),
  ];
}

/**
 * @param {Scene & {weights: ArrayLike<number>}} scene
 * @param {Region[]} regions
 * @param {boolean} withTests
 * @param {Words} words
 * @returns {Figure}
 */
export function exportFigure(scene, regions, withTests, words) {
  const { run } = scene;
  const { rem } = look;
  const frame = frameOf(run.bounds, 46 * rem, (run.features === 2 ? 37 : 14) * rem);
  const radii = radiiOf(scene.weights, frame.width, frame.height);
  const [even] = radiiOf(Array(radii.length).fill(1 / radii.length), frame.width, frame.height);
  const { xaxis, yaxis, ...base } = stageLayout(run, frame);
  const [across, up] = [xaxis, yaxis].map((axis, feature) => ({
    ...axis,
    automargin: true,
    title: { ...axis.title, text: written(namesOf(run)[feature] ?? ""), standoff: 0.6 * rem },
  }));
  const margin = { l: (run.features === 2 ? 4.5 : 1.5) * rem, r: 12 * rem, t: 4 * rem, b: 4 * rem };
  const border = { type: "rect", xref: "paper", yref: "paper", x0: 0, x1: 1, y0: 0, y1: 1, layer: "below" };
  return {
    data: [
      ...(withTests ? testTraces(run, Math.min(1.4 * even, 10), words) : []),
      ...pointTraces(run, radii).map((points) => ({ ...points, name: "", showlegend: false })),
      ...words.classes.map((name, k) => key(name, { symbol: shapeOf(k).symbol, color: classColour(k) })),
      ...cutTraces(scene, frame, words),
      ...markTraces(scene, radii, words),
      numberTrace(scene, frame, radii),
    ],
    layout: {
      ...base,
      width: Math.round(frame.width + margin.l + margin.r),
      height: Math.round(frame.height + margin.t + margin.b),
      margin,
      xaxis: across,
      yaxis: up,
      paper_bgcolor: look.paper,
      plot_bgcolor: look.paper,
      title: { text: written(words.title), xref: "paper", x: 0, font: { size: 1.1 * rem, color: look.ink } },
      showlegend: true,
      legend: { font: { size: 0.95 * rem, color: look.ink } },
      shapes: [...regionShapes(run, regions), { ...border, line: { color: look.line, width: 1 } }],
    },
  };
}
