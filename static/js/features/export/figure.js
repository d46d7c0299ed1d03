/** The stage as one Plotly figure: what the page paints on canvases becomes shapes and traces. */

import { boxesOf } from "playground/model/learners.js";
import { pointTraces, stageLayout, titlesOf } from "playground/stage/figure.js";
import { frameOf } from "playground/stage/frame.js";
import { groundOf } from "playground/stage/ground.js";
import { numberSpots } from "playground/stage/marks.js";
import { leftOutReach, mistakeMarks } from "playground/stage/mistakes.js";
import { placingOf } from "playground/stage/placing.js";
import { colouring, paintValues, valuesOnShow } from "playground/stage/value-colours.js";
import { stickLines } from "playground/stage/values.js";
import { classColour, look } from "playground/ui/look.js";
import { CROWD, radiiOf, shapeOf } from "playground/ui/markers.js";
import { plain } from "playground/ui/plotly.js";

/** @import { Axes } from "playground/stage/axes.js" */
/** @import { Ground } from "playground/stage/ground.js" */
/** @import { Placing } from "playground/stage/placing.js" */
/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Figure, Label, Range } from "playground/model/types.js" */

/** @typedef {{x: Range, y: Range, label: Label}} Region */
/** @typedef {{title: string, classes: string[], cut: string, ring: string, cross: string, test: string, leftOut: string, colours: string}} Words */

const LONGEST_NAME = 40;
/** A picture's pixels to one of the figure's: as many as the PNG has. */
const PICTURE_SCALE = 3;

/** XML has no way to write control characters, and one would spoil the whole file. @param {string} text */
const written = (text) => plain(text.toWellFormed().replace(/[\p{Cc}\ufffe\uffff]/gu, " "));

/** @param {string} text */
const named = (text) => written(text.length > LONGEST_NAME ? `${text.slice(0, LONGEST_NAME - 1)}…` : text);

/** @type {(frame: Frame, places: number[][], own: object) => Record<string, any>} */
function trace(frame, places, own) {
  const values = places.map(frame.values);
  const [x, y] = [0, 1].map((axis) => values.map((value) => value[axis]));
  return { type: "scatter", mode: "markers", x, y, showlegend: false, ...own };
}

/** An entry of the legend alone, so that its marker has one size whatever the weights.
 * @type {(name: string, marker: object) => Record<string, any>} */
const key = (name, marker) => ({
  type: "scatter",
  mode: "markers",
  x: [null],
  y: [null],
  name: named(name) || " ",
  marker: { size: 0.75 * look.rem, ...marker },
});

/**
 * The regions of a learner shown alone on a plane.
 * @param {Scene} scene
 * @param {Axes} axes
 * @returns {Region[]}
 */
