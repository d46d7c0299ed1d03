/** "Why this stump" on a table of many features: each feature's best stump, and the weights in a feature's categories. */
import { notationOf } from "playground/methods/index.js";
import { scaleOf } from "playground/model/scales.js";
import { chartMargin } from "playground/ui/curves.js";
import { fill, h } from "playground/ui/dom.js";
import { classColour, look } from "playground/ui/look.js";
import { showOverflow } from "playground/ui/overflow.js";
import { namesOf } from "playground/ui/phrases.js";
import { axis, layout, plain } from "playground/ui/plotly.js";
import { ticksOf } from "playground/ui/ticks.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Figure, Round } from "playground/model/types.js" */
/** @import { Candidate } from "playground/state/choosing.js" */

/**
 * A list of the features, the lowest error first.
 * @param {(best: Candidate) => void} onChoose
 */
export function ranking(onChoose) {
  const element = h("div", { class: "ranking scrolls", role: "group", tLabel: "why.features" });
  showOverflow(element);
  /** @type {{feature: number, button: HTMLElement}[]} */
  let rows = [];
  let listed = /** @type {unknown[]} */ ([]);

  /** @type {(run: Run, round: Round, bests: Candidate[]) => void} */
  function list(run, { learner }, bests) {
    const [names, { decimal }] = [namesOf(run), notationOf(run)];
    const chance = 1 - 1 / run.classes.length;
    const chosen = "feature" in learner ? learner.feature : null;
    const rank = (/** @type {Candidate} */ { error }) => Number(error.toFixed(12));
    rows = bests
      .toSorted((a, b) => rank(a) - rank(b))
      .map((best) => {
        const feature = best.feature ?? 0;
        const button = h(
          "button",
          { type: "button", class: "quiet row", onclick: () => onChoose(best) },
          h("span", {}, names[feature], feature === chosen && " ★"),
          h("i", { style: `--share: ${Math.min(best.error / chance, 1)}` }),
          h("span", {}, `ε ${decimal(best.error)}`),
        );
        return { feature, button };
      });
    fill(
      element,
      rows.map(({ button }) => button),
    );
  }

  /** @type {(run: Run, round: Round, bests: Candidate[], feature: number) => void} */
  function show(run, round, bests, feature) {
    // The list is kept while it says the same, and with it the focus and the scrolling.
    const now = [round, t("why.features")];
    if (now.some((part, i) => part !== listed[i])) list(run, round, bests);
    listed = now;
    for (const row of rows) row.button.ariaPressed = String(row.feature === feature);
  }
  return { element, show };
}

/**
 * Each category's weight, class by class.
 * @param {Run} run
 * @param {number} feature
 * @param {ArrayLike<number>} weights
 * @returns {Figure}
 */
export function categoriesFigure(run, feature, weights) {
  const scale = scaleOf(run, feature);
  const totals = run.classes.map(() => scale.lanes.map(() => 0));
  run.truth.forEach((k, row) => {
    if (k >= 0) totals[k][scale.at(run.points[row][feature])] += weights[row];
  });
  const title = {
    text: plain(namesOf(run)[feature]),
    standoff: 0,
    font: { color: look.ink, size: 0.9 * look.rem },
  };
  return {
    data: totals.map((y, k) => ({ type: "bar", y, marker: { color: classColour(k), line: { width: 0 } } })),
    layout: layout({
      margin: { ...chartMargin(), b: 2.7 * look.rem },
      bargap: 0.35,
      xaxis: axis({ ...ticksOf(run, scale, 22 * look.rem), showgrid: false, title }),
      yaxis: axis({ rangemode: "tozero", nticks: 4 }),
    }),
  };
}
