/** The error curve, and comparing with a pinned run. */
import { canTrain, datasetNamed } from "playground/boot.js";
import { percent, voteScale } from "playground/model/numbers.js";
import { state, update, watch } from "playground/state/store.js";
import { votedRounds } from "playground/state/timeline.js";
import { Chart, readout } from "playground/ui/chart.js";
import { curvesFigure } from "playground/ui/curves.js";
import { button, byId, fill, h } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { Series } from "playground/ui/curves.js" */
/** @import { Run } from "playground/model/run.js" */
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
      // Without the half in alpha, the z's on show are others, and their product is no bound.
      const name = t(key === "z_product" && voteScale() === 2 ? "measure.bound" : `measure.${key}`);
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
  // A comparison has lines enough, and a bound past 100%, or on a log axis, would flatten the rest.
  const bounded =
    !state.pinned && !state.log && state.run?.rounds.every((round) => (round.z_product ?? 2) <= 1);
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
  watch(["run", "pin", "pinned", "look", "convention", "log"], () => {
    const { run, pinned } = state;
    series = errorSeries();
    // In a long run the bound comes in from above, or it would press the errors flat.
    const errors = series.flatMap(({ dash, values }) => (dash === "dot" ? [] : values));
    const worst = errors.reduce((/** @type {number} */ most, error) => Math.max(most, error ?? 0), 0);
    const top = (run?.rounds.length ?? 0) > 20 ? Math.min(1.25 * worst, 1) : 0;
    chart.draw(() => curvesFigure(series, { percent: true, top, log: state.log }));
    toggle.dataset.t = state.pin ? "compare.unpin" : "compare.pin";
    toggle.textContent = t(toggle.dataset.t);
    fill(
      title,
      run && pinned ? t("compare.title", { differences: differences(pinned, run) }) : t("curve.title"),
    );
    chart.element.style.visibility = series.length ? "" : "hidden";
  });
  watch(["run", "pinned", "look", "convention", "round", "step"], () => {
    fill(legend, series.length ? readout(series, votedRounds()) : state.run && t("curve.empty"));
    chart.mark(`${t("curve.title")}: ${legend.textContent}`, votedRounds());
  });
}
