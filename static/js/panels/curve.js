/** The error curve. */
import { chartsOf } from "playground/methods/curves.js";
import { notationOf } from "playground/methods/index.js";
import { decimal, percent } from "playground/model/numbers.js";
import { state, watch } from "playground/state/store.js";
import { seek, votedRounds } from "playground/state/timeline.js";
import { Chart, readout } from "playground/ui/chart.js";
import { curvesFigure } from "playground/ui/curves.js";
import { byId, fill, h } from "playground/ui/dom.js";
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
 * The measures that a run has, as curves.
 * @param {Run} run
 * @param {Measure[]} measures
 * @param {Series["format"]} format
 * @returns {Series[]}
 */
export function seriesOf({ rounds }, measures, format) {
  return measures.flatMap(({ key, dash, name = `measure.${key}`, scale = 1 }) => {
    if (rounds[0]?.[key] == null) return [];
    const values = rounds.map((round) => round[key] && scale * round[key]);
    return { name: t(name), values, dash, format, least: key.startsWith("test_") ? leastOf(values) : 0 };
  });
}

/** @param {Run} run */
function errorCurves(run) {
  const { caption, measures } = chartsOf(run).errors(run, notationOf(run));
  // A bound past 100%, or on a log axis, would flatten the rest.
  const fits = (/** @type {Measure} */ { key, bound }) =>
    !bound || (!state.log && run.rounds.every((round) => (round[key] ?? 2) <= 1));
  return { caption, series: seriesOf(run, measures.filter(fits), run.hasTargets ? decimal : percent) };
}

export function mountCurve() {
  const chart = Chart.timeline();
  const [values, least] = [h("span", { class: "values" }), h("span", {})];
  const legend = h("p", { class: "legend" }, values, least);
  const title = h("h2", {});
  fill(byId("curve"), h("div", { class: "heading" }, title), legend, chart.element);

  /** @type {Series[]} */
  let series = [];
  let caption = "curve.title";
  watch(["run", "look", "language", "convention", "log"], () => {
    const { run } = state;
    ({ caption, series } = run ? errorCurves(run) : { caption, series: [] });
    // In a long run the axis fits the errors and cuts the bound off, which would otherwise flatten them.
    const errors = series.flatMap(({ dash, values }) => (dash === "dot" ? [] : values));
    const worst = errors.reduce((/** @type {number} */ most, error) => Math.max(most, error ?? 0), 0);
    const top = (run?.rounds.length ?? 0) > 20 ? Math.min(1.25 * worst, run?.hasTargets ? Infinity : 1) : 0;
    chart.draw(() => curvesFigure(series, { percent: !run?.hasTargets, top, log: state.log }));
    fill(least, series.map(leastKey));
    fill(title, t(caption));
    chart.element.style.visibility = series.length ? "" : "hidden";
  });
  watch(["run", "look", "language", "convention", "round", "step"], () => {
    fill(values, series.length ? readout(series, votedRounds()) : state.run && t("curve.empty"));
    chart.mark(`${t(caption)}: ${legend.textContent}`, votedRounds());
  });
}
