/** The curve's card while runs are compared: one chart for all, and the buttons that start and end a comparison. */
import {
  allHaveTests,
  chartTitle,
  comparedFigure,
  comparedSeries,
} from "playground/features/compare/measures.js";
import { compareOnData, pinRun, unpin, whyNotPin } from "playground/features/compare/pins.js";
import { familyFor } from "playground/methods/family.js";
import { canTrain } from "playground/state/boot.js";
import { state, watch } from "playground/state/store.js";
import { votedRounds } from "playground/state/timeline.js";
import { Chart, readout } from "playground/ui/chart.js";
import { button, byId, CLOSE_ICON, disable, fill, h, iconButton, relabel } from "playground/ui/dom.js";
import { segments, setting } from "playground/ui/fields.js";
import { look } from "playground/ui/look.js";
import { t } from "playground/ui/words.js";

/** On a textbook's few points, one tree is as good as any ensemble. */
const FEWEST_FOR_FAMILY = 11;

function buttons() {
  const pin = button("compare.pin", pinRun, { class: "small" });
  const compareFamily = () => compareOnData(familyFor(state.request));
  const family = button("compare.family", compareFamily, { class: "small" });
  const stop = iconButton("compare.stop", CLOSE_ICON, () => unpin(), { class: "quiet square small" });
  watch(["run", "pin", "request", "language"], () => {
    const reason = whyNotPin();
    relabel(pin, state.pin ? "compare.more" : "compare.pin");
    disable(pin, Boolean(reason) && t(reason));
    pin.hidden = reason === "compare.full";
    family.title = t("compare.family.title");
    family.hidden = Boolean(state.pin) || (state.run?.points.length ?? 0) < FEWEST_FOR_FAMILY;
    stop.hidden = !state.pin;
  });
  return h("div", { class: "pinning" }, family, pin, stop);
}

export function mountCard() {
  const card = byId("curve");
  const chart = Chart.timeline();
  const [title, legend] = [h("h2", {}), h("p", { class: "legend" })];
  const measured = segments({ ...setting("pin_curves", allHaveTests), keys: ["pin_curves", "compared"] });
  const heading = h("div", { class: "heading" }, title, measured);
  const plainHeading = card.querySelector(".heading");
  const actions = canTrain() ? buttons() : "";
  const body = h("div", { class: "stack comparison" }, heading, legend, chart.element);

  let series = comparedSeries();
  watch(["compared", "pin_curves", "log"], () => {
    const isOn = state.compared.length > 0;
    if (isOn !== body.isConnected) isOn ? card.append(body) : body.remove();
    const home = isOn ? heading : plainHeading;
    if (actions && actions.parentNode !== home) {
      const hadFocus = actions.contains(document.activeElement);
      home?.append(actions);
      if (hadFocus) actions.querySelectorAll("button")[1].focus({ preventScroll: true });
    }
    series = comparedSeries();
    title.textContent = allHaveTests()
      ? t(state.run?.hasTargets ? "compare.squared" : "compare.errors")
      : chartTitle();
    chart.draw(({ height }) => {
      const figure = comparedFigure(series);
      if (height < 7 * look.rem) figure.layout.yaxis.nticks = 3;
      return figure;
    });
  });
  watch(["compared", "pin_curves", "round", "step"], () => {
    fill(legend, readout(series, votedRounds()));
    chart.mark(`${chartTitle()}: ${legend.textContent}`, votedRounds());
  });
}
