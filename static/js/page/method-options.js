/** The options that only some methods take. Each shows only with its method. */
import { percent } from "playground/model/numbers.js";
import { evenly } from "playground/page/controls.js";
import { declaredFor, hasTargets } from "playground/state/boot.js";
import { state, watch } from "playground/state/store.js";
import { h } from "playground/ui/dom.js";
import { choice, option, slider } from "playground/ui/fields.js";

/** The present method's losses for the present data, its default first. */
const losses = () =>
  declaredFor(state.request).tasks[hasTargets(state.request) ? "targets" : "classes"] ?? [];

/** A slider whose stops are the data's features, so it is made anew when their number changes. */
function featuresTried() {
  const host = h("div", {});
  /** @type {Map<number, HTMLElement>} */
  const made = new Map();
  watch(["run"], () => {
    const count = state.run?.features ?? 1;
    const binding = option("max_features", () => count > 1);
    const get = () => Math.min(binding.get() ?? state.run?.options.max_features ?? 1, count);
    const element = made.get(count) ?? slider({ ...binding, get }, evenly(1, count, 1));
    made.set(count, element);
    if (element.parentNode !== host) host.replaceChildren(element);
  });
  return host;
}

export const methodOptions = () => [
  choice({ ...option("loss"), get: () => state.request.loss ?? losses()[0] }, () => ({ "": losses() })),
  choice(option("start")),
  slider(option("subsample"), evenly(0.1, 1, 0.05), percent),
  featuresTried(),
];
