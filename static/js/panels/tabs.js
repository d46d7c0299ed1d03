/** The tabs beside the stage. Each view's code is fetched when it is first opened. */
import { loadModule } from "playground/client/files.js";
import { titleOf } from "playground/methods/index.js";
import { mount, telling } from "playground/panels/round.js";
import { loadRest } from "playground/stage/stage.js";
import { choicesOf } from "playground/state/boot.js";
import { state, update, watch } from "playground/state/store.js";
import { byId, fill, focusedByKeyboard, h } from "playground/ui/dom.js";
import { loadWords, t } from "playground/ui/words.js";

/** @type {Record<typeof state.view, () => Promise<{mount: (host: HTMLElement) => void}>>} */
const VIEWS = {
  round: async () => ({ mount }),
  why: () => loadModule("playground/panels/why.js"),
  table: () => loadModule("playground/panels/table.js"),
  theory: () => loadModule("playground/panels/theory.js"),
  model: () => loadModule("playground/panels/model/index.js"),
};

/** The tabs whose names as parts of the page are not those of their views. @type {Record<string, string>} */
const PART_NAMES = { round: "steps", model: "explain" };

/** Tells a screen reader of each step, and keeps quiet while rounds fly by. */
function mountSpeech() {
  let timer = 0;
  watch(["run", "round", "step", "language"], () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const { run, round, step } = state;
      if (!run?.rounds.length) return;
      const place = round
        ? `${t("round_of", { round, last: run.rounds.length })}, ${t(titleOf(run, step))}. `
        : "";
      const text = place + h("p", {}, telling(run).sentence).textContent;
      if (byId("speech").textContent !== text) byId("speech").textContent = text;
    }, 400);
  });
}

export function mountPanel() {
  const names = /** @type {(typeof state.view)[]} */ (choicesOf("view"));
  const tabs = names.map((view) =>
    h("button", {
      type: "button",
      role: "tab",
      id: `tab-${view}`,
      t: `view.${view}`,
      hidden: view === "model",
      "aria-controls": `view-${view}`,
      "data-part": PART_NAMES[view] ?? view,
      onclick: () => update({ view, trial: null }),
    }),
  );
  const panels = names.map((view) =>
    h("div", {
      role: "tabpanel",
      id: `view-${view}`,
      class: `view ${view}`,
      "aria-labelledby": `tab-${view}`,
    }),
  );
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const move = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    // After a click on a tab, the arrows still step through the run.
    if (!move || !focusedByKeyboard()) return;
    event.preventDefault();
    const shown = tabs.filter((tab) => tab.offsetParent);
    const tab = shown.at((shown.indexOf(tabs[names.indexOf(state.view)]) + move) % shown.length);
    tab?.click();
    tab?.focus();
  }
  fill(
    byId("panel"),
    h("div", { role: "tablist", tLabel: "views", "data-part": "tabs", onkeydown }, tabs),
    panels,
  );

  const mounted = new Set();
  watch(["view"], async () => {
    const { view } = state;
    names.forEach((name, i) => {
      tabs[i].ariaSelected = String(name === view);
      tabs[i].tabIndex = name === view ? 0 : -1;
      panels[i].hidden = name !== view;
    });
    if (mounted.has(view)) return;
    mounted.add(view);
    const [module] = await Promise.all([
      VIEWS[view](),
      ...(view === "round" ? [] : [loadWords("views"), loadRest()]),
    ]);
    module.mount(panels[names.indexOf(view)]);
  });
  mountSpeech();
}
