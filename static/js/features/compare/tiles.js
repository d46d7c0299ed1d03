/** Small stages side by side. The moment's own run keeps the real stage, with its probe and its tools. */
import { isSingleTree } from "playground/features/compare/names.js";
import { choose, unpin } from "playground/features/compare/pins.js";
import { axesBeside, errorsAt, haveSameFeatures, sceneBeside } from "playground/features/compare/scenes.js";
import { decimal } from "playground/model/numbers.js";
import { titlesOf } from "playground/stage/figure.js";
import { frameOf } from "playground/stage/frame.js";
import { groundOf, paintGround, paintRegions } from "playground/stage/ground.js";
import { paintMarks } from "playground/stage/marks.js";
import { choosable, pickers } from "playground/stage/pickers.js";
import { placingOf } from "playground/stage/placing.js";
import { paintCounts, paintMistakes } from "playground/stage/rest.js";
import { stage } from "playground/stage/stage.js";
import { surface } from "playground/stage/surface.js";
import { canTrain } from "playground/state/boot.js";
import { STEP_KEYS, state, watch } from "playground/state/store.js";
import { weightsRound } from "playground/state/timeline.js";
import { partOf } from "playground/state/trainer.js";
import { byId, CLOSE_ICON, fill, h, icon } from "playground/ui/dom.js";
import { look } from "playground/ui/look.js";
import { paintMarkers, radiiOf } from "playground/ui/markers.js";
import { explain, t } from "playground/ui/words.js";

/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Compared } from "playground/state/store.js" */

/** A stage that is taller or wider than this looks like other data. */
const [MOST_TALL, MOST_WIDE] = [1.2, 2.4];
/** In rem: a stage's heading without and with its errors, and the least cell that has room for those. */
const [BRIEF_HEADING, FULL_HEADING, LOWEST_FULL, NARROWEST] = [1.9, 3.1, 9.5, 9];

/**
 * Paints a scene as the stage does, without axes.
 * @param {HTMLCanvasElement} element
 * @param {Scene} scene
 * @param {{width: number, height: number}} size
 */
function paint(element, scene, { width, height }) {
  const { run } = scene;
  const axes = axesBeside(scene, stage.frame);
  /** @type {(frame: Frame) => Frame} */
  const withMargins = ({ margin: { l, r, t: top, b } }) => frameOf(axes, width + l + r, height + top + b);
  // The plot is to fill the canvas, and the margins round it depend on the outer size.
  const frame = withMargins(withMargins(frameOf(axes, width, height)));
  const isDraw = scene.area === "count";
  const round = isDraw ? scene.round : Math.min(weightsRound(), run.rounds.length);
  if (!scene.weights && round > 0 && !state.playing) partOf(run, isDraw ? "counts" : "packed_weights", round);
  const radii = radiiOf(scene.weights ?? run.result.initial_weights, width, height);
  const placing = placingOf(scene, frame, radii);
  const canvas = surface(element, width, height);
  const { context, ratio } = canvas;
  const ground = frame.whole ? null : groundOf(scene, frame, placing.levels);
  if (!ground) paintRegions(scene, frame, canvas);
  context.scale(ratio, ratio);
  if (ground) paintGround(context, ground, ratio, placing.places);
  if (state.tests)
    paintMarkers(context, placing.testPlaces, run.testTruth, placing.testRadius, placing.testColours);
  paintMarkers(context, placing.places, run.truth, radii, placing.colours);
  context.globalAlpha = 1;
  const hasPoint =
    state.point && haveSameFeatures(run, state.run) && run.points.length === state.run?.points.length;
  paintMistakes(context, scene, frame, placing, radii);
  paintMarks(context, scene, frame, placing, radii, hasPoint ? [state.point - 1] : []);
  paintCounts(context, placing.counts);
  return axes;
}

