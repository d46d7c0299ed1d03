/** The error curve, and comparing with a pinned run. */
import { boot, canTrain, datasetNamed } from "playground/boot.js";
import { button, byId, fill, h } from "playground/dom.js";
import { curvesFigure } from "playground/figures/curves.js";
import { percent } from "playground/numbers.js";
import { state, update, watch } from "playground/state/store.js";
import { Chart, readout } from "playground/views/chart.js";
import { t } from "playground/words.js";

/** @import { Series } from "playground/figures/curves.js" */
/** @import { Run } from "playground/state/run.js" */
/** @import { Request } from "playground/types.js" */
/** @typedef {"train_error" | "test_error" | "z_product" | "exp_loss" | "edge_bound" | "error" | "alpha"} Measure */

/**
 * The measures that a run has, as curves, each followed by the pinned run's.
 * @param {[Measure, Series["dash"], Series["format"]][]} measures
 * @param {Measure[]} compared
 * @returns {Series[]}
 */
export function seriesOf(measures, compared) {
  return measures.flatMap(([key, dash, format]) =>
    [state.run, compared.includes(key) ? state.pinned : null].flatMap((run, pinned) => {
      if (run?.rounds[0]?.[key] == null) return [];
      const name = t(`measure.${key}`);
      const alone = state.run?.rounds[0]?.[key] == null;
      const values = run.rounds.map((round) => round[key]);
      return [
        {
          name: pinned ? `${alone ? `${name} ` : ""}${t("pinned")}` : name,
          values,
          dash,
          format,
          faint: pinned === 1,
        },
      ];
    }),
  );
}

function errorSeries() {
  /** @type {Parameters<typeof seriesOf>[0]} */
  const measures = [
    ["train_error", "solid", percent],
    ["test_error", "dash", percent],
  ];
  // A comparison has lines enough, and a bound past 100% would flatten the rest.
  const bounded = !state.pinned && state.run?.rounds.every((round) => (round.z_product ?? 2) <= 1);
  return seriesOf(bounded ? [...measures, ["z_product", "dot", percent]] : measures, [
    "train_error",
    "test_error",
  ]);
}

/**
 * What sets the pinned run apart from the present one.
 * @param {Run} pinned
 * @param {Run} run
 */
function differences(pinned, run) {
  /** @type {(request: Request) => Record<string, any>} */
  const settings = (request) => ({
    ...boot.defaults,
    ...datasetNamed(request.dataset)?.parameters,
    ...request,
  });
  const [was, now] = [settings(pinned.request), settings(run.request)];
  const keys = Object.keys({ ...was, ...now }).filter(
    (key) => JSON.stringify(was[key]) !== JSON.stringify(now[key]),
  );
  if (keys.some((key) => /dataset|points|labels/.test(key)))
    return t(was.dataset ? `dataset.${was.dataset}` : "compare.other_points");
  const named = keys.filter((key) => !/bounds|feature_names/.test(key));
  /** @param {unknown} value */
  const shown = (value) =>
    !value && value !== 0 ? t("off") : typeof value === "object" || value === true ? t("on") : value;
  return named.map((key) => `${t(`option.${key}`)} ${shown(was[key])}`).join(" · ") || t("compare.same");
}

export function mountCurve() {
  const chart = Chart.timeline();
  const legend = h("p", { class: "legend" });
  const title = h("h2", {});
  const toggle = button(
    "compare.pin",
    () => update({ pin: state.pin ? null : (state.run?.request ?? null) }),
    { class: "small" },
  );
  fill(byId("curve"), h("div", { class: "heading" }, title, canTrain && toggle), legend, chart.element);

  /** @type {Series[]} */
  let series = [];
  watch(["run", "pin", "pinned", "look"], () => {
    const { run, pinned } = state;
    series = errorSeries();
    // In a long run the bound comes in from above, or it would press the errors flat.
    const errors = series.flatMap(({ dash, values }) => (dash === "dot" ? [] : values));
    const worst = errors.reduce((/** @type {number} */ most, error) => Math.max(most, error ?? 0), 0);
    const top = (run?.rounds.length ?? 0) > 20 ? Math.min(1.25 * worst, 1) : 0;
    chart.draw(() => curvesFigure(series, { percent: true, top }));
    toggle.dataset.t = state.pin ? "compare.unpin" : "compare.pin";
    toggle.textContent = t(toggle.dataset.t);
    fill(
      title,
      run && pinned ? t("compare.title", { differences: differences(pinned, run) }) : t("curve.title"),
    );
    chart.element.style.visibility = series.length ? "" : "hidden";
  });
  watch(["run", "pinned", "look", "round"], () => {
    fill(legend, series.length ? readout(series, state.round) : state.run && t("curve.empty"));
    chart.mark(`${t("curve.title")}: ${legend.textContent}`, state.round);
  });
}
