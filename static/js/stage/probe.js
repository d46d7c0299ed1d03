/** Pointing at the stage, by mouse, touch or keyboard: the score there, vote by vote. A press selects a point. */

import { notationOf } from "playground/methods/index.js";
import { leafAt, winner } from "playground/model/learners.js";
import { percent } from "playground/model/numbers.js";
import { valuesAfter } from "playground/model/values.js";
import { stage } from "playground/stage/stage.js";
import { state, update, watch } from "playground/state/store.js";
import { votedRounds } from "playground/state/timeline.js";
import { fill, h } from "playground/ui/dom.js";
import { chip } from "playground/ui/phrases.js";
import { answerOf, placeText, pointName } from "playground/ui/point-names.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Point } from "playground/model/types.js" */

const MOST_VOTES = 6;
/** @type {Record<string, number[]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const elements = () => ({
  tip: h("div", { class: "tip", hidden: true, role: "status" }),
  crosshair: h("div", { class: "crosshair", hidden: true }),
});
/** @type {ReturnType<typeof elements>} */
let ui;
/** In the plot's pixels. @type {number[] | null} */
let spot = null;

/**
 * The point under a place, counted from 1, or 0.
 * @param {number} x In the plot's pixels.
 * @param {number} y
 * @param {number} slack How far outside a marker still counts.
 */
function pointAt(x, y, slack) {
  let [found, nearest] = [0, Infinity];
  stage.places.forEach(([across, down], row) => {
    const distance = Math.hypot(across - x, down - y);
    if (distance < nearest && distance <= stage.radii[row] + slack) [found, nearest] = [row + 1, distance];
  });
  return found;
}

const featuresOnShow = () => [stage.frame.x, stage.frame.y].flatMap(({ feature }) => feature ?? []);

/** @type {(name: Node | string, label: Node | string, value: string, kind?: string) => HTMLElement} */
const row = (name, label, value, kind) =>
  h("tr", { class: kind }, h("th", { scope: "row" }, name), h("td", {}, label), h("td", {}, value));

/**
 * @param {Run} run
 * @param {Point} point
 * @param {number} round
 */
function voteRows(run, point, round) {
  const two = run.classes.length === 2;
  const adds = !run.hasTargets || run.combine === "sum";
  const { vote } = notationOf(run);
  /** @param {number} score */
  const amount = (score) => `${score >= 0 && adds ? "+" : ""}${vote(score)}`;
  const leaves = run.rounds.slice(0, round).map(({ learner }) => leafAt(learner, point));
  const skipped = round > MOST_VOTES ? round - MOST_VOTES + 1 : 0;
  const earlier = leaves.slice(0, skipped).reduce((sum, leaf) => sum + leaf.score, 0);
  const terms = [
    run.start !== 0 && row(t("probe.start"), "", amount(run.start)),
    skipped > 0 &&
      row(t("probe.earlier", { last: skipped }), "", adds && run.classes.length < 3 ? amount(earlier) : "…"),
    ...leaves
      .slice(skipped)
      .map((leaf, i) =>
        row(
          t("round_n", { round: skipped + i + 1 }),
          run.hasTargets ? "" : chip(run, leaf.label),
          amount(leaf.score),
        ),
      ),
  ];
  if (run.hasTargets)
    return [...terms, row(t(`probe.${run.combine}`), "", vote(valuesAfter(run, round, [point])[0]), "total")];
  const totals = run.totals(round, [point]);
  const k = winner(totals, 0, totals.length);
  const probability =
    run.combine === "mean"
      ? totals[k] / round
      : 1 / totals.reduce((sum, total) => sum + Math.exp(2 * (total - totals[k])), 0);
  return [
    ...terms,
    ...(two
      ? [row(t("probe.score"), chip(run, run.classes[k]), amount(totals[1] - totals[0]), "total")]
      : run.classes.map((label, c) =>
          row(c ? "" : t("probe.totals"), chip(run, label), vote(totals[c]), c ? "" : "total"),
        )),
    row(t("probe.probability"), chip(run, run.classes[k]), percent(probability)),
  ];
}