export function ownRegions({ learner }, { x, y }) {
  /** @type {(range: Range, ...ends: number[]) => Range} */
  const within = ([low, high], ...ends) =>
    /** @type {Range} */ (ends.map((end) => Math.min(Math.max(end, low), high)));
  return (learner ? boxesOf(learner) : []).map(({ leaf, low, high }) => ({
    label: leaf.label,
    x: within(x.range, low[0], high[0]),
    y: within(y.range, low[1], high[1]),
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
      .map(({ x: [left, right], y: [low, high] }) => `M${left},${low}H${right}V${high}H${left}Z`)
      .join(""),
    layer: "below",
    fillcolor: classColour(k),
    opacity: 0.22,
    line: { width: 0 },
  }));

/** @type {(ground: Ground, frame: Frame, placing: Placing) => object[]} */
function groundShapes({ fills, lines, sticks }, { width, height }, { places }) {
  /** @type {(through: number[][]) => string} */
  const stroke = (through) =>
    `M${through.map(([x, y]) => [x / width, 1 - y / height].map((share) => share.toFixed(5))).join("L")}`;
  /** @type {(...strokes: number[][][]) => object} */
  const path = (...strokes) => ({
    type: "path",
    xref: "paper",
    yref: "paper",
    layer: "below",
    path: strokes.map(stroke).join(""),
  });
  return [
    ...fills.map(({ box: [x0, y0, x1, y1], colour, strength }) => ({
      ...path([x0, x1, x1, x0].map((x, corner) => [x, corner < 2 ? y0 : y1])),
      fillcolor: colour,
      opacity: strength,
      line: { width: 0 },
    })),
    ...lines.map((line) => ({
      ...path(line.through),
      opacity: line.strength,
      line: { color: look.ink, width: line.width },
    })),
    ...(sticks ? stickLines(sticks, places) : [])
      .filter(({ segments }) => segments.length > 0)
      .map(({ segments, width, strength }) => ({
        ...path(...segments.map((ends) => [ends.slice(0, 2), ends.slice(2)])),
        opacity: strength,
        line: { color: look.ink, width },
      })),
  ];
}

/** A plane of targets has a rectangle for nearly every pixel, so it goes in as a picture. @type {(scene: Scene, frame: Frame) => object} */
function valuesImage(scene, frame) {
  const [width, height] = [frame.width, frame.height].map((side) => Math.round(PICTURE_SCALE * side));
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  paintValues(/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), scene, frame);
  const place = { xref: "paper", yref: "paper", x: 0, y: 1, sizex: 1, sizey: 1, sizing: "stretch" };
  return { source: canvas.toDataURL(), layer: "below", ...place };
}

/** The scale of the points' colours. @type {(scene: Scene, words: Words) => Record<string, any>} */
function colourBar(scene, words) {
  const [cmin, cmax] = valuesOnShow(scene).range;
  const colorscale = [0, 0.5, 1].map((share) => [share, colouring([0, 1])(share)]);
  const colorbar = {
    title: { text: named(words.colours) },
    len: 0.5,
    y: 0,
    yanchor: "bottom",
    outlinewidth: 0,
    thickness: look.rem,
  };
  return { ...key("", { color: [cmin], cmin, cmax, colorscale, colorbar }), showlegend: false };
}

/** @param {Ground["notes"][0]} note */
const annotation = ({ text, top }) => ({
  text: named(text),
  xref: "paper",
  yref: "paper",
  x: 0,
  bgcolor: look.paper,
  y: Number(top),
  showarrow: false,
});

/** @type {(run: Run, frame: Frame, placing: Placing, words: Words) => Record<string, any>[]} */
function testTraces(run, frame, { testPlaces, testRadius, testColours }, words) {
  const traces = [...Map.groupBy(testPlaces, (_, row) => run.testTruth[row])].map(([k, places]) => {
    const { symbol, scale } = shapeOf(k);
    const color = testColours ?? (k < 0 ? look.muted : classColour(k));
    return trace(frame, places, {
      opacity: 0.8,
      marker: { symbol: `${symbol}-open`, size: 2 * scale * testRadius, color },
    });
  });
  const entry = key(words.test, { symbol: "circle-open", color: classColour(0), size: 0.5 * look.rem });
  return traces.length ? [...traces, { ...entry, legendrank: 2000 }] : [];
}

/** The points' numbers, and the sizes of heaps. @type {(scene: Scene, frame: Frame, placing: Placing, radii: Float32Array) => Record<string, any>} */
function numberTrace(scene, frame, placing, radii) {
  const labels = [
    ...numberSpots(scene, frame, placing, radii).map((place, row) => ({ place, text: row + 1 })),
    ...placing.counts,
  ];
  return trace(
    frame,
    labels.map(({ place }) => place),
    { mode: "text", text: labels.map(({ text }) => text), textfont: { color: look.ink } },
  );
}

/** @type {(placing: Placing, frame: Frame, words: Words) => Record<string, any>[]} */
function cutTraces({ cuts }, frame, words) {
  if (!cuts.length) return [];
  const ends = cuts.flatMap((cut) => [cut.slice(0, 2), cut.slice(2), [NaN, NaN]]);
  const line = { color: look.ink, width: look.rem / 8, dash: "dash" };
  return [trace(frame, ends, { mode: "lines", line, name: named(words.cut), showlegend: true })];
}