/** @param {number} place */
function tile(place) {
  /** @type {(act: typeof choose) => () => void} */
  const withPin = (act) => () => {
    const pin = state.compared[place]?.pin;
    if (pin && canTrain()) act(pin);
  };
  const name = h("span", {});
  const title = canTrain()
    ? h("button", { type: "button", class: "quiet name", onclick: withPin(choose) }, name)
    : h("b", { class: "name" }, name);
  const remove = h(
    "button",
    { type: "button", class: "quiet remove", onclick: withPin(unpin) },
    icon(CLOSE_ICON),
  );
  const canvas = h("canvas", { role: "img", onclick: withPin(choose) });
  const [numbers, note] = [h("p", { class: "errors" }), h("p", { class: "note" })];
  const room = h("div", { class: "room" }, canvas, note);
  const element = h("div", { class: "tile" }, h("div", { class: "heading" }, title, numbers, remove), room);
  let size = { width: 0, height: 0 };

  /** @param {Compared} entry */
  async function tell({ refusal, run }) {
    const text = refusal ? await explain(refusal) : run ? "" : t("compare.waiting");
    if (state.compared[place]?.refusal === refusal) note.textContent = state.compared[place].pin ? text : "";
  }

  function label() {
    const entry = state.compared[place];
    element.hidden = !entry;
    if (!entry) return;
    const { pin } = entry;
    element.style.setProperty("--key", entry.colour);
    element.classList.toggle("waiting", entry.waiting && Boolean(pin));
    element.ariaCurrent = pin || !canTrain() ? null : "true";
    name.textContent = entry.name;
    title.title = canTrain() ? t(pin ? "compare.choose" : "compare.current", entry) : entry.name;
    remove.ariaLabel = remove.title = t("compare.remove", entry);
    remove.hidden = !pin || !canTrain();
    canvas.hidden = !pin || !entry.run;
    if (!pin && byId("stage").parentNode !== room) room.append(byId("stage"));
    tell(entry);
  }

  function draw() {
    const { run, pin, name } = state.compared[place] ?? {};
    if (!run) return fill(numbers);
    const scene = sceneBeside(run);
    const facts = errorsAt(scene).map(([what, value]) => h("span", {}, `${what} `, h("b", {}, value), " "));
    const axes = !pin ? stage.frame : size.width > 1 && size.height > 1 ? paint(canvas, scene, size) : null;
    const hasEnded = state.round > run.rounds.length && !isSingleTree(run);
    const remarks = [
      hasEnded && t("compare.ended", { round: run.rounds.length }),
      axes && !haveSameFeatures(run, state.run) && titlesOf(run, axes).join(" / "),
      // Each run's scores have a scale of their own, and no ticks to tell it.
      axes?.up && !run.hasTargets && `↕ ±${decimal(axes.y.range[1])}`,
    ];
    fill(numbers, facts);
    room.dataset.remark = remarks.filter(Boolean).join(" · ");
    canvas.ariaLabel = `${name}: ${numbers.textContent}${room.dataset.remark}`;
  }

  new ResizeObserver(([{ contentRect }]) => {
    size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
    draw();
  }).observe(room);
  return { element, label, draw };
}

/** The grid in which so many stages are largest. @type {(count: number, room: DOMRectReadOnly) => {template: string, isLow: boolean}} */
function gridFor(count, { width, height }) {
  const offered = [1, 2, 3, 4]
    .slice(0, count)
    .filter((columns) => columns < 3 || width / columns > NARROWEST * look.rem);
  const layouts = offered.map((columns) => {
    const rows = Math.ceil(count / columns);
    const isLow = height / rows < LOWEST_FULL * look.rem;
    const heading = (isLow ? BRIEF_HEADING : FULL_HEADING) * look.rem;
    const [across, down] = [width / columns, Math.max(height / rows - heading, 1)];
    const sizes = [
      Math.min(across, Math.max(MOST_WIDE * down, NARROWEST * look.rem)),
      Math.min(down, MOST_TALL * across) + heading,
    ];
    const [column, row] = sizes.map((size) => `minmax(0, ${size}px)`);
    return {
      side: Math.min(across, 1.2 * down),
      isLow,
      template: `repeat(${rows}, ${row}) / repeat(${columns}, ${column})`,
    };
  });
  return layouts.reduce((best, each) => (each.side > best.side ? each : best));
}

export function mountTiles() {
  const tiles = [0, 1, 2, 3].map(tile);
  const grid = h(
    "div",
    { class: "tiles", role: "group", tLabel: "compare.runs" },
    tiles.map(({ element }) => element),
  );
  const [axes, chooser] = [h("p", { class: "hint" }), pickers()];
  const body = h("div", { class: "stack beside" }, grid, h("div", { class: "axes" }, axes, chooser.element));
  function arrange() {
    if (!state.compared.length) return;
    const { template, isLow } = gridFor(state.compared.length, grid.getBoundingClientRect());
    grid.style.gridTemplate = template;
    grid.classList.toggle("low", isLow);
  }
  new ResizeObserver(arrange).observe(grid);

  function nameAxes() {
    const { scene, frame } = stage;
    if (!scene) return;
    const titles = titlesOf(scene.run, frame);
    const chosen = choosable(scene.run, frame);
    fill(
      axes,
      ["compare.across", "compare.up"].map(
        (key, axis) => !chosen[axis] && h("span", {}, t(key, { name: titles[axis] })),
      ),
    );
    chooser.show(scene.run, frame);
  }

  function draw() {
    if (!body.isConnected) return;
    nameAxes();
    for (const each of tiles) each.draw();
  }

  watch(["compared"], () => {
    const [isOn, own] = [state.compared.length > 0, byId("stage")];
    if (isOn && !body.isConnected) own.before(body);
    if (!isOn && body.isConnected) body.replaceWith(own);
    for (const each of tiles) each.label();
    arrange();
  });
  watch(
    [...STEP_KEYS, "compared", "plot", "across", "up", "tool", "shade", "tests", "point", "playing"],
    draw,
  );
  // The stage may choose another feature or scale after a pause, with no change of state.
  let drawn = "";
  new MutationObserver(() => {
    const [before, { x, y }] = [drawn, stage.frame];
    drawn = String([x?.feature, y?.feature, y?.range]);
    if (drawn !== before) draw();
  }).observe(byId("legend"), { childList: true });
}
