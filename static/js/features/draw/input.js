/** Turns mouse, touch, pen and keys on the stage into strokes of the tool in hand. */
import { drawing } from "playground/features/draw/drawing.js";
import { BRUSHES, TOOLS } from "playground/features/draw/tools.js";
import { ARROWS, nudged } from "playground/stage/probe.js";
import { stage } from "playground/stage/stage.js";
import { state, watch } from "playground/state/store.js";
import { h, label } from "playground/ui/dom.js";

/** @import { Label } from "playground/model/types.js" */

const HOLD_MS = 90;
/** The bit of `buttons` for a pen's eraser end. */
const ERASER = 32;

/** @type {HTMLElement} */
let brush;

/** @typedef {{by: number | "keys", move: (place: number[]) => void, end: (done?: boolean) => void}} Gesture */

/** @type {Gesture | null} */
let gesture = null;
/** @type {number[] | null} */
let spot = null;

/** @param {number[] | null} place */
function showBrush(place) {
  spot = place;
  brush.hidden = !place;
  if (place) brush.style.translate = `${place[0]}px ${place[1]}px`;
}

/** With classes on one feature the height is the model's, so a tool acts on all that lies above and below it. @param {number[]} place */
const levelled = (place) =>
  stage.frame.up && !stage.scene?.run.hasTargets ? [place[0], stage.frame.height / 2] : place;

/**
 * @param {Gesture["by"]} by
 * @param {string} tool
 * @param {Omit<import("playground/features/draw/tools.js").Press, "drawn">} press
 * @param {(row: number) => void} onHold
 */
function begin(by, tool, press, onHold) {
  const drawn = drawing();
  if (!drawn) return;
  const stroke = TOOLS[tool]({ ...press, place: levelled(press.place), drawn });
  if (stroke.row !== undefined) onHold(stroke.row);
  let { request } = state;
  let moved = false;
  /** Acts, or ends the stroke if an undo has changed which point a row means. @param {() => void} act */
  function step(act) {
    if (state.request !== request) return gesture?.end();
    act();
    request = state.request;
  }
  const timer = setInterval(() => stroke.hold && step(stroke.hold), HOLD_MS);
  gesture = {
    by,
    move(place) {
      // No hand is quite still during a tap.
      moved ||= Math.hypot(place[0] - press.place[0], place[1] - press.place[1]) > press.slack / 2;
      if (moved) step(() => stroke.move?.(levelled(place)));
    },
    end(done) {
      clearInterval(timer);
      gesture = null;
      if (done && !moved && stroke.tap) step(stroke.tap);
    },
  };
}

/** @param {PointerEvent} event */
function placeOf({ clientX, clientY }) {
  const { left, top } = stage.surface.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

/**
 * @param {() => Label} chosenClass
 * @param {(row: number) => void} onHold Told of the point that a stroke takes hold of.
 */
export function listenToStage(chosenClass, onHold) {
  const { surface } = stage;
  const resting = surface.dataset.tLabel;

  /** @param {PointerEvent} event */
  function onPress(event) {
    const erasing = event.buttons & ERASER;
    if (gesture?.by === "keys") gesture.end();
    if (!state.tool || gesture || !(event.button === 0 || erasing)) return;
    surface.setPointerCapture(event.pointerId);
    // A cell that is being typed in is saved first, while its row still means the same point.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const press = {
      place: placeOf(event),
      label: chosenClass(),
      slack: event.pointerType === "touch" ? 12 : 4,
    };
    showBrush(press.place);
    begin(event.pointerId, erasing ? "erase" : state.tool, press, onHold);
  }

  /** @param {PointerEvent} event */
  function onMove(event) {
    if (!state.tool || (gesture && gesture.by !== event.pointerId)) return;
    const place = placeOf(event);
    showBrush(place);
    gesture?.move(place);
  }

  /** Enter is a tap, except with the move tool, where it takes a point up and puts it down. */
  function onEnter(/** @type {number[]} */ place) {
    if (gesture) return gesture.end();
    begin("keys", state.tool, { place, label: chosenClass(), slack: 1 }, onHold);
    if (state.tool !== "move") finish("keys", true);
  }

  /** @param {KeyboardEvent} event */
  function onKey(event) {
    const arrow = ARROWS[event.key];
    if (!state.tool || !(arrow || event.key === "Enter")) return;
    event.preventDefault();
    const place = nudged(spot, event);
    showBrush(place);
    if (arrow) gesture?.move(place);
    else onEnter(place);
  }

  /** @type {(by: Gesture["by"], done?: boolean) => unknown} */
  const finish = (by, done) => gesture?.by === by && gesture.end(done);

  brush = surface.appendChild(h("div", { class: "brush", hidden: true }));
  surface.addEventListener("pointerdown", onPress);
  surface.addEventListener("pointermove", onMove);
  surface.addEventListener("pointerup", (event) => finish(event.pointerId, true));
  surface.addEventListener("lostpointercapture", (event) => finish(event.pointerId));
  surface.addEventListener("pointerleave", () => showBrush(null));
  surface.addEventListener("contextmenu", (event) => gesture && event.preventDefault());
  surface.addEventListener("keydown", onKey);
  surface.addEventListener("blur", () => {
    finish("keys");
    showBrush(null);
  });
  watch(["tool"], () => {
    gesture?.end();
    showBrush(null);
    brush.style.setProperty("--radius", `${BRUSHES[state.tool] ?? 0.5}rem`);
    surface.dataset.tool = state.tool;
    surface.dataset.tLabel = state.tool ? "draw.stage" : resting;
    label(surface);
  });
}
