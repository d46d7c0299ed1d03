/** The stage, in three layers: regions on a canvas, Plotly's scatter plot, and marks on a second canvas. */

import { coordinate } from "playground/model/numbers.js";
import { frameOf, pointTraces, stageLayout } from "playground/stage/figure.js";
import { paintMarks } from "playground/stage/marks.js";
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

/** Plotly's SVG markers keep up with the screen up to the first count, and are worth drawing up to the second. */
const MOST_ANIMATED = 300;
const MOST_PLOTTED = 2000;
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
let plotted = { axes: "", traces: "" };
let standingIn = true;
let resting = 0;
let gliding = 0;
/** What the markers last set out to show, under which look and language, and when. */
let aim = { weights: /** @type {ArrayLike<number>} */ ([]), setting: "", time: 0 };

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
  const { pinned } = state;
  if (pinned && ensemble) {
    context.globalAlpha = 0.38;
    context.lineWidth = (3.5 * ratio * look.rem) / 14;
    context.lineCap = "square";
    context.stroke(boundary(cellsOf(pinned, pinned.boxesUpTo(ensemble), run.bounds, across, down)));
  }
  if (!state.tests) return;
  context.scale(ratio, ratio);
  const [radius] = radiiOf(
    run.result.initial_weights.map(() => 1 / run.points.length),
    width,
    height,
  );
  paintMarkers(context, run.testPoints.map(place), run.testTruth, Math.min(0.55 * radius, 5));
}

/**
 * Brings Plotly up to date, and hands the markers back to it.
 * @param {Scene} scene
 */
async function plotPoints({ run }) {
  const radii = stage.radii;
  const data = run.points.length <= MOST_PLOTTED ? pointTraces(run, radii) : [];
  const layout = stageLayout(run, stage.frame);
  const axes = JSON.stringify(layout);
  const traces = JSON.stringify(
    data.map(({ marker, x }) => [marker.color, marker.line, marker.opacity, x.length > 0]),
  );
  if (!plotly()) return;
  const restyles = axes === plotted.axes && traces === plotted.traces;
  plotted = { axes, traces };
  // A frame that is overtaken by the next one is rejected, as it should be.
  if (!restyles) await plot(ui.scatter, { data, layout });
  else if (data.length)
    await plotly()
      ?.animate(ui.scatter, { data }, AT_ONCE)
      .catch(() => {});
  if (standingIn && data.length && radii === stage.radii) standIn(false);
}

/**
 * Before Plotly arrives, and while the markers change faster than it can draw them, the canvas stands in.
 * @param {boolean} on
 */
function standIn(on) {
  standingIn = on;
  ui.scatter.classList.toggle("resting", on);
  paintOverlay();
}

function paintOverlay() {
  const { scene, frame, places, radii } = stage;
  if (!scene) return;
  const { context, ratio } = surface(ui.marks, frame.width, frame.height);
  context.scale(ratio, ratio);
  if (standingIn) paintMarkers(context, places, scene.run.truth, radii);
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
  clearTimeout(resting);
  const from = stage.radii;
  const start = performance.now();
  const byPlotly = duration > 200 && !standingIn && to.length <= MOST_ANIMATED;
  const newAxes = JSON.stringify(stageLayout(scene.run, stage.frame)) !== plotted.axes;
  function move() {
    const time = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    const done = time * time * (3 - 2 * time);
    stage.radii =
      time === 1 ? to : to.map((end, i) => Math.sqrt(done * end ** 2 + (1 - done) * from[i] ** 2));
    if (byPlotly) plotPoints(scene);
    standIn(!byPlotly);
    gliding = requestAnimationFrame(time < 1 ? move : settle);
  }
  function settle() {
    if (!byPlotly) resting = setTimeout(plotPoints, newAxes ? 0 : REST_MS, scene);
  }
  move();
}

/** @param {Scene} scene */
function describe({ run, learner }) {
  const whose = t(state.solo ? "stage.solo" : state.trial ? "stage.trial" : "stage.round", {
    round: state.solo || state.round,
  });
  fill(byId("caption"), learner && [h("span", { class: "key cut" }, whose), ...rule(run, learner)]);
  /** In Latin letters, of which a Chinese character is two. @param {unknown[]} texts */
  const longest = (texts) =>
    Math.max(0, ...texts.map((text) => String(text).replace(/\p{Script=Han}|[：，]/gu, "__").length));
  const thresholds = run.rounds.map(({ learner }) =>
    "feature" in learner ? coordinate(learner.threshold) : "",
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
    state.pinned && key("line faint", t("pinned")),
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
  const duration = Math.min(GLIDE_MS, state.playing ? 0.8 * beat() : GLIDE_MS);
  // A glide that the next move would cut short is skipped: markers would lag behind a slider.
  const hurried = performance.now() - aim.time < 70 || duration < 50 || run.points.length > MOST_PLOTTED;
  aim = { weights, setting, time: performance.now() };
  glide(
    scene,
    radiiOf(weights, frame.width, frame.height),
    still && !hurried && !prefersStill() ? duration : 0,
  );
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