function render() {
  const { scene, frame } = stage;
  ui.tip.hidden = !spot || scene?.run !== state.run || Boolean(state.tool);
  if (!spot || !scene || ui.tip.hidden) return;
  const { run } = scene;
  const [x, y] = spot;
  const row = pointAt(x, y, 3) - 1;
  ui.crosshair.style.translate = `${x}px ${y}px`;
  // Where the features on show are not all there are, a free spot has no score.
  ui.tip.hidden = row < 0 && !(run.drawable && (frame.whole || run.features === 1));
  if (ui.tip.hidden) return;
  // A free spot is rounded to the pixel first, so that the score shown is that of the coordinates shown.
  const point =
    run.points[row] ??
    frame.locate(x, y).map((value, feature) => {
      const [low, high] = (feature ? frame.y : frame.x).range;
      const power = Math.floor(Math.log10(high / 200 - low / 200));
      return Number(`${Math.round(value / 10 ** power)}e${power}`);
    });
  const round = votedRounds();
  const { area = "weight", sizes = scene.weights } = scene;
  const mass = area === "weight" ? sizes?.[row] : scene.sizes?.[row];
  const write = notationOf(run);
  fill(
    ui.tip,
    h(
      "p",
      {},
      row >= 0 && [h("b", {}, pointName(run, row)), " ", answerOf(run, row), " · "],
      placeText(run, point, featuresOnShow()),
    ),
    mass !== undefined &&
      h(
        "p",
        {},
        t(`probe.${area}`, { [area]: area === "weight" ? write.weight(mass) : write.decimal(mass) }),
      ),
    round > 0 && h("table", {}, voteRows(run, point, round)),
  );
  const left = x + 16 + ui.tip.offsetWidth > frame.width ? x - 16 - ui.tip.offsetWidth : x + 16;
  const top = Math.min(y + 12, frame.height - ui.tip.offsetHeight);
  ui.tip.style.translate = `${Math.max(left, -frame.margin.l)}px ${Math.max(top, -frame.margin.t)}px`;
}

/** @param {number[] | null} place */
function moveTo(place) {
  spot = place;
  update({ hover: place && !state.tool ? pointAt(place[0], place[1], 3) : 0 });
  render();
}

/** @param {number} point */
const select = (point) => update({ point: point === state.point ? 0 : point });

/** Where a key takes the keyboard's place on the stage. @type {(from: number[] | null, event: KeyboardEvent) => number[]} */
export function nudged(from, { key, shiftKey }) {
  const sizes = [stage.frame.width, stage.frame.height];
  const stride = shiftKey ? 2 : sizes[0] / 30;
  return sizes.map((size, axis) =>
    Math.min(Math.max((from?.[axis] ?? size / 2) + stride * (ARROWS[key]?.[axis] ?? 0), 0), size),
  );
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (state.tool || !(ARROWS[event.key] || event.key === "Enter")) return;
  event.preventDefault();
  ui.crosshair.hidden = false;
  const [x, y] = nudged(spot, event);
  if (ARROWS[event.key]) moveTo([x, y]);
  else update({ point: pointAt(x, y, Infinity) });
}

export function mountProbe() {
  ui = elements();
  const { surface } = stage;
  const leave = () => {
    ui.crosshair.hidden = true;
    moveTo(null);
  };
  surface.append(ui.crosshair, ui.tip);
  surface.addEventListener("pointermove", (event) => {
    if (event.pointerType !== "touch") moveTo([event.offsetX, event.offsetY]);
  });
  surface.addEventListener("pointerleave", (event) => event.pointerType !== "touch" && leave());
  surface.addEventListener("blur", leave);
  // A click leaves the focus where it was, so the arrow keys go on stepping.
  surface.addEventListener("mousedown", (event) => event.preventDefault());
  surface.addEventListener("click", (event) => {
    if (state.tool) return;
    const touch = event instanceof PointerEvent && event.pointerType === "touch";
    const point = pointAt(event.offsetX, event.offsetY, touch ? 14 : 5);
    select(point);
    if (touch) moveTo(stage.places[point - 1] ?? [event.offsetX, event.offsetY]);
  });
  surface.addEventListener("keydown", onKey);
  addEventListener("pointerdown", (event) => event.target !== surface && leave());
  watch(["run", "round", "step", "fetching", "tool"], render);
}
