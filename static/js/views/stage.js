/** The stage, in three layers: regions on a canvas, Plotly's scatter plot, and marks on a second canvas. */
import { byId, fill, h } from "playground/dom.js";
import { sceneOf } from "playground/figures/scene.js";
import { frameOf, pointTraces, stageLayout } from "playground/figures/stage.js";
import { look, prefersStill } from "playground/look.js";
import { paintMarkers, radiiOf } from "playground/paint/markers.js";
import { paintMarks } from "playground/paint/marks.js";
import { boundary, cellsOf, shade, surface } from "playground/paint/regions.js";
import { plot, plotly } from "playground/plotly.js";
import { MOMENT, state, watch } from "playground/state/store.js";
import { beat } from "playground/state/timeline.js";
import { chip, learnerWord, rule } from "playground/views/phrases.js";
import { t } from "playground/words.js";

/** @import { Scene } from "playground/figures/scene.js" */

/** Past this many points Plotly's SVG markers cannot keep up with the screen, and the canvas draws them. */
const MOST_SVG_POINTS = 1000;
const GLIDE_MS = 550;
const AT_ONCE = { mode: "immediate", frame: { duration: 0, redraw: false }, transition: { duration: 0 } };

const host = byId("stage");
const regions = h("canvas", { class: "regions" });
const scatter = h("div", { class: "scatter" });
const marks = h("canvas");

/** What is on the stage now, for the tools that work on it. `surface` covers the plot and takes the pointer. */
export const stage = {
  surface: h("div", { class: "surface", tabindex: 0, role: "application", tLabel: "stage.label" }),
  frame: frameOf({ x: [0, 1] }, 1, 1),
  scene: /** @type {Scene | null} */ (null),
  /** Each point's place and radius, in the plot's pixels. */
  places: /** @type {number[][]} */ ([]),
  radii: /** @type {Float32Array} */ (new Float32Array()),
};

let size = { width: 0, height: 0 };
let plotted = "";
let gliding = 0;
let lastMove = 0;

/** @param {Scene} scene */
function paintRegions({ run, boxes, ensemble }) {
  const { width, height, place } = stage.frame;
  const { context, ratio, across, down } = surface(regions, width, height);
  context.strokeStyle = look.ink;
  if (boxes.length) {
    const cells = cellsOf(run, boxes, run.bounds, across, down);
    shade(context, cells, ensemble && state.shade === "confidence" ? undefined : 0.2);
    context.globalAlpha = 0.5;
    context.lineWidth = ratio;
    if (ensemble) context.stroke(boundary(cells));
  }
  const { pinned } = state;
  if (pinned && ensemble) {
    context.globalAlpha = 0.38;
    context.lineWidth = (3.5 * ratio * look.rem) / 14;
    context.lineCap = "square";
    context.stroke(boundary(cellsOf(pinned, pinned.boxesUpTo(ensemble), run.bounds, across, down)));
  }
  if (!state.tests) return;
  context.globalAlpha = 0.8;
  context.scale(ratio, ratio);
  const [radius] = radiiOf(
    run.result.initial_weights.map(() => 1 / run.points.length),
    width,
    height,
  );
  paintMarkers(context, run.testPoints.map(place), run.testTruth, Math.min(0.7 * radius, 5));
}

/** @param {Scene} scene */
function plotPoints({ run }) {
  const data = run.points.length <= MOST_SVG_POINTS ? pointTraces(run, stage.radii) : [];
  const layout = stageLayout(run, stage.frame);
  const signature = JSON.stringify([layout, data.map((trace) => [trace.marker.color, trace.x.length > 0])]);
  if (signature === plotted) {
    // A frame that is overtaken by the next one is rejected, as it should be.
    if (data.length)
      plotly()
        ?.animate(scatter, { data }, AT_ONCE)
        .catch(() => {});
  } else if (plot(scatter, { data, layout })) plotted = signature;
}

