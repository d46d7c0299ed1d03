/** The stage, in three layers: regions on a canvas, Plotly's scatter plot, and marks on a second canvas. */

import { loadModule } from "playground/client/files.js";
import { describe } from "playground/stage/caption.js";
import { frameOf, placeExactly, wholePlane } from "playground/stage/frame.js";
import { paintMarks } from "playground/stage/marks.js";
import { plotlyKeepsUp } from "playground/stage/pace.js";
import { sceneOf } from "playground/stage/scene.js";
import { surface } from "playground/stage/surface.js";
import { STEP_KEYS, state, watch } from "playground/state/store.js";
import { beat } from "playground/state/timeline.js";
import { byId, h } from "playground/ui/dom.js";
import { prefersStill } from "playground/ui/look.js";
import { paintMarkers, radiiOf } from "playground/ui/markers.js";
import { plot, plotly } from "playground/ui/plotly.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Ground } from "playground/stage/ground.js" */
/** @import { Placing } from "playground/stage/placing.js" */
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
  frame: /** @type {Frame} */ ({}),
  scene: /** @type {Scene | null} */ (null),
  /** Each point's place and radius, in the plot's pixels. */
  places: /** @type {number[][]} */ ([]),
  testPlaces: /** @type {number[][]} */ ([]),
  radii: /** @type {Float32Array} */ (new Float32Array()),
};

/** @type {typeof import("playground/stage/rest.js") | undefined} */
let rest;
/** @type {ReturnType<NonNullable<typeof rest>["pickers"]> | undefined} */
let pickers;
/** @type {Promise<void> | undefined} */
let restLoaded;

/** Fetches the rest of the stage: at once where a picture needs it, or else after the first. */
export function loadRest() {
  const files = () =>
    Promise.all([
      loadModule("playground/stage/rest.js"),
      loadWords("rest"),
      loadStyle("rest"),
      loadStyle("views"),
    ]);
  restLoaded ??= files().then(([module]) => {
    rest = module;
    pickers = rest?.pickers();
    byId("stage").append(pickers?.element ?? "");
    render();
  });
  return restLoaded;
}

let size = { width: 0, height: 0 };
/** The axes and the traces' styles that Plotly last drew, as JSON. */
let plotted = { axes: "", styles: "" };
/** Whether the canvas draws the markers in Plotly's place. */
let onCanvas = true;
let handingBack = 0;
let gliding = 0;
/** What the markers are moving to, under which look and language, and when they set out. */
let aim = {
  weights: /** @type {ArrayLike<number>} */ ([]),
  placing: /** @type {Placing | null} */ (null),
  arrangement: "",
  setting: "",
  time: 0,
};
/** What lies behind the points, unless the stage is a shaded plane. @type {Ground | null} */
let ground = null;

function paintBehind() {
  const { scene, frame, testPlaces } = stage;
  if (!scene || !aim.placing) return;
  const canvas = surface(ui.regions, frame.width, frame.height);
  const { context, ratio } = canvas;
  if (!ground) rest?.paintRegions(scene, frame, canvas);
  context.scale(ratio, ratio);
  if (ground) rest?.paintGround(context, ground, ratio, stage.places);
  if (state.tests)
    paintMarkers(context, testPlaces, scene.run.testTruth, aim.placing.testRadius, aim.placing.testColours);
}

/** Has Plotly draw the markers as they are now, and takes them off the canvas once it has. */
async function plotPoints() {
  const [{ places, radii, frame }, run, library] = [stage, stage.scene?.run, plotly()];
  if (!run || !library || !rest) return;
  const data = plotlyKeepsUp(radii.length, 0)
    ? rest.pointTraces(run, frame, places, radii, aim.placing?.colours)
    : [];
  const layout = rest.layoutOf(run, frame);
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
  if (!scene || !aim.placing) return;
  const { context, ratio } = surface(ui.marks, frame.width, frame.height);
  context.scale(ratio, ratio);
  if (onCanvas) paintMarkers(context, places, scene.run.truth, radii, aim.placing.colours);
  const chosen = [state.point - 1, state.hover - 1].filter((row) => places[row]);
  const { cuts, counts } = aim.placing;
  rest?.paintMistakes(context, scene, frame, { places, cuts }, radii);
  paintMarks(context, scene, frame, { places, cuts }, radii, chosen);
  if (aim.placing.places === places) rest?.paintCounts(context, counts);
  if (ground) rest?.paintNotes(context, ground, frame);
}

/**
 * Takes the markers to new places and radii; the radii by area, so that the total weight stays the same on the way.
 * @param {Placing} placing
 * @param {Float32Array} to
 * @param {number} duration
 * @param {boolean} byPlotly If not, the canvas moves them, and hands them back to Plotly at rest.
 */
