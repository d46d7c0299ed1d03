/** "Theory": the loss and its bounds, its slopes, margins, votes and the confusion matrix, on the run's timeline. */

import { chartsOf } from "playground/methods/curves.js";
import { notationOf } from "playground/methods/index.js";
import { seriesOf } from "playground/panels/curve.js";
import { marginsFigure } from "playground/panels/margins-figure.js";
import { slopesView } from "playground/panels/slopes.js";
import { state, watch } from "playground/state/store.js";
import { votedRounds } from "playground/state/timeline.js";
import { Chart, readout } from "playground/ui/chart.js";
import { curvesFigure } from "playground/ui/curves.js";
import { fill, h } from "playground/ui/dom.js";
import { segments, setting, tick } from "playground/ui/fields.js";
import { showOverflow } from "playground/ui/overflow.js";
import { chip, learnerWord, stopNotice } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Series } from "playground/ui/curves.js" */

/** The chart of the topic on show, the loss or the votes. @param {Run} run */
function curvesOf(run) {
  const write = notationOf(run);
  const { caption, measures } = chartsOf(run)[state.theory === "loss" ? "loss" : "votes"](run, write);
  /** Another loss is another number, though it has the same name. @param {Run} other */
  const isAlike = (other) =>
    other.hasTargets === run.hasTargets &&
    (state.theory !== "loss" || other.options.loss === run.options.loss);
  /** @type {(each: Run, colour?: string) => Series[]} */
  const coloured = (each, colour) =>
    seriesOf(each, each === run ? measures : measures.filter(({ bound }) => !bound), write.decimal).map(
      (series) => ({ ...series, colour }),
    );
  return {
    caption,
    series: coloured(run, state.compared.find(({ pin }) => !pin)?.colour),
    pinned: state.compared.flatMap((each) =>
      each.pin && each.run && isAlike(each.run) ? coloured(each.run, each.colour) : [],
    ),
  };
}

/**
 * @param {Run} run
 * @param {string} key
 * @param {Run["points"]} points
 * @param {number[]} truth
 */
function confusion(run, key, points, truth) {
  const counts = run.classes.map(() => run.classes.map(() => 0));
  run.predictions(votedRounds(), points).forEach((said, i) => {
    if (counts[truth[i]]) counts[truth[i]][said]++;
  });
  /** @type {(k: number, scope: string) => HTMLElement} */
  const heading = (k, scope) => h("th", { scope }, chip(run, run.classes[k]));
  const head = counts.map((_, k) => heading(k, "col"));
  const rows = counts.map((row, k) => {
    const cells = row.map((count, said) =>
      h("td", { class: said === k ? "right" : count ? "wrong" : "" }, count),
    );
    return h("tr", {}, heading(k, "row"), cells);
  });
  return h("table", { class: "confusion" }, h("caption", {}, t(key)), h("tr", {}, h("td"), head), rows);
}

/** @param {HTMLElement} host */
export function mount(host) {
  const timeline = Chart.timeline();
  const histogram = new Chart();
  const said = h("p", {});
  const legend = h("p", { class: "legend" });
  const tables = h("div", {
    class: "matrices scrolls",
    tabindex: 0,
    role: "group",
    tLabel: "setting.theory.confusion",
  });
  showOverflow(tables);
  const log = tick({ ...setting("log", () => state.theory === "loss"), keys: ["log", "theory"] });
  const slopes = slopesView();
  const topics = segments(setting("theory"));
  const body = h(
    "div",
    { class: "stack" },
    h("div", { class: "heading" }, topics, log),
    said,
    legend,
    timeline.element,
    slopes.element,
    histogram.element,
    tables,
  );
  const instead = h("div", {});
  fill(host, body, instead);

  const overRounds = () => state.theory === "loss" || state.theory === "votes";
  /** @type {(keyof typeof state)[]} */
  const keys = ["run", "compared", "look", "language", "view", "theory", "convention", "log"];

  watch(keys, () => {
    const { run } = state;
    if (!run?.rounds.length || state.view !== "theory" || !overRounds()) return;
    const { series, pinned } = curvesOf(run);
    const log = state.log && state.theory === "loss";
    timeline.draw(() => curvesFigure([...pinned, ...series], { log }));
  });
  watch([...keys, "round", "step", "point"], () => {
    const { run, theory } = state;
    const round = votedRounds();
    if (!run || state.view !== "theory") return;
    body.hidden = run.rounds.length === 0;
    fill(instead, body.hidden && stopNotice(run));
    if (body.hidden) return;
    timeline.element.hidden = legend.hidden = !overRounds();
    histogram.element.hidden = theory !== "margins" || round === 0;
    tables.hidden = theory !== "confusion" || round === 0;
    said.hidden = theory === "slopes";
    slopes.element.hidden = !said.hidden;
    if (said.hidden) {
      slopes.show(run);
    } else if (overRounds()) {
      const { caption, series } = curvesOf(run);
      timeline.element.hidden = legend.hidden = series.length === 0;
      said.textContent = t(caption, { learner: learnerWord(run) });
      fill(legend, readout(series, round));
      timeline.mark(legend.textContent, round);
    } else if (run.hasTargets) {
      histogram.element.hidden = tables.hidden = true;
      said.textContent = t("theory.needs_classes");
    } else if (round === 0) {
      said.textContent = t("theory.not_yet");
    } else if (theory === "margins") {
      const { decimal } = notationOf(run);
      const margins = run.margins(round);
      const sorted = Float64Array.from(margins).sort();
      const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
      said.textContent = t("theory.margins", { round, least: decimal(sorted[0]), median: decimal(median) });
      histogram.draw(() => marginsFigure(run, margins, [t("theory.margin_axis"), t("theory.count_axis")]));
      histogram.mark(said.textContent);
    } else {
      said.textContent = t("theory.confusion", { round });
      fill(
        tables,
        confusion(run, "theory.training", run.points, run.truth),
        run.testPoints.length > 0 && confusion(run, "theory.test", run.testPoints, run.testTruth),
      );
    }
  });
}
