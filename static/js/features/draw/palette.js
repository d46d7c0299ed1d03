/** The classes to draw with, or the target. */
import { numberCell } from "playground/features/draw/cells.js";
import { addClass, drawing, isCurve, nextClass } from "playground/features/draw/drawing.js";
import { Run } from "playground/model/run.js";
import { state, watch } from "playground/state/store.js";
import { fill, h, iconButton } from "playground/ui/dom.js";
import { COLOURS } from "playground/ui/look.js";
import { chip } from "playground/ui/phrases.js";

/** @import { Label } from "playground/model/types.js" */

/**
 * A run that only names and colours classes: the stage's as they are there, then those that have no point yet.
 * @param {Run} run
 * @param {Label[]} offered
 */
export function legendOf(run, offered) {
  const classes = [...new Set([...run.classes, ...offered])];
  return new Run({}, { ...run.result, classes, points: [], labels: [], test_labels: [], rounds: [] });
}

/**
 * @param {() => void} onChoose
 * @param {(message: string) => void} refuse
 */
export function palette(onChoose, refuse) {
  /** @type {Label[]} */
  let classes = [];
  /** @type {Label} */
  let chosen = -1;
  let shown = "";
  let target = 1;
  /** @param {number} value */
  function setTarget(value) {
    target = value;
    field.value = field.defaultValue = String(value);
    onChoose();
  }
  const field = numberCell(() => setTarget, refuse, -Infinity);
  field.defaultValue = String(target);
  const ofTargets = h("label", { class: "target", hidden: true }, h("span", { t: "table.target" }), field);
  const choices = h("div", { class: "classes", role: "group", tLabel: "draw.class" });
  const more = iconButton("draw.add_class", "M8 3v10M3 8h10", () => {
    const label = nextClass(classes);
    if (label === undefined) return;
    addClass(label);
    choose(label);
  });
  // Until there are classes, there is nothing to take a new one's type from.
  more.hidden = true;

  function mark() {
    [...choices.children].forEach((button, k) => {
      button.ariaPressed = String(classes[k] === chosen);
    });
  }

  /** @param {Label} label */
  function choose(label) {
    chosen = label;
    mark();
    onChoose();
  }

  const ofClasses = h("div", { class: "palette" }, h("span", { t: "draw.class" }), choices, more);
  watch(["request", "run", "tool"], () => {
    const drawn = state.tool && drawing();
    if (!drawn || !state.run) return;
    classes = drawn.classes;
    ofClasses.hidden = classes.length === 0;
    ofTargets.hidden = !ofClasses.hidden || (isCurve(drawn) && state.tool !== "relabel");
    if (ofClasses.hidden) return;
    if (!classes.includes(chosen)) chosen = classes[0];
    const legend = legendOf(state.run, classes);
    const signature = JSON.stringify([classes, legend.classes]);
    if (signature === shown) return;
    shown = signature;
    more.hidden = classes.length >= COLOURS || nextClass(classes) === undefined;
    fill(
      choices,
      classes.map((label) =>
        h("button", { type: "button", onclick: () => choose(label) }, chip(legend, label)),
      ),
    );
    mark();
    if (chosen === classes.at(-1)) choices.scrollLeft = choices.scrollWidth;
  });

  return {
    element: [ofClasses, ofTargets],
    chosen: () => (classes.length ? chosen : target),
  };
}