function glide(placing, to, duration, byPlotly) {
  const [from, start] = [stage.radii, performance.now()];
  const { places, testPlaces } = stage;
  function handBack() {
    handingBack = 0;
    plotPoints();
  }
  function move() {
    const time = duration ? Math.min((performance.now() - start) / duration, 1) : 1;
    const done = time * time * (3 - 2 * time);
    stage.radii =
      time === 1 ? to : to.map((end, i) => Math.sqrt(done * end ** 2 + (1 - done) * from[i] ** 2));
    /** @type {(starts: number[][], ends: number[][]) => number[][]} */
    const along = (starts, ends) =>
      time === 1 || starts === ends
        ? ends
        : ends.map((end, i) => end.map((value, axis) => done * value + (1 - done) * starts[i][axis]));
    stage.places = along(places, placing.places);
    stage.testPlaces = along(testPlaces, placing.testPlaces);
    if (!duration || ground?.sticks || (testPlaces !== placing.testPlaces && testPlaces.length > 0))
      paintBehind();
    if (byPlotly) plotPoints();
    useCanvas(onCanvas || !byPlotly);
    if (time < 1) gliding = requestAnimationFrame(move);
  }
  cancelAnimationFrame(gliding);
  clearTimeout(handingBack);
  handingBack = byPlotly ? 0 : setTimeout(handBack, duration + REST_MS);
  if (!duration) return move();
  // This frame has the new round to draw, and the markers have not moved yet.
  paintBehind();
  useCanvas(onCanvas || !byPlotly);
  gliding = requestAnimationFrame(move);
}

function render() {
  const { run } = state;
  if (!run || !size.width) return;
  const [before, sameRun] = [stage.frame, stage.scene?.run === run];
  const scene = sceneOf(run, state);
  const axes = rest?.steadyAxes(scene, sameRun ? before : null, render) ?? wholePlane(run, state);
  if (!axes || (scene.area !== undefined && !rest)) return void loadRest();
  const frame = frameOf(axes, size.width, size.height);
  const { l, r, t: top, b } = frame.margin;
  byId("stage").style.cssText =
    `--left: ${l}px; --right: ${r}px; --top: ${top}px; --bottom: ${b}px; --width: ${frame.width}px; --height: ${frame.height}px`;
  Object.assign(stage, { scene, frame });
  describe(scene, size.width, rest?.keysOf(scene, frame));
  pickers?.show(run, frame);

  // Until a round's weights arrive, the markers keep their sizes.
  const weights =
    scene.weights ?? (aim.weights.length === run.points.length ? aim.weights : run.result.initial_weights);
  const setting = JSON.stringify([state.look, state.language, state.plotly, size, Boolean(rest)]);
  const still = sameRun && aim.setting === setting;
  const arrangement = JSON.stringify(
    frame.whole
      ? scene.onResiduals && scene.round
      : [
          scene.onResiduals,
          scene.uncut,
          frame.x.feature,
          frame.y.feature,
          frame.y.range,
          frame.up?.factor,
          scene.voted,
          scene.learner,
        ],
  );
  const placed = still && arrangement === aim.arrangement ? aim.placing : null;
  const atRest = placed && weights === aim.weights;
  const radii = atRest ? stage.radii : radiiOf(weights, frame.width, frame.height);
  const exactly = () => (frame.whole && placed) || placeExactly(run, frame);
  const placing =
    atRest && !frame.whole ? placed : (rest?.placingOf(scene, frame, radii, exactly()) ?? exactly());
  ground = (!frame.whole && rest?.groundOf(scene, frame, placing.levels)) || null;
  aim.placing = placing;
  if (atRest) {
    paintBehind();
    return paintOverlay();
  }

  const gap = state.playing ? beat() : performance.now() - aim.time;
  aim = { weights, placing, arrangement, setting, time: performance.now() };
  // Markers jump where the next change would cut a glide short, or they would lag behind a slider.
  const glides = still && gap > 70 && !prefersStill() && plotlyKeepsUp(weights.length, 0);
  const duration = state.playing ? Math.min(0.8 * gap, GLIDE_MS) : GLIDE_MS;
  /** @param {Frame} axes */
  const drawn = ({ x, y }) => String([x.feature, y.feature, y.range]);
  const sameAxes = still && drawn(before) === drawn(frame);
  // Plotly would hold up the first frame of a new run or of new axes, so the canvas shows those.
  glide(placing, radii, glides ? duration : 0, sameAxes && plotlyKeepsUp(weights.length, 1000 / gap));
  if (!sameAxes && JSON.stringify(rest?.layoutOf(run, frame)) !== plotted.axes)
    requestAnimationFrame(() => setTimeout(plotPoints));
}

/** Scrolls back to the stage and its panel, which on a phone lie far above the controls. */
export function scrollToStage() {
  const top = byId("stage").closest("main")?.getBoundingClientRect().top ?? 0;
  if (top < 0) scrollBy(0, top - 4);
}

export async function mountStage() {
  ui = elements();
  const host = byId("stage");
  ui.scatter.ariaHidden = "true";
  host.append(ui.regions, ui.scatter, ui.marks, stage.surface);
  // A later round is never drawn without its regions and cuts.
  if (state.round > 0) await loadRest();
  new ResizeObserver(([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    render();
  }).observe(host);
  const plotKeys = /** @type {const} */ (["plot", "across", "up", "tool", "playing", "speed"]);
  watch([...STEP_KEYS, ...plotKeys, "solo", "trial", "shade", "tests", "plotly"], render);
  watch(["point", "hover"], paintOverlay);
}
