/** The scores of each class's points. */

import { notationOf } from "playground/methods/index.js";
import { lead } from "playground/model/learners.js";
import { percent } from "playground/model/numbers.js";
import { rowAxis, titled, voteScale } from "playground/panels/model/rows.js";
import { Chart } from "playground/ui/chart.js";
import { fill, h } from "playground/ui/dom.js";
import { classColour, look } from "playground/ui/look.js";
import { classText } from "playground/ui/phrases.js";
import { axis, layout } from "playground/ui/plotly.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Figure } from "playground/model/types.js" */
/** @import { Size } from "playground/panels/model/rows.js" */

/** @typedef {{scores: number[], truth: number[]}} Scored */

/** F or, past two classes, the lead of each point's own class. @type {(run: Run, round: number, points: Run["points"], truth: number[]) => Scored} */
function scored(run, round, points, truth) {
  const [totals, { length }, scale] = [run.totals(round, points), run.classes, voteScale(notationOf(run))];
  return {
    truth,
    scores: truth.map((k, i) => scale * lead(totals, i * length, length, length === 2 ? 1 : k)),
  };
}

/**
 * A histogram for each class, in shares of that class: bars for the training points and a line for the test points.
 * @param {string[]} classes
 * @param {Scored[]} sets
 * @param {string} title
 * @param {Size} size
 * @returns {Figure}
 */
function scoresFigure(classes, sets, title, size) {
  const reach =
    sets.flatMap(({ scores }) => scores).reduce((top, score) => Math.max(top, Math.abs(score)), 0) || 1;
  // An even number, so that 0 lies between two bins.
  const bins = sets[0].scores.length < 150 ? 20 : 30;
  const [train, test] = sets.map(({ scores, truth }) => {
    const counts = classes.map(() => new Array(bins).fill(0));
    scores.forEach((score, i) => {
      const bin = Math.floor(((score / reach + 1) * bins) / 2 + 1e-9);
      if (counts[truth[i]]) counts[truth[i]][Math.min(bin, bins - 1)]++;
    });
    return counts.map((row) => row.map((count) => count && count / row.reduce((a, b) => a + b)));
  });
  const tallest = [...train, ...test].flat().reduce((a, b) => Math.max(a, b));
  const [dx, floor] = [(2 * reach) / bins, 0.45];
  /** The axis of rows runs downwards. @param {number} share */
  const rise = (share) => (-0.85 * share) / tallest;
  const { left, yaxis } = rowAxis(classes, { ...size, width: size.width / 2 });
  return {
    data: classes.flatMap((_, k) => [
      {
        type: "bar",
        x0: dx / 2 - reach,
        dx,
        width: 0.9 * dx,
        y: train[k].map(rise),
        base: k + floor,
        marker: { color: classColour(k), opacity: 0.8, line: { width: 0 } },
      },
      {
        type: "scatter",
        mode: "lines",
        x: [-reach, ...test[k].flatMap((_, bin) => [bin * dx - reach, (bin + 1) * dx - reach]), reach],
        y: [0, ...test[k].flatMap((share) => [share, share]), 0].map((share) => k + floor + rise(share)),
        line: { color: sets[1].scores.length ? look.ink : look.line, width: look.rem / 12 },
      },
    ]),
    layout: layout({
      margin: { l: left, r: 0.7 * look.rem, t: 0, b: 2.7 * look.rem },
      barmode: "overlay",
      xaxis: axis({ range: [-1.02 * reach, 1.02 * reach], nticks: 7, showgrid: false, ...titled(title) }),
      yaxis,
      shapes: [
        {
          type: "line",
          x0: 0,
          x1: 0,
          yref: "paper",
          y0: 0,
          y1: 1,
          line: { color: look.muted, width: 1, dash: "4px,3px" },
        },
      ],
    }),
  };
}

/** @returns {import("playground/panels/model/index.js").Topic} */
export function scores() {
  const chart = new Chart();
  const legend = h("p", { class: "legend" });
  return {
    body: [legend, chart.element],
    show(run, round, say) {
      const isBinary = run.classes.length === 2;
      const { train_error, test_error } = run.rounds[round - 1];
      /** @type {(kind: string, key: string, error: number | null) => HTMLElement | null} */
      const key = (kind, key, error) =>
        error === null
          ? null
          : h("span", { class: `key ${kind}` }, `${t(key)} `, h("b", {}, percent(error)), " ");
      fill(
        legend,
        key("block", "model.train_wrong", train_error),
        key("line", "model.test_wrong", test_error),
      );
      chart.mark(
        `${say(t(`model.${run.combine === "mean" ? "votes" : "scores"}${isBinary ? "" : "_many"}`))} ${legend.textContent}`,
      );
      chart.draw((size) => {
        const sets = [
          scored(run, round, run.points, run.truth),
          scored(run, round, run.testPoints, run.testTruth),
        ];
        const names = run.classes.map((label) => classText(run, label));
        return scoresFigure(names, sets, t(isBinary ? "model.score" : "model.own_lead"), size);
      });
    },
  };
}
