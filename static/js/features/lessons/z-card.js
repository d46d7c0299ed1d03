/** The card with Z against α for the round on show, and a slider to try other votes. */
import { bestAlpha, termsOf, zFigure, zOf } from "playground/features/lessons/z-figure.js";
import { notationOf } from "playground/methods/index.js";
import { notation } from "playground/model/numbers.js";
import { state, watch } from "playground/state/store.js";
import { roundInView } from "playground/state/timeline.js";
import { Chart, lineKey } from "playground/ui/chart.js";
import { byId, fill, h } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

let error = 0.5;
let widest = 2;
let write = notation({});

function elements() {
  const title = h("h2", {});
  const legend = h("p", { class: "legend" });
  const lowest = h("p", { class: "lowest" });
  const value = h("b", { "aria-hidden": "true" });
  const slider = h("input", {
    type: "range",
    min: 0,
    step: 0.01,
    tLabel: "z.try",
    oninput: () => tryAlpha(slider.valueAsNumber),
  });
  const chart = new Chart((x) => tryAlpha(Math.min(Math.max(Math.round(100 * x * widest) / 100, 0), widest)));
  const card = h(
    "section",
    { class: "card", id: "figure", "data-part": "figure", hidden: true },
    title,
    legend,
    chart.element,
    lowest,
    h("label", { class: "field" }, h("span", { t: "z.try" }), slider, value),
  );
  return { title, legend, lowest, value, slider, chart, card };
}
/** @type {ReturnType<typeof elements>} */
let ui;

/** @param {number} alpha */
function tryAlpha(alpha) {
  const [right, wrong] = termsOf(error, alpha);
  fill(
    ui.legend,
    lineKey("solid", "Z", write.decimal(right + wrong)),
    lineKey("dash", t("z.right"), write.decimal(right)),
    lineKey("dot", t("z.wrong"), write.decimal(wrong)),
  );
  ui.slider.value = String(alpha);
  ui.value.textContent = write.decimal(alpha);
  ui.slider.ariaValueText = `α ${write.decimal(alpha)}, Z ${write.decimal(right + wrong)}`;
  ui.chart.mark(`${ui.title.textContent}. ${ui.lowest.textContent}`, alpha);
}

function render() {
  const { run } = state;
  const round = roundInView();
  if (ui.card.hidden || !run || !round?.error || round.alpha === null) return;
  error = round.error;
  write = notationOf(run);
  const best = bestAlpha(error);
  ui.lowest.textContent = t("z.lowest", { alpha: write.decimal(best), z: write.decimal(zOf(error, best)) });
  widest = Math.ceil(Math.max(2, 2 * best, round.alpha));
  ui.slider.max = String(widest);
  ui.title.textContent = t("z.title", { error: write.error(round) });
  ui.chart.draw(() => zFigure(error, widest));
  tryAlpha(round.alpha);
}

/** @param {boolean} shown */
export function showZCard(shown) {
  ui.card.hidden = !shown;
  render();
}

export function mountZCard() {
  ui = elements();
  byId("side").prepend(ui.card);
  watch(["run", "round", "fetching", "look", "language"], render);
}
