/** Labelled native controls, each tied to a value in the state. */

import { boot, choicesOf, datasetNamed, declaredFor, takes } from "playground/state/boot.js";
import { change } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { canRedo, canUndo, redo, undo } from "playground/state/undo.js";
import { disable, fill, h, iconButton } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { State, View } from "playground/state/store.js" */
/** @import { Request } from "playground/model/types.js" */

/**
 * @template T
 * @typedef {object} Binding
 * @property {string} label A string's key.
 * @property {string} [part] The control's name, by which a link can show or hide it.
 * @property {(keyof State)[] | ((sync: () => void) => void)} keys What the value depends on; or, for a value outside the state, a way to hear of its changes.
 * @property {() => T} get
 * @property {(value: T, gesture?: unknown) => void} set
 * @property {() => unknown} [shown]
 * @property {string[]} [choices] Each is worded by the string `<label>.<choice>`.
 */

/**
 * A field of the request, or its default.
 * @param {keyof Request} name
 * @returns {any}
 */
export const optionValue = (name) =>
  state.request[name] ??
  datasetNamed(state.request.dataset)?.parameters?.[name] ??
  declaredFor(state.request).defaults[name] ??
  Reflect.get(boot.defaults, name) ??
  undefined;

/**
 * A field of the request. Its control is hidden while the method does not take it.
 * @param {keyof Request} name
 * @param {() => unknown} [shown]
 * @returns {Binding<any>}
 */
export const option = (name, shown) => ({
  label: `option.${name}`,
  part: name,
  keys: ["request", "run"],
  get: () => optionValue(name),
  set: (value, gesture) => change({ [name]: value }, gesture),
  shown: () => takes(state.request, name) && (!shown || shown()),
  choices: choicesOf(name),
});

/**
 * @param {keyof View} name
 * @param {() => unknown} [shown]
 * @returns {Binding<any>}
 */
export const setting = (name, shown) => ({
  label: `setting.${name}`,
  keys: [name, "run"],
  get: () => state[name],
  set: (value) => update({ [name]: value }),
  shown,
  choices: choicesOf(name),
});

export const isGenerated = () => datasetNamed(state.request.dataset)?.generated;

/** Whether the data are the user's own or one of the real tables. */
export const isTable = () => !isGenerated() && Boolean(state.request.points || state.run?.drawable === false);

/**
 * @param {Binding<any>} binding
 * @param {HTMLElement} element
 * @param {() => void} sync
 */
export function bound({ keys, shown, part }, element, sync) {
  if (part) element.dataset.part = part;
  const show = () => {
    element.hidden = Boolean(shown && !shown());
    sync();
  };
  if (Array.isArray(keys)) watch([...keys, "language"], show);
  else keys(show);
  return element;
}

/**
 * @param {Binding<number>} binding
 * @param {number[]} stops The values on offer, rising. One from a link may lie between them.
 * @param {(value: number) => string} [format]
 */
export function slider(binding, stops, format = String) {
  let gesture = {};
  const input = h("input", {
    type: "range",
    min: 0,
    max: stops.length - 1,
    tLabel: binding.label,
    oninput: () => binding.set(stops[input.valueAsNumber], gesture),
    onchange: () => {
      gesture = {};
    },
  });
  const output = h("b", { "aria-hidden": "true" });
  return bound(
    binding,
    h("label", { class: "field slider" }, h("span", { t: binding.label }), output, input),
    () => {
      const value = binding.get();
      input.value = String(stops.findLastIndex((stop) => stop <= value));
      output.textContent = input.ariaValueText = format(value);
    },
  );
}

/**
 * @param {Binding<string>} binding
 * @param {() => Partial<Record<string, string[]>>} [offered] The choices just now, by the string that heads their group, or by "".
 */
export function choice(binding, offered = () => ({ "": binding.choices })) {
  const select = h("select", { tLabel: binding.label, onchange: () => binding.set(select.value) });
  return bound(binding, h("label", { class: "field" }, h("span", { t: binding.label }), select), () => {
    const groups = Object.entries(offered()).flatMap(([group, values = []]) => {
      const options = values.map((value) => h("option", { value }, t(`${binding.label}.${value}`)));
      return group ? h("optgroup", { label: t(group) }, options) : options;
    });
    // A list that is open stays as it is while its choices do.
    if (h("div", {}, groups).innerHTML !== select.innerHTML) fill(select, groups);
    select.value = binding.get();
  });
}

/**
 * @param {Binding<boolean>} binding
 * @param {() => string | false} [refusal] Why it cannot be changed now.
 */
export function tick(binding, refusal = () => false) {
  const input = h("input", { type: "checkbox", onchange: () => binding.set(input.checked) });
  return bound(binding, h("label", { class: "tick" }, input, h("span", { t: binding.label })), () => {
    disable(input, refusal()).checked = binding.get();
  });
}

export function undoButtons() {
  const back = iconButton("undo", "M6 3L3 6l3 3M3 6h6a3.5 3.5 0 010 7H7", undo);
  const forward = iconButton("redo", "M10 3l3 3-3 3M13 6H7a3.5 3.5 0 000 7h2", redo);
  watch(["edits", "lesson", "lesson_step", "practice", "language"], () => {
    disable(back, !canUndo() && t("disabled.undo"));
    disable(forward, !canRedo() && t("disabled.redo"));
  });
  return [back, forward];
}

/**
 * A row of buttons of which one is pressed.
 * @param {Binding<string>} binding
 */
export function segments(binding) {
  const { choices: values = [] } = binding;
  const buttons = values.map((value) =>
    h("button", { type: "button", t: `${binding.label}.${value}`, onclick: () => binding.set(value) }),
  );
  return bound(
    binding,
    h("div", { class: "segments", role: "group", tLabel: binding.label }, buttons),
    () => {
      buttons.forEach((button, i) => {
        button.ariaPressed = String(values[i] === binding.get());
      });
    },
  );
}