function paintOverlay() {
  const { scene, frame, places, radii } = stage;
  if (!scene) return;
  const { context, ratio } = surface(marks, frame.width, frame.height);
  context.scale(ratio, ratio);
  if (!plotly() || places.length > MOST_SVG_POINTS) paintMarkers(context, places, scene.run.truth, radii);
  const chosen = [state.point - 1, state.hover - 1].filter((row) => places[row]);
  paintMarks(context, scene, frame, places, radii, chosen);
}

/**
 * Takes the markers to new radii, by area, so that the total weight stays the same on the way.
 * @param {Scene} scene
 * @param {Float32Array} to
 * @param {number} duration
 */
function glide(scene, to, duration) {
  cancelAnimationFrame(gliding);
  const from = stage.radii;
  const start = performance.now();
  function move() {
    const time = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    const done = time * time * (3 - 2 * time);
    stage.radii =
      time === 1 ? to : to.map((radius, i) => Math.sqrt(done * radius ** 2 + (1 - done) * from[i] ** 2));
    plotPoints(scene);
    paintOverlay();
    if (time < 1) gliding = requestAnimationFrame(move);
  }
  move();
}

/** @param {Scene} scene */
function describe({ run, learner, ensemble }) {
  const alone = state.solo ? t("stage.solo", { round: state.solo }) : state.trial ? t("stage.trial") : "";
  fill(byId("caption"), learner && [h("span", { class: "key cut" }, alone), ...rule(run, learner)]);
  /** @type {(kind: string, text: string, shown: unknown) => HTMLElement} */
  const key = (kind, text, shown) => h("span", { class: `key ${kind}${shown ? "" : " idle"}` }, text);
  fill(
    byId("legend"),
    run.classes.map((label) => chip(run, label)),
    key("ring", t("key.ring", { learner: learnerWord(run) }), learner),
    key("cross", t("key.cross"), ensemble),
    state.tests && run.testPoints.length > 0 && key("hollow", t("key.test"), true),
  );
}

function render() {
  const { run } = state;
  if (!run || !size.width) return;
  const before = stage.scene;
  const scene = sceneOf(run, state);
  const frame = frameOf(run.bounds, size.width, size.height);
  const { l, t: top } = frame.margin;
  host.style.cssText = `--left: ${l}px; --top: ${top}px; --width: ${frame.width}px; --height: ${frame.height}px`;
  const same =
    before?.run === run && frame.width === stage.frame.width && frame.height === stage.frame.height;
  Object.assign(stage, { scene, frame, places: same ? stage.places : run.points.map(frame.place) });
  paintRegions(scene);
  describe(scene);

  const known =
    scene.weights ?? (stage.radii.length === run.points.length ? null : run.result.initial_weights);
  const radii = known ? radiiOf(known, frame.width, frame.height) : stage.radii;
  const duration = Math.min(GLIDE_MS, state.playing ? 0.8 * beat() : GLIDE_MS);
  const moves = same && radii.some((radius, i) => radius !== stage.radii[i]);
  // A glide that the next move would cut short is skipped: markers would lag behind a slider.
  const hurried =
    performance.now() - lastMove < 70 || duration < 50 || run.points.length > 2 * MOST_SVG_POINTS;
  if (moves) lastMove = performance.now();
  glide(scene, radii, moves && !hurried && !prefersStill.matches ? duration : 0);
}

/**
 * The point under a place, counted from 1, or 0.
 * @param {number} x In the plot's pixels.
 * @param {number} y
 * @param {number} slack How far outside a marker still counts.
 */
export function pointAt(x, y, slack) {
  let [found, nearest] = [0, Infinity];
  stage.places.forEach(([across, down], row) => {
    const distance = Math.hypot(across - x, down - y);
    if (distance < nearest && distance <= stage.radii[row] + slack) [found, nearest] = [row + 1, distance];
  });
  return found;
}

export function mountStage() {
  scatter.ariaHidden = "true";
  host.append(regions, scatter, marks, stage.surface);
  new ResizeObserver(([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    render();
  }).observe(host);
  watch([...MOMENT, "solo", "trial", "shade", "tests", "pinned"], render);
  watch(["point", "hover"], paintOverlay);
}