/** @type {(scene: Scene, frame: Frame, placing: Placing, radii: Float32Array, words: Words) => Record<string, any>[]} */
function markTraces(scene, frame, { places }, radii, words) {
  const { run, learner, mistakes, ensemble, ensembleMistakes, ringless, leftOut = [] } = scene;
  const crowded = run.points.length > CROWD;
  const line = { color: look.ink, width: ((crowded ? 1 : 2) * look.rem) / 14 };
  const ring = { symbol: "circle-open", color: look.ink, line };
  const cross = { symbol: "x-thin", color: look.ink, line };
  const { rings, crosses, crossStrength } = mistakeMarks(scene, frame, radii);
  /** @type {(rows: number[], marker: object) => Record<string, any>} */
  const at = (rows, marker) =>
    trace(
      frame,
      rows.map((row) => places[row]),
      { marker },
    );
  const square = { symbol: "square-open", color: look.muted };
  const squares = leftOut.map((row) => 2 * leftOutReach(radii[row], places.length));
  return [
    ...(leftOut.length ? [at(leftOut, { ...square, size: squares }), key(words.leftOut, square)] : []),
    at(mistakes, {
      ...ring,
      size: rings.map(({ radius }) => 2 * radius),
      opacity: rings.map(({ strength }) => strength),
    }),
    at(ensembleMistakes, { ...cross, size: crosses.map(({ arm }) => 2 * arm), opacity: crossStrength }),
    ...(learner && !ringless && !run.hasTargets ? [key(words.ring, ring)] : []),
    ...(ensemble && !run.hasTargets ? [key(words.cross, { ...cross, size: 0.55 * look.rem })] : []),
  ];
}

/**
 * @param {Scene & {weights: ArrayLike<number>}} scene
 * @param {Axes} axes
 * @param {Region[]} regions Of a shaded plane.
 * @param {boolean} withTests
 * @param {Words} words
 * @param {number} [scale] Of the plot, beside its usual size.
 * @returns {Figure}
 */
export function exportFigure(scene, axes, regions, withTests, words, scale = 1) {
  const { run } = scene;
  const { rem } = look;
  const frame = frameOf(axes, 46 * scale * rem, (axes.up ? 30 : 37) * scale * rem);
  const radii = radiiOf(scene.weights, frame.width, frame.height);
  const placing = placingOf(scene, frame, radii);
  const ground = groundOf(scene, frame, placing.levels);
  const titles = titlesOf(run, frame);
  const { xaxis, yaxis, ...base } = stageLayout(run, frame, titles);
  const [across, up] = [xaxis, yaxis].map((axis, i) => ({
    ...axis,
    automargin: true,
    title: { ...axis.title, text: written(titles[i]), standoff: 0.6 * rem },
  }));
  const margin = { l: frame.margin.l + rem, r: 12 * rem, t: 4 * rem, b: 4 * rem };
  const border = { type: "rect", xref: "paper", yref: "paper", x0: 0, x1: 1, y0: 0, y1: 1, layer: "below" };
  return {
    data: [
      ...(withTests ? testTraces(run, frame, placing, words) : []),
      ...pointTraces(run, frame, placing.places, radii, placing.colours).map((points) => ({
        ...points,
        name: "",
        showlegend: false,
      })),
      ...words.classes.map((name, k) => key(name, { symbol: shapeOf(k).symbol, color: classColour(k) })),
      ...(run.hasTargets && !axes.up ? [colourBar(scene, words)] : []),
      ...cutTraces(placing, frame, words),
      ...markTraces(scene, frame, placing, radii, words),
      numberTrace(scene, frame, placing, radii),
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
      annotations: ground.notes.map(annotation),
      images: run.hasTargets && axes.whole ? [valuesImage(scene, frame)] : [],
      shapes: [
        ...regionShapes(run, regions),
        ...groundShapes(ground, frame, placing),
        { ...border, line: { color: look.line, width: 1 } },
      ],
    },
  };
}
