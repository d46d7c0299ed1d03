/** The rarer controls. */

import { percent } from "playground/model/numbers.js";
import { evenly, testShare } from "playground/page/controls.js";
import { convention } from "playground/panels/differ.js";
import { wholePlane } from "playground/stage/frame.js";
import { draws, hasTargets, takes } from "playground/state/boot.js";
import { change } from "playground/state/edits.js";
import { state, watch } from "playground/state/store.js";
import { button, h } from "playground/ui/dom.js";
import {
  bound,
  choice,
  isGenerated,
  isTable,
  option,
  optionValue,
  setting,
  slider,
  tick,
} from "playground/ui/fields.js";
import { classText } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Binding } from "playground/ui/fields.js" */

/**
 * @param {"error" | "alpha" | "weights"} what
 * @returns {Binding<number | undefined>}
 */
const decimalsOf = (what) => ({
  label: `option.rounding.${what}`,
  keys: ["request"],
  get: () => state.request.rounding?.[what],
  set(decimals, gesture) {
    const kept = Object.entries({ ...state.request.rounding, [what]: decimals }).filter(
      ([, value]) => value != null,
    );
    change({ rounding: kept.length ? Object.fromEntries(kept) : undefined }, gesture);
  },
});

/**
 * A whole number that may be left empty.
 * @param {Binding<number | undefined>} binding
 * @param {number} min
 * @param {number} max
 */
function whole(binding, min, max) {
  const oninput = () =>
    input.reportValidity() && binding.set(input.value ? input.valueAsNumber : undefined, input);
  const input = h("input", {
    type: "number",
    min,
    max,
    step: 1,
    placeholder: "–",
    inputmode: "numeric",
    oninput,
  });
  const sync = () => {
    if (input.valueAsNumber !== binding.get()) input.value = String(binding.get() ?? "");
  };
  // What was refused does not stay, as though it were in use.
  input.addEventListener("blur", sync);
  return bound(binding, h("label", { class: "field" }, h("span", { t: binding.label }), input), sync);
}

/** Which of two classes counts as +1. */
function positiveClass() {
  const onchange = () => change({ classes: state.run?.classes.toReversed(), picks: state.request.picks });
  const select = h("select", { onchange });
  const title = h("span", { t: "option.classes" });
  const element = h("label", { class: "field", "data-part": "classes" }, title, select);
  watch(["run"], () => {
    const { run } = state;
    // Labels that are already −1 and +1 would only confuse by changing places.
    element.hidden = run?.classes.length !== 2 || run.classes.join() === "-1,1";
    select.replaceChildren(
      ...(run?.classes.map((label, k) => h("option", { selected: k === 1 }, classText(run, label))) ?? []),
    );
  });
  return element;
}

/**
 * Says that a list set elsewhere is in force, with a button that ends it.
 * @param {"picks" | "candidates" | "sample_weights"} name
 */
function inForce(name) {
  const text = h("span", {});
  const element = h(
    "p",
    { class: "field" },
    text,
    button("clear", () => change({ [name]: undefined }), { class: "small" }),
  );
  watch(["request", "language"], () => {
    element.hidden = !state.request[name];
    text.textContent = t(`in_force.${name}`, { count: state.request[name]?.length });
  });
  return element;
}

export function more() {
  const searches = () => !state.request.candidates;
  const criterion = {
    ...option("criterion", searches),
    get: () => optionValue("criterion") ?? (optionValue("depth") > 1 ? "gini" : "error"),
  };
  const rounding = h(
    "fieldset",
    { "data-part": "rounding" },
    h("legend", { t: "option.rounding.legend" }),
    /** @type {const} */ (["error", "alpha", "weights"]).map((what) => whole(decimalsOf(what), 0, 10)),
  );
  watch(["request"], () => {
    rounding.hidden = !takes(state.request, "rounding");
  });
  return h(
    "div",
    {},
    slider(
      option("flip", () => isGenerated() && !hasTargets(state.request)),
      evenly(0, 0.3, 0.01),
      percent,
    ),
    testShare(() => !isTable()),
    whole(
      option("seed", () => isGenerated() || state.request.test_share),
      0,
      2 ** 32 - 1,
    ),
    tick(option("stop_at_zero_error")),
    tick({ ...option("resample"), set: (on) => change({ resample: on || undefined }) }),
    whole(
      option("random_state", () => draws(state.request)),
      0,
      2 ** 32 - 1,
    ),
    choice(criterion),
    whole(option("grid", searches), 1, 10000),
    positiveClass(),
    rounding,
    inForce("picks"),
    inForce("candidates"),
    inForce("sample_weights"),
  );
}

export const display = () =>
  h(
    "div",
    {},
    choice({
      ...setting("shade", () => state.run && !state.run.hasTargets && wholePlane(state.run, state)),
      keys: ["shade", "run", "plot", "tool"],
      part: "shade",
    }),
    choice({ ...setting("speed"), part: "speed" }),
    choice({ ...convention(), part: "convention" }),
    tick({ ...setting("tests", () => state.run?.testPoints.length), part: "tests" }),
    h("p", { class: "hint", t: "keys" }),
  );
