/** The error curve, and comparing with a pinned run. */
import { methodOf, notationOf } from "playground/methods/index.js";
import { percent } from "playground/model/numbers.js";
import { canTrain, datasetNamed } from "playground/state/boot.js";
import { setPin } from "playground/state/edits.js";
import { state, watch } from "playground/state/store.js";
import { seek, votedRounds } from "playground/state/timeline.js";
import { Chart, readout } from "playground/ui/chart.js";
import { curvesFigure } from "playground/ui/curves.js";
import { button, byId, fill, h, relabel } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { Series } from "playground/ui/curves.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Measure } from "playground/methods/types.js" */

/** The first round with the least value. @param {(number | null)[]} values */
const leastOf = (values) => values.indexOf(Math.min(...values.map(Number))) + 1;

/** A button that goes to the round of least test error. @param {Series} series */
function leastKey({ least: round, values, format }) {
  if (!round) return null;
  const title = t("curve.least_test", { round, error: format(values[round - 1] ?? 0) });
  const onclick = () => seek(round);
  return h("button", { type: "button", class: "quiet least", title, onclick }, t("curve.least", { round }));
}

/**
 * The measures that the run has, as curves, each followed by the pinned run's.
 * @param {Measure[]} measures
 * @param {Series["format"]} format
 * @returns {Series[]}
 */
export function seriesOf(measures, format) {
  return measures.flatMap(({ key, dash, name = `measure.${key}`, scale = 1, bound }) => {
    const runs = [state.run, bound ? null : state.pinned];
    const [own, pinned] = runs.map((run) =>
      run?.rounds[0]?.[key] == null ? null : run.rounds.map((round) => round[key] && scale * round[key]),
    );
    const pinnedName = own ? t("pinned") : `${t(`measure.${key}`)} ${t("pinned")}`;
    return [
      ...(own
        ? [{ name: t(name), values: own, dash, format, least: key === "test_error" ? leastOf(own) : 0 }]
        : []),
      ...(pinned ? [{ name: pinnedName, values: pinned, dash, format, faint: true }] : []),
    ];
  });
}

/** @param {Run} run */
function errorCurves(run) {
  const { caption, measures } = methodOf(run).curves.errors(run, notationOf(run));
  // A comparison has lines enough, and a bound past 100%, or on a log axis, would flatten the rest.
  const fits = (/** @type {Measure} */ { key, bound }) =>
    !bound || (!state.pinned && !state.log && run.rounds.every((round) => (round[key] ?? 2) <= 1));
  return { caption, series: seriesOf(measures.filter(fits), percent) };
}

/**
 * What sets the pinned run apart from the present one.
 * @param {Run} pinned
 * @param {Run} run
 */
function differences(pinned, run) {
  /** @type {(run: Run) => Record<string, any>} */
  const settings = ({ request, options }) => ({
    ...datasetNamed(request.dataset)?.parameters,
    ...request,
    ...options,
  });
  const [was, now] = [settings(pinned), settings(run)];
  const keys = Object.keys({ ...was, ...now }).filter(
    (key) => JSON.stringify(was[key]) !== JSON.stringify(now[key]),
  );
  if (keys.some((key) => /dataset|points|labels/.test(key)))
    return t(was.dataset ? `dataset.${was.dataset}` : "compare.other_points");
  /** @param {string} key */
  function shown(key) {
    const value = was[key];
    if (typeof value === "string") return t(`option.${key}.${value}`);
    return `${t(`option.${key}`)} ${typeof value === "number" ? value : t(value ? "on" : "off")}`;
  }
  // A criterion that changed along with the algorithm or the depth is no news.
  const implied = pinned.request.criterion === run.request.criterion || was.algorithm !== now.algorithm;
  const named = keys.filter((key) => !/bounds|feature_names/.test(key) && !(implied && key === "criterion"));
  return named.map(shown).join(" · ") || t("compare.same");
}

export function mountCurve() {
  const chart = Chart.timeline();
  const [values, least] = [h("span", { class: "values" }), h("span", {})];
  const legend = h("p", { class: "legend" }, values, least);
  const title = h("h2", {});
  const toggle = button("compare.pin", () => setPin(state.pin ? null : (state.run?.request ?? null)), {
    class: "small",
  });
  fill(byId("curve"), h("div", { class: "heading" }, title, canTrain() && toggle), legend, chart.element);

  /** @type {Series[]} */
  let series = [];
  let caption = "curve.title";
  watch(["run", "pin", "pinned", "look", "language", "convention", "log"], () => {
    const { run, pinned } = state;
    ({ caption, series } = run ? errorCurves(run) : { caption, series: [] });
    // In a long run the axis fits the errors and cuts the bound off, which would otherwise flatten them.
    const errors = series.flatMap(({ dash, values }) => (dash === "dot" ? [] : values));
    const worst = errors.reduce((/** @type {number} */ most, error) => Math.max(most, error ?? 0), 0);
    const top = (run?.rounds.length ?? 0) > 20 ? Math.min(1.25 * worst, 1) : 0;
    chart.draw(() => curvesFigure(series, { percent: true, top, log: state.log }));
    fill(least, series.map(leastKey));
    relabel(toggle, state.pin ? "compare.unpin" : "compare.pin");
    fill(title, run && pinned ? t("compare.title", { differences: differences(pinned, run) }) : t(caption));
    chart.element.style.visibility = series.length ? "" : "hidden";
  });
  watch(["run", "pinned", "look", "language", "convention", "round", "step"], () => {
    fill(values, series.length ? readout(series, votedRounds()) : state.run && t("curve.empty"));
    chart.mark(`${t(caption)}: ${legend.textContent}`, votedRounds());
  });
}
