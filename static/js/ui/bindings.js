/** How controls read and write the request and the view. */
import { boot, datasetNamed } from "playground/boot.js";
import { change } from "playground/state/edits.js";
import { state, update } from "playground/state/store.js";

/** @import { Request } from "playground/model/types.js" */
/** @import { Binding } from "playground/ui/fields.js" */

/**
 * A field of the request, or its default.
 * @param {keyof Request} name
 * @returns {any}
 */
export const optionValue = (name) =>
  state.request[name] ??
  datasetNamed(state.request.dataset)?.parameters?.[name] ??
  Reflect.get(boot.defaults, name) ??
  undefined;

/**
 * @param {keyof Request} name
 * @param {() => unknown} [shown]
 * @param {(value: any) => Request} [also] What else has to change with it.
 * @returns {Binding<any>}
 */
export const option = (name, shown, also) => ({
  label: `option.${name}`,
  keys: ["request", "run"],
  get: () => optionValue(name),
  set: (value, gesture) => change({ [name]: value, ...also?.(value) }, gesture),
  shown,
});

/**
 * @param {keyof typeof import("playground/state/store.js").VIEW} name
 * @param {() => unknown} [shown]
 * @returns {Binding<any>}
 */
export const setting = (name, shown) => ({
  label: `setting.${name}`,
  keys: [name, "run"],
  get: () => state[name],
  set: (value) => update({ [name]: value }),
  shown,
});

export const isGenerated = () => datasetNamed(state.request.dataset)?.generated;
export const isDiscrete = () => optionValue("algorithm") === "discrete";
