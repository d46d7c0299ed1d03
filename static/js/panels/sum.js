/** The ensemble as a sum: every learner's thumbnail with its alpha. */

import { notationOf } from "playground/methods/index.js";
import { leavesOf } from "playground/model/learners.js";
import { numberScale, scaleOf } from "playground/model/scales.js";
import { divide } from "playground/stage/placing.js";
import { cellsOf, shade } from "playground/stage/regions.js";
import { surface } from "playground/stage/surface.js";
import { aboutZero, colouring, paintValues, targetRange } from "playground/stage/value-colours.js";
import { state, update, watch } from "playground/state/store.js";
import { seek, votedRounds } from "playground/state/timeline.js";
import { byId, fill, h } from "playground/ui/dom.js";
import { classColour } from "playground/ui/look.js";
import { namesOf } from "playground/ui/phrases.js";
import { along } from "playground/ui/plotly.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/model/types.js" */

const THUMBNAIL = 48;

/** @type {HTMLButtonElement[]} */
const terms = [];
/** Only the terms in view are painted. @type {Set<number>} */
const inView = new Set();

/** The values that a tree's colours span: a term of a sum lies about 0. @type {(run: Run, learner: Round["learner"]) => [number, number]} */
const rangeOf = (run, learner) =>
  run.combine === "sum" ? aboutZero(leavesOf(learner).map(({ score }) => score)) : targetRange(run);

/** @param {number} round */
function paint(round) {
  const { run } = state;
  const canvas = terms[round - 1]?.querySelector("canvas");
  if (!run?.rounds[round - 1] || !canvas) return;
  const { context, across, down } = surface(canvas, (run.drawable ? 1 : 1.75) * THUMBNAIL, THUMBNAIL);
  const { learner } = run.rounds[round - 1];
  if (!run.drawable || run.features === 1)
    return paintAlongRoot(context, run, learner, run.drawable ? 0.62 : 0.42);
  const axes = { x: scaleOf(run, 0), y: scaleOf(run, 1) };
  if (run.hasTargets)
    return paintValues(context, { run, learner, ensemble: 0, voted: 0 }, axes, rangeOf(run, learner), 0.8);
  shade(context, cellsOf(run, run.boxes(round), axes, across, down), 0.62);
}

/**
 * A learner along its first feature. Where other features decide, the leaves lie one above another.
 * @param {CanvasRenderingContext2D} context
 * @param {Run} run
 * @param {Round["learner"]} learner
 * @param {number} strength
 */
function paintAlongRoot(context, run, learner, strength) {
  const { width, height } = context.canvas;
  const x = scaleOf(run, "feature" in learner ? learner.feature : 0);
  const pixel = (/** @type {number[]} */ [value]) => [Math.round(width * along(value, x.range))];
  const colour = run.hasTargets && colouring(rangeOf(run, learner));
  context.globalAlpha = strength;
  for (const { node, box } of divide(learner, { x, y: numberScale([0, 1]), pixel, width, height }).patches) {
    leavesOf(node).forEach(({ label, score }, i, { length }) => {
      context.fillStyle = colour ? colour(score) : classColour(run.indexOf(label));
      context.fillRect(box[0], (i * height) / length, box[2] - box[0], height / length);
    });
  }
}

/** @param {IntersectionObserverEntry[]} entries */
function paintSighted(entries) {
  for (const { target, isIntersecting } of entries) {
    const round = terms.indexOf(/** @type {HTMLButtonElement} */ (target)) + 1;
    if (isIntersecting) paint(round);
    inView[isIntersecting ? "add" : "delete"](round);
  }
}

/** A number cut by the strip's edge would read as another number. @param {IntersectionObserverEntry[]} entries */
function hideCutNumbers(entries) {
  for (const { target, intersectionRatio } of entries)
    target.classList.toggle("cut-off", intersectionRatio < 0.98);
}

function elements() {
  const list = h("div", { class: "terms", role: "toolbar", tLabel: "sum.label" });
  const sightings = new IntersectionObserver(paintSighted, { root: list, rootMargin: "0px 300px" });
  const cuts = new IntersectionObserver(hideCutNumbers, { root: list, threshold: 0.98 });
  return { list, sightings, cuts, opening: h("small", {}) };
}
/** @type {ReturnType<typeof elements>} */
let ui;

/**
 * A round's alpha; where there is none, the lowest and the highest of its leaves' votes, unless all trees count the same.
 * @param {Run} run
 * @param {Round} round
 */
