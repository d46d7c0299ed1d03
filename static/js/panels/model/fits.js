/** Each point's prediction against its target. */
import { decimal } from "playground/model/numbers.js";
import { extentOf, targetsOf, valuesAfter } from "playground/model/values.js";
import { titled } from "playground/panels/model/rows.js";
import { Chart } from "playground/ui/chart.js";
import { fill, h } from "playground/ui/dom.js";
import { classColour, look } from "playground/ui/look.js";
import { axis, layout } from "playground/ui/plotly.js";
import { t } from "playground/ui/words.js";

/** @import { Figure } from "playground/model/types.js" */

/**
 * @param {{x: number[], y: number[]}[]} sets The training points, then the test points.
 * @returns {Figure}
 */
function fitsFigure(sets) {
  const ends = extentOf(...sets.map(({ x }) => x));
  const size = Math.min(Math.max(5 / Math.sqrt(sets[0].x.length), 0.2), 0.6) * look.rem;
  return {
    data: [
      {
        type: "scatter",
        mode: "lines",
        x: ends,
        y: ends,
        line: { color: look.muted, width: 1, dash: "4px,3px" },
      },
      ...sets.map((set, isTest) => ({
        type: "scatter",
        mode: "markers",
        ...set,
        marker: {
          size,
          opacity: 0.75,
          color: isTest ? look.muted : classColour(0),
          symbol: isTest ? "circle-open" : "circle",
        },
      })),
    ],
    layout: layout({
      margin: { l: 4 * look.rem, r: 0.7 * look.rem, t: 0.3 * look.rem, b: 2.7 * look.rem },
      xaxis: axis({ nticks: 7, ...titled(t("table.target")) }),
      yaxis: axis({ nticks: 6, ...titled(t("model.says")) }),
    }),
  };
}

/** @returns {import("playground/panels/model/index.js").Topic} */
export function fits() {
  const chart = new Chart();
  const legend = h("p", { class: "legend" });
  return {
    body: [legend, chart.element],
    show(run, round, say) {
      const { train_loss, test_loss } = run.rounds[round - 1];
      /** @type {(key: string, loss: number | null) => HTMLElement | false} */
      const key = (key, loss) => loss !== null && h("span", {}, `${t(key)} `, h("b", {}, decimal(loss)), " ");
      fill(legend, key("rounds.train_loss", train_loss), key("rounds.test_loss", test_loss));
      chart.mark(`${say(t("model.fits"))} ${legend.textContent}`);
      const sets = [run.points, run.testPoints];
      chart.draw(() =>
        fitsFigure(sets.map((points) => ({ x: targetsOf(run, points), y: valuesAfter(run, round, points) }))),
      );
    },
  };
}
