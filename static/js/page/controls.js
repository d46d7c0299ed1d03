/** The column of controls: the data, the model, and the rest folded away. */
import { loadModule } from "playground/client/files.js";
import { methodOf } from "playground/methods/index.js";
import { percent } from "playground/model/numbers.js";
import { surface } from "playground/stage/surface.js";
import { algorithmOf, boot, canTrain, datasetNamed, hasTargets, suits } from "playground/state/boot.js";
import { change, openDataset } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { redo, undo } from "playground/state/undo.js";
import { button, byId, disable, fill, h, isTyping } from "playground/ui/dom.js";
import { choice, isGenerated, isTable, option, slider, undoButtons } from "playground/ui/fields.js";
import { classColour } from "playground/ui/look.js";
import { MOST_ROUNDS } from "playground/ui/phrases.js";
import { loadWords, t, wordFor } from "playground/ui/words.js";

/** @import { Open } from "playground/page/header.js" */
/** @import { Dataset } from "playground/model/types.js" */

/** @type {(from: number, to: number, step: number) => number[]} */
export const evenly = (from, to, step) =>
  Array.from({ length: Math.round((to - from) / step) + 1 }, (_, i) => Number((from + i * step).toFixed(4)));

const SIZES = [10, 20, 30, 50, 100, 150, 200, 300, 500, 1000, 2000, 5000, 10000];
const ROUNDS = [
  ...evenly(1, 10, 1),
  ...evenly(15, 50, 5),
  ...evenly(60, 100, 10),
  ...evenly(150, MOST_ROUNDS, 50),
];
const NOISES = [...evenly(0, 0.2, 0.01), ...evenly(0.25, 0.8, 0.05)];
const RATES = [0.01, 0.02, 0.05, ...evenly(0.1, 1, 0.1), 1.25, 1.5, 2];

/** @param {Dataset} dataset */
function thumbnail({ name, preview }) {
  const canvas = h("canvas");
  const element = h(
    "button",
    { type: "button", tLabel: `dataset.${name}`, onclick: () => openDataset(name) },
    canvas,
  );
  watch(["look"], () => {
    const { context, across } = surface(canvas, 64, 64);
    context.scale(across / 50, across / 50);
    for (let at = 0; at < preview.length; at += 3) {
      const [x, y, k] = [0, 1, 2].map((i) => preview.charCodeAt(at + i) - 48);
      context.fillStyle = classColour(k);
      context.beginPath();
      context.arc(5 + x, 45 - y, preview.length > 60 ? 1.6 : 2.8, 0, 2 * Math.PI);
      context.fill();
    }
  });
  watch(["request"], () => {
    element.ariaPressed = String(state.request.dataset === name);
  });
  return element;
}

/** @param {Open} open */
function dataSection(open) {
  const name = h("p", { class: "dataset-name" });
  const draw = button("draw", () => update({ tool: state.tool ? "" : "add" }), { "data-part": "draw" });
  watch(["request", "run", "language", "tool"], () => {
    const { dataset, points } = state.request;
    draw.ariaPressed = String(Boolean(state.tool));
    disable(draw, state.run?.drawable === false && t("disabled.wide"));
    const own = t("dataset_own", { count: points?.length });
    name.textContent = dataset ? (wordFor(`dataset.${dataset}`) ?? "") : own;
    name.title = wordFor(`credit.${dataset}`) ?? datasetNamed(dataset)?.source ?? "";
  });
  return h(
    "section",
    { "data-part": "data" },
    h("div", { class: "heading" }, h("h2", { t: "data" }), undoButtons()),
    h(
      "div",
      { class: "datasets", role: "group", tLabel: "datasets", "data-part": "datasets" },
      boot.datasets.filter(({ preview }) => preview).map(thumbnail),
    ),
    h(
      "div",
      { class: "heading" },
      name,
      button("tables", () => open("tables"), { class: "quiet small", "data-part": "datasets" }),
    ),
    h(
      "div",
      { class: "pair" },
      draw,
      button("import", () => open("import"), { "data-part": "import" }),
    ),
    slider(option("size", isGenerated), SIZES),
    slider(option("noise", isGenerated), NOISES),
    testShare(isTable),
  );
}

/**
 * The share of rows held out. It stands among the data's controls for a table, and among the rarer ones otherwise.
 * @param {() => unknown} shown
 */
export function testShare(shown) {
  // Without a generator, the seed only picks the rows, and the engine refuses one that has no use.
  const binding = option("test_share", () => shown() && !state.request.test_points);
  /** @type {typeof binding.set} */
  const set = (share, gesture) =>
    change(
      share || isGenerated() ? { test_share: share } : { test_share: undefined, seed: undefined },
      gesture,
    );
  return slider({ ...binding, set, get: () => binding.get() ?? 0 }, evenly(0, 0.5, 0.05), percent);
}

/** The methods that can learn the data, and the one in use, by family. */
function suitedMethods() {
  const { request, run } = state;
  const classes = hasTargets(request) ? 0 : run?.classes.length || 2;
  const names = Object.keys(boot.methods).filter(
    (name) => suits(name, classes) || name === request.algorithm,
  );
  return Object.groupBy(names, (name) => `family.${boot.methods[name].family}`);
}

function modelSection() {
  const criterion = h("p", { class: "hint" });
  const own = h("div", {});
  let asked = false;
  watch(["request"], async () => {
    if (asked || algorithmOf(state.request) === boot.usual.classes) return;
    asked = true;
    const [module] = await Promise.all([
      loadModule("playground/page/method-options.js"),
      loadWords("methods"),
    ]);
    own.replaceWith(...module.methodOptions());
  });
  watch(["run", "language"], () => {
    const { run } = state;
    criterion.textContent = run ? t(`criterion.${methodOf(run).criterion(run.options, run)}`) : "";
  });
  return h(
    "section",
    { "data-part": "model" },
    h("h2", { t: "model" }),
    choice({ ...option("algorithm"), get: () => algorithmOf(state.request) }, suitedMethods),
    slider(option("rounds"), ROUNDS),
    slider(option("depth"), evenly(1, 10, 1)),
    slider(option("learning_rate"), RATES),
    own,
    criterion,
  );
}

/**
 * A folded section, filled when it is first opened.
 * @param {"more" | "display"} name
 */
function folded(name) {
  const element = h("details", { "data-part": name }, h("summary", { t: name }));
  const open = async () => {
    const [module] = await Promise.all([loadModule("playground/page/more.js"), loadWords("views")]);
    element.append(module[name]());
  };
  element.addEventListener("toggle", open, { once: true });
  return element;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  if (isTyping(event) || !(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

/** @param {Open} open */
export function mountControls(open) {
  fill(
    byId("controls"),
    canTrain() && [dataSection(open), modelSection(), folded("more")],
    folded("display"),
  );
  addEventListener("keydown", onKey);
}
