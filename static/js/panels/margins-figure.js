/** The distribution of margins. */
import { chartMargin } from "playground/ui/curves.js";
import { classColour, look } from "playground/ui/look.js";
import { axis, layout } from "playground/ui/plotly.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Figure } from "playground/model/types.js" */

const BINS = 40;

/**
 * A histogram stacked by class. Bins are closed above, so a margin of 0 stands with the mistakes.
 * @param {Run} run
 * @param {number[]} margins
 * @param {string[]} titles Across, then up.
 * @returns {Figure}
 */
export function marginsFigure(run, margins, [across, up]) {
  const counts = run.classes.map(() => new Array(BINS).fill(0));
  margins.forEach((margin, i) => {
    const bin = Math.ceil(((margin + 1) * BINS) / 2 - 1e-9) - 1;
    if (counts[run.truth[i]]) counts[run.truth[i]][Math.min(Math.max(bin, 0), BINS - 1)]++;
  });
  return {
    data: counts.map((y, k) => ({
      type: "bar",
      x0: 1 / BINS - 1,
      dx: 2 / BINS,
      y,
      marker: { color: classColour(k), line: { width: 0 } },
    })),
    layout: layout({
      margin: { ...chartMargin(), l: 3.6 * look.rem, b: 2.7 * look.rem },
      barmode: "stack",
      bargap: 0.12,
      xaxis: axis({
        title: { text: across, standoff: 0 },
        range: [-1.02, 1.02],
        dtick: 0.5,
        showgrid: false,
        zeroline: true,
        zerolinecolor: look.ink,
      }),
      yaxis: axis({
        title: { text: up, standoff: 2 },
        nticks: 5,
        dtick: margins.length <= 10 ? 1 : undefined,
      }),
    }),
  };
}
