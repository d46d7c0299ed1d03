/** Labelled native controls, each tied to a value in the state. */

import { watch } from "playground/state/store.js";
import { h } from "playground/ui/dom.js";

/** @import { State } from "playground/state/store.js" */

/**
 * @template T
 * @typedef {object} Binding
 * @property {string} label A string's key.
 * @property {(keyof State)[]} keys What the value depends on.
 * @property {() => T} get
 * @property {(value: T, gesture?: unknown) => void} set
 * @property {() => unknown} [shown]
 */

/**
 * @param {Binding<any>} binding
 * @param {HTMLElement} element
 * @param {() => void} sync
 */
function bound({ keys, shown }, element, sync) {
  watch(keys, () => {
    element.hidden = Boolean(shown && !shown());
    sync();
  });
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
 * @param {string[]} values Each is worded by the string `<label>.<value>`.
 * @param {(value: string) => unknown} [allowed]
 */
export function choice(binding, values, allowed = () => true) {
  const options = values.map((value) => h("option", { value, t: `${binding.label}.${value}` }));
  const select = h("select", { tLabel: binding.label, onchange: () => binding.set(select.value) }, options);
  return bound(binding, h("label", { class: "field" }, h("span", { t: binding.label }), select), () => {
    select.value = binding.get();
    for (const option of options) option.disabled = !allowed(option.value);
  });
}

/** @param {Binding<boolean>} binding */
export function tick(binding) {
  const input = h("input", { type: "checkbox", onchange: () => binding.set(input.checked) });
  return bound(binding, h("label", { class: "tick" }, input, h("span", { t: binding.label })), () => {
    input.checked = binding.get();
  });
}

/**
 * A whole number that may be left empty.
 * @param {Binding<number | undefined>} binding
 * @param {number} min
 * @param {number} max
 */
export function whole(binding, min, max) {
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

/**
 * A row of buttons of which one is pressed.
 * @param {Binding<string>} binding
 * @param {string[]} values
 */
export function segments(binding, values) {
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