function voteOf(run, { learner, alpha }) {
  const { vote } = notationOf(run);
  if (alpha !== null) return vote(alpha);
  if (run.combine === "mean") return "";
  const scores = leavesOf(learner).map((leaf) => leaf.score);
  const ends = new Set([Math.max(...scores), Math.min(...scores)]);
  return [...ends].map((score) => `${score > 0 ? "+" : ""}${vote(score)}`).join("\n");
}

/** @param {number} round */
function term(round) {
  const leave = () => update({ solo: 0 });
  const element = h(
    "button",
    {
      type: "button",
      tabindex: -1,
      "data-round": round,
      // A move, not `pointerenter`, which also fires when the strip scrolls under a resting pointer.
      onpointermove: (/** @type {PointerEvent} */ event) =>
        event.pointerType !== "touch" && !state.playing && update({ solo: round }),
      onfocus: () => element.matches(":focus-visible") && update({ solo: round }),
      onpointerleave: leave,
      onblur: leave,
      onclick: () => {
        seek(round);
        leave();
      },
    },
    h("span", {}),
    h("canvas", { width: 1, height: 1 }),
    h("small", {}),
  );
  ui.sightings.observe(element);
  ui.cuts.observe(element.children[0]);
  return element;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const at = terms.indexOf(/** @type {HTMLButtonElement} */ (event.target));
  const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: terms.length - 1 }[event.key];
  if (to === undefined || !state.solo) return;
  event.preventDefault();
  terms[to]?.focus();
}

/** How the learners are put together, if not by a sum. @param {Run} run */
const kindOfList = ({ combine, hasTargets }) => combine !== "sum" && (hasTargets ? combine : "majority");

function showTerms() {
  const { run } = state;
  const rounds = run?.rounds ?? [];
  for (const gone of terms.splice(rounds.length)) {
    ui.sightings.unobserve(gone);
    ui.cuts.unobserve(gone.children[0]);
    gone.remove();
  }
  const names = run && !run.drawable ? namesOf(run) : [];
  for (const each of rounds) {
    const { round, learner } = each;
    terms[round - 1] ??= ui.list.appendChild(term(round));
    const vote = run ? voteOf(run, each) : "";
    terms[round - 1].children[0].textContent = vote;
    const name = ("feature" in learner && names[learner.feature]) || "";
    terms[round - 1].children[2].textContent = name && ` ${name}`;
    terms[round - 1].ariaLabel = `${t("round_n", { round })} ${vote} ${name}`.trim();
  }
  ui.list.classList.toggle("leaves", rounds[0]?.alpha === null);
  ui.list.classList.toggle("listed", Boolean(run && kindOfList(run)));
  if (run)
    fill(
      ui.opening,
      kindOfList(run)
        ? t(`sum.${kindOfList(run)}`)
        : run.start !== 0 && `${notationOf(run).vote(run.start)} +`,
    );
  ui.list.classList.toggle("named", names.length > 0);
  inView.forEach(paint);
  highlight();
}

/** @type {HTMLButtonElement | undefined} */
let current;

function highlight() {
  current?.removeAttribute("aria-current");
  current?.setAttribute("tabindex", "-1");
  current = terms[Math.max(state.round, 1) - 1];
  terms.forEach((element, i) => {
    element.classList.toggle("later", i >= votedRounds());
  });
  if (!current) return;
  current.tabIndex = 0;
  if (state.round > 0) current.ariaCurrent = "true";
  const { offsetLeft, offsetWidth } = current;
  const [from, to] = [ui.list.scrollLeft, ui.list.scrollLeft + ui.list.clientWidth];
  // Turning a page at a time is easier to follow than a strip that never stands still.
  if (offsetLeft < from || offsetLeft + 1.3 * offsetWidth > to)
    // The term before stays in view, as far as there is room for it.
    ui.list.scrollLeft = offsetLeft - Math.min(offsetWidth, to - from - offsetWidth);
}

export function mountSum() {
  ui = elements();
  ui.list.addEventListener("keydown", onKey);
  const earlier = h("span", { style: "visibility: hidden" }, " …");
  ui.list.addEventListener("scroll", () =>
    earlier.style.setProperty("visibility", ui.list.scrollLeft ? "" : "hidden"),
  );
  fill(
    byId("sum"),
    h("span", { class: "lead", "aria-hidden": "true" }, h("i", {}, "F"), " = ", ui.opening, earlier),
    ui.list,
  );
  let frame = 0;
  // The stage comes first: the strip follows a new run one frame later.
  watch(["run", "convention", "look", "language"], () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => setTimeout(showTerms));
  });
  watch(["round", "step"], () => requestAnimationFrame(highlight));
}
