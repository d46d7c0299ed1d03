/** The stage, in three layers: regions on a canvas, Plotly's scatter plot, and marks on a second canvas. */

import { coordinate } from "playground/model/numbers.js";
import { frameOf, pointTraces, stageLayout } from "playground/stage/figure.js";
import { paintMarks } from "playground/stage/marks.js";
import { plotlyKeepsUp } from "playground/stage/pace.js";
import { boundary, cellsOf, shade, surface } from "playground/stage/regions.js";
import { sceneOf } from "playground/stage/scene.js";
import { STEP_KEYS, state, watch } from "playground/state/store.js";
import { beat } from "playground/state/timeline.js";
import { byId, fill, h } from "playground/ui/dom.js";
import { look, prefersStill } from "playground/ui/look.js";
import { paintMarkers, radiiOf } from "playground/ui/markers.js";
import { chip, learnerWord, namesOf, rule } from "playground/ui/phrases.js";
import { plot, plotly } from "playground/ui/plotly.js";
import { t } from "playground/ui/words.js";

/** @import { Scene } from "playground/stage/scene.js" */

/** Markers that have not changed for this long are at rest. */
const REST_MS = 150;
const GLIDE_MS = 550;
const AT_ONCE = { mode: "immediate", frame: { duration: 0, redraw: false }, transition: { duration: 0 } };

const elements = () => ({
  regions: h("canvas", { class: "regions" }),
  scatter: h("div", { class: "scatter" }),
  marks: h("canvas"),
  cover: h("div", { class: "surface", tabindex: 0, role: "application", tLabel: "stage.label" }),
});
/** @type {ReturnType<typeof elements>} */
let ui;

/** What is on the stage now, for the tools that work on it. `surface` covers the plot and takes the pointer. */
export const stage = {
  get surface() {
    return ui.cover;
  },
  frame: frameOf({ x: [0, 1] }, 1, 1),
  scene: /** @type {Scene | null} */ (null),
  /** Each point's place and radius, in the plot's pixels. */
  places: /** @type {number[][]} */ ([]),
  radii: /** @type {Float32Array} */ (new Float32Array()),
};

let size = { width: 0, height: 0 };
/** The axes and the traces' styles that Plotly last drew, as JSON. */
let plotted = { axes: "", styles: "" };
/** Whether the canvas draws the markers in Plotly's place. */
let onCanvas = true;
let handingBack = 0;
let gliding = 0;
/** The weights that the markers are moving to, in which look and language, and when they set out. */
let aim = { weights: /** @type {ArrayLike<number>} */ ([]), setting: "", time: 0 };

/** The pinned run, if it has this run's features: over others its boundary would mean nothing. @param {Scene["run"]} run */
const pinnedOver = (run) =>
  JSON.stringify(state.pinned?.names) === JSON.stringify(run.names) ? state.pinned : null;

/** @param {Scene} scene */
function paintRegions({ run, boxes, ensemble }) {
  const { width, height, place } = stage.frame;
  const { context, ratio, across, down } = surface(ui.regions, width, height);
  context.strokeStyle = look.ink;
  if (boxes.length) {
    const cells = cellsOf(run, boxes, run.bounds, across, down);
    shade(context, cells, ensemble && state.shade === "confidence" ? undefined : 0.2);
    context.globalAlpha = 0.5;
    context.lineWidth = ratio;
    if (ensemble) context.stroke(boundary(cells));
  }
  const pinned = pinnedOver(run);
  if (pinned && ensemble) {
    context.globalAlpha = 0.38;
    context.lineWidth = (3.5 * ratio * look.rem) / 14;
    context.lineCap = "square";
    context.stroke(boundary(cellsOf(pinned, pinned.boxesUpTo(ensemble), run.bounds, across, down)));
  }
  if (!state.tests) return;
  context.scale(ratio, ratio);
  const [radius] = radiiOf(Array(run.points.length).fill(1 / run.points.length), width, height);
  paintMarkers(context, run.testPoints.map(place), run.testTruth, Math.min(0.55 * radius, 5));
}

/** Has Plotly draw the markers as they are now, and takes them off the canvas once it has. */
async function plotPoints() {
  const [{ radii, frame }, run, library] = [stage, stage.scene?.run, plotly()];
  if (!run || !library) return;
  const data = plotlyKeepsUp(radii.length, 0) ? pointTraces(run, radii) : [];
  const layout = stageLayout(run, frame);
  const before = plotted;
  const styles = data.map(({ marker, x }) => [marker.color, marker.line, marker.opacity, x.length > 0]);
  plotted = { axes: JSON.stringify(layout), styles: JSON.stringify(styles) };
  if (plotted.axes !== before.axes || plotted.styles !== before.styles)
    await plot(ui.scatter, { data, layout });
  // Plotly rejects a frame that the next one overtakes, which is no fault.
  else if (data.length) await library.animate(ui.scatter, { data }, AT_ONCE).catch(() => {});
  if (onCanvas && data.length && !handingBack) useCanvas(false);
}

/** @param {boolean} on */
function useCanvas(on) {
  onCanvas = on;
  ui.scatter.classList.toggle("on-canvas", on);
  paintOverlay();
}

function paintOverlay() {
  const { scene, frame, places, radii } = stage;
  if (!scene) return;
  const { context, ratio } = surface(ui.marks, frame.width, frame.height);
  context.scale(ratio, ratio);
  if (onCanvas) paintMarkers(context, places, scene.run.truth, radii);
  const chosen = [state.point - 1, state.hover - 1].filter((row) => places[row]);
  paintMarks(context, scene, frame, places, radii, chosen);
}

