/** "My numbers differ": the usual reasons, each one press away. */

import { notationOf } from "playground/methods/index.js";
import { canTrain, takes } from "playground/state/boot.js";
import { change } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { h } from "playground/ui/dom.js";
import { choice, setting } from "playground/ui/fields.js";
import { t } from "playground/ui/words.js";

/** @import { Request } from "playground/model/types.js" */

/** @type {Record<string, Request>} */
const PRESETS = {
  exact: {},
  grid10: { grid: 10 },
  grid100: { grid: 100 },
  by_hand: { rounding: { error: 3, alpha: 4, weights: 4 } },
  sklearn: { criterion: "gini" },
};

/** @param {Request} request */
const procedure = ({ grid, rounding, criterion }) =>
  JSON.stringify([grid, criterion, rounding?.error, rounding?.alpha, rounding?.weights]);

/**
 * @param {string} name
 * @param {Request} preset
 */
function presetButton(name, preset) {
  function onclick() {
    const kept = preset.criterion === state.request.criterion && { picks: state.request.picks };
    change({ grid: undefined, rounding: undefined, criterion: undefined, ...kept, ...preset });
    update({ convention: name === "sklearn" ? "sklearn" : "textbook" });
  }
  const element = h(
    "button",
    { type: "button", onclick },
    h("b", { t: `differ.${name}` }),
    h("span", { t: `differ.${name}.note` }),
  );
  watch(["request"], () => {
    const taken = Object.keys(preset).every((option) => takes(state.request, option));
    const searches = preset.grid || preset.criterion;
    element.ariaPressed = String(procedure(state.request) === procedure(preset));
    element.hidden = Boolean(!taken || (searches && state.request.candidates));
  });
  return element;
}

export const convention = () => setting("convention", () => state.run && notationOf(state.run).canDouble);

/** Only plain AdaBoost lets a student choose among tied stumps. */
function aboutTies() {
  const element = h("p", { class: "hint" });
  watch(["run", "language"], () => {
    element.textContent = t(
      state.run?.hasTargets || state.run?.rounds[0]?.error === null ? "differ.trees" : "differ.ties",
    );
  });
  return element;
}

export const differences = () =>
  h(
    "div",
    { class: "differ", hidden: true, id: "differ" },
    canTrain() &&
      h(
        "div",
        { class: "presets" },
        Object.entries(PRESETS).map(([name, preset]) => presetButton(name, preset)),
      ),
    choice(convention()),
    aboutTies(),
  );
