/** The drawing tools. They take the panel's place, so the stage stays where it is and nothing covers it. */

import { drawing, isCurve, startBlank } from "playground/features/draw/drawing.js";
import { listenToStage } from "playground/features/draw/input.js";
import { palette } from "playground/features/draw/palette.js";
import { pointsTable } from "playground/features/draw/table.js";
import { scrollToStage } from "playground/stage/stage.js";
import { boot, canTrain } from "playground/state/boot.js";
import { change } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { isUpToDate } from "playground/state/trainer.js";
import { button, byId, disable, fill, h, icon, partNamed } from "playground/ui/dom.js";
import { undoButtons } from "playground/ui/fields.js";
import { stopNotice } from "playground/ui/phrases.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords, t, wordFor } from "playground/ui/words.js";

const ICONS = {
  add: "M8 2a6 6 0 100 12A6 6 0 008 2M8 5.5v5M5.5 8h5",
  spray: "M8 8h.1M4 5h.1M8 3h.1M12 5h.1M13 9.5h.1M9.5 13h.1M5 11.5h.1M2.5 8.5h.1",
  move: "M8 2v12M2 8h12M6.5 3.5L8 2l1.5 1.5M6.5 12.5L8 14l1.5-1.5M3.5 6.5L2 8l1.5 1.5M12.5 6.5L14 8l-1.5 1.5",
  relabel: "M2.5 2.5h5l6 6-5 5-6-6zM5.5 5.5h.1",
  erase: "M13.5 13.5h-8L2 10l7.5-7.5 4.5 4.5-6.5 6.5M5.5 6.5L10 11",
};

function toolButtons() {
  const tools = Object.entries(ICONS).map(([tool, path]) => {
    const element = h(
      "button",
      { type: "button", "data-tool": tool, onclick: () => update({ tool }) },
      icon(path),
      h("span", { t: `draw.tool.${tool}` }),
    );
    watch(["tool"], () => {
      element.ariaPressed = String(tool === state.tool);
    });
    return element;
  });
  return h("div", { class: "tools", role: "group", tLabel: "draw.tools" }, tools);
}

const opener = () => partNamed("draw");

/** @type {(kind: string, start: () => void) => HTMLElement} */
const blank = (kind, start) =>
  button(`draw.blank.${kind}`, start, { class: "small", tLabel: `draw.blank_${kind}` });

function heading() {
  function close() {
    opener()?.focus({ preventScroll: true });
    update({ tool: "" });
  }
  // A frame without the Draw button would have no way back to the tools.
  const hidden = boot.embed && !opener()?.offsetParent;
  return h(
    "div",
    { class: "heading" },
    h(
      "div",
      { class: "blanks" },
      h("span", { t: "draw.blank", "aria-hidden": "true" }),
      blank("plane", () => startBlank(2, state.run?.hasTargets && state.run.features === 2)),
      blank("line", () => startBlank(1)),
      blank("curve", () => startBlank(1, true)),
    ),
    undoButtons(),
    button("draw.done", close, { class: "small primary", hidden }),
  );
}

/** What to do next: what the drawing lacks, or else how the tool works. */
function advice() {
  const drawn = drawing();
  if (drawn?.classes.length === 0)
    return (
      wordFor(`draw.${isCurve(drawn) ? "curve" : "targets"}.${state.tool}`) ?? t(`draw.hint.${state.tool}`)
    );
  const labels = drawn?.labels.filter((_, row) => drawn.sample_weights?.[row] !== 0);
  const lone = labels?.length && labels.every((label) => label === labels[0]);
  return t(lone ? "draw.one_class" : `draw.hint.${state.tool}`);
}

/**
 * The table and the explanations share the room below the tools.
 * @param {HTMLElement} table
 */
function tableSwitch(table) {
  // In a lesson the table starts hidden, because it would cover the panel that the lesson talks about.
  table.hidden = Boolean(state.lesson);
  const onchange = () => {
    table.hidden = !box.checked;
  };
  const box = h("input", { type: "checkbox", checked: !table.hidden, onchange });
  const fit = button("draw.fit", () => change({ bounds: undefined }), { class: "small" });
  watch(["request", "run", "language"], () => {
    const untrained = state.run?.result.stop_reason === "untrained";
    disable(fit, untrained ? t("draw.nothing_to_fit") : !state.request.bounds && t("draw.fitted"));
  });
  return h(
    "div",
    { class: "heading extras" },
    h("label", { class: "tick" }, box, h("span", { t: "draw.table" })),
    fit,
  );
}

/** Puts the tools beside the stage, or under it while the panel is hidden. @param {HTMLElement} card */
function house(card) {
  const panel = byId("panel");
  if (panel.offsetParent) {
    if (card.parentNode !== panel) panel.prepend(card);
  } else if (card.parentNode !== byId("picture")) byId("picture").append(card);
}

/** Brings the stage and the tools into view, and the keyboard to the tools. @param {HTMLElement} card */
function present(card) {
  if (document.activeElement === opener())
    card.querySelector(/** @type {"button"} */ ("[aria-pressed=true]"))?.focus({ preventScroll: true });
  scrollToStage();
}

export async function mount() {
  // A link may name any tool, but neither a recording nor a wide table can be drawn on.
  watch(["tool", "run"], () => {
    if (!canTrain() || (isUpToDate() && !state.run?.drawable)) update({ tool: "" });
    else if (state.tool && !Object.hasOwn(ICONS, state.tool)) update({ tool: "add" });
  });
  if (!canTrain()) return;
  await Promise.all([loadWords("draw", "methods"), loadStyle("draw")]);

  const hint = h("p", { class: "hint", role: "status" });
  /** @param {string} text */
  function say(text, refusal = false) {
    if (hint.textContent !== text) hint.textContent = text;
    hint.classList.toggle("refusal", refusal);
  }
  // Choosing a class is of no use to the eraser or the hand.
  const classes = palette(
    () => ["move", "erase"].includes(state.tool) && update({ tool: "add" }),
    (text) => say(text, true),
  );
  const table = pointsTable(classes.chosen, (text) => say(text, true));
  // The tools cover the panel, which would say why a run has no rounds.
  const stopped = h("div", { class: "stopped" });
  watch(["run", "language"], () => {
    const { run } = state;
    fill(stopped, run?.rounds.length === 0 && run.result.stop_reason !== "untrained" && stopNotice(run));
  });
  const card = h(
    "div",
    { class: "draw", role: "group", tLabel: "draw", "data-part": "tools" },
    heading(),
    toolButtons(),
    classes.element,
    stopped,
    hint,
    tableSwitch(table.element),
    table.element,
  );
  listenToStage(classes.chosen, table.reveal);
  watch(["tool", "request", "language"], () => state.tool && say(advice()));
  house(card);
  new ResizeObserver(() => requestAnimationFrame(() => house(card))).observe(byId("panel"));
  let open = false;
  watch(["tool"], () => {
    card.hidden = !state.tool;
    if (state.tool && !open) present(card);
    open = Boolean(state.tool);
  });
}