/**
 * Takes the markers to new radii, by area, so that the total weight stays the same on the way.
 * @param {Float32Array} to
 * @param {number} duration
 * @param {boolean} byPlotly If not, the canvas moves them, and hands them back to Plotly at rest.
 */
function glide(to, duration, byPlotly) {
  const [from, start] = [stage.radii, performance.now()];
  function handBack() {
    handingBack = 0;
    plotPoints();
  }
  function move() {
    const time = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    const done = time * time * (3 - 2 * time);
    stage.radii =
      time === 1 ? to : to.map((end, i) => Math.sqrt(done * end ** 2 + (1 - done) * from[i] ** 2));
    if (byPlotly) plotPoints();
    useCanvas(onCanvas || !byPlotly);
    if (time < 1) gliding = requestAnimationFrame(move);
  }
  cancelAnimationFrame(gliding);
  clearTimeout(handingBack);
  handingBack = byPlotly ? 0 : setTimeout(handBack, duration + REST_MS);
  if (!duration) return move();
  // This frame has the new round to draw, and the markers have not moved yet.
  paintOverlay();
  gliding = requestAnimationFrame(move);
}

/** @param {Scene} scene */
function describe({ run, learner }) {
  const whose = t(state.solo ? "stage.solo" : state.trial ? "stage.trial" : "stage.round", {
    round: state.solo || state.round,
  });
  fill(byId("caption"), learner && [h("span", { class: "key cut" }, whose), ...rule(run, learner)]);
  /** The longest text's width in letters; a Chinese character counts as two. @param {unknown[]} texts */
  const longest = (texts) =>
    Math.max(0, ...texts.map((text) => String(text).replace(/\p{Script=Han}|[：，]/gu, "__").length));
  const thresholds = run.rounds.map(({ learner }) =>
    "feature" in learner ? coordinate(learner.threshold ?? 0) : "",
  );
  const wording = t("stage.round") + t("rule.stump");
  const letters =
    15 + longest([wording]) + longest(thresholds) + longest(namesOf(run)) + 2 * longest(run.classes);
  byId("caption").classList.toggle("long", 0.52 * look.rem * letters > size.width);
  /** @type {(kind: string, text: string) => HTMLElement} */
  const key = (kind, text) => h("span", { class: `key ${kind}` }, text);
  fill(
    byId("legend"),
    run.classes.map((label) => chip(run, label)),
    run.rounds.length > 0 && [
      key("ring", t("key.ring", { learner: learnerWord(run) })),
      key("cross", t("key.cross")),
    ],
    state.tests && run.testPoints.length > 0 && key("hollow", t("key.test")),
    pinnedOver(run) && key("line faint", t("pinned")),
  );
}

function render() {
  const { run } = state;
  if (!run || !size.width) return;
  const before = stage.scene;
  const scene = sceneOf(run, state);
  const frame = frameOf(run.bounds, size.width, size.height);
  const { l, t: top } = frame.margin;
  byId("stage").style.cssText =
    `--left: ${l}px; --top: ${top}px; --width: ${frame.width}px; --height: ${frame.height}px`;
  const same =
    before?.run === run && frame.width === stage.frame.width && frame.height === stage.frame.height;
  Object.assign(stage, { scene, frame, places: same ? stage.places : run.points.map(frame.place) });
  paintRegions(scene);
  describe(scene);

  // Until a round's weights arrive, the markers keep their sizes.
  const weights =
    scene.weights ?? (aim.weights.length === run.points.length ? aim.weights : run.result.initial_weights);
  const setting = JSON.stringify([state.look, state.language, state.plotly]);
  const still = same && aim.setting === setting;
  if (still && weights === aim.weights) return paintOverlay();
  const gap = state.playing ? beat() : performance.now() - aim.time;
  aim = { weights, setting, time: performance.now() };
  // Markers jump where the next change would cut a glide short, or they would lag behind a slider.
  const glides = still && gap > 70 && !prefersStill() && plotlyKeepsUp(weights.length, 0);
  const duration = state.playing ? Math.min(0.8 * gap, GLIDE_MS) : GLIDE_MS;
  // Plotly would hold up the first frame of a new run, so the canvas shows that one.
  const byPlotly = still && plotlyKeepsUp(weights.length, 1000 / gap);
  glide(radiiOf(weights, frame.width, frame.height), glides ? duration : 0, byPlotly);
  if (!still && JSON.stringify(stageLayout(run, frame)) !== plotted.axes)
    requestAnimationFrame(() => setTimeout(plotPoints));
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

/** Scrolls back to the stage and its panel, which on a phone lie far above the controls. */
export function scrollToStage() {
  const top = byId("stage").closest("main")?.getBoundingClientRect().top ?? 0;
  if (top < 0) scrollBy(0, top - 4);
}

export function mountStage() {
  ui = elements();
  const host = byId("stage");
  ui.scatter.ariaHidden = "true";
  host.append(ui.regions, ui.scatter, ui.marks, stage.surface);
  new ResizeObserver(([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    render();
  }).observe(host);
  watch([...STEP_KEYS, "solo", "trial", "shade", "tests", "pinned", "plotly"], render);
  watch(["point", "hover"], paintOverlay);
}
