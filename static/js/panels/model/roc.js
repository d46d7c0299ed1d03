/** The ROC curve and its area. */
import { notationOf } from "playground/methods/index.js";
import { explanationOf } from "playground/model/explanation.js";
import { titled } from "playground/panels/model/rows.js";
import { Chart, lineKey } from "playground/ui/chart.js";
import { fill, h } from "playground/ui/dom.js";
import { classColour, look } from "playground/ui/look.js";
import { chip } from "playground/ui/phrases.js";
import { axis, layout } from "playground/ui/plotly.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Roc } from "playground/model/explanation.js" */
/** @import { Figure } from "playground/model/types.js" */

/**
 * @param {Roc[]} train
 * @param {Roc[]} test
 * @param {string[]} titles Across, then up.
 * @returns {Figure}
 */
function rocFigure(train, test, [across, up]) {
  /** @type {(curve: Roc, dash: string, filled: boolean) => object} */
  const trace = ({ k, falseRates, trueRates }, dash, filled) => ({
    type: "scatter",
    mode: "lines",
    x: falseRates,
    y: trueRates,
    line: { color: train.length > 1 ? classColour(k) : look.ink, width: look.rem / 8, dash },
    ...(filled && { fill: "tozeroy", fillcolor: `${look.muted}22` }),
  });
  const rates = { range: [-0.015, 1.015], dtick: 0.25, tickformat: ".0%", constrain: "domain" };
  const isAlone = train.length === 1;
  return {
    data: [
      {
        type: "scatter",
        mode: "lines",
        x: [0, 1],
        y: [0, 1],
        line: { color: look.muted, width: 1, dash: "1.5px,3px" },
      },
      ...train.map((curve) => trace(curve, "solid", isAlone)),
      ...test.map((curve) => trace(curve, "5px,3px", false)),
    ],
    layout: layout({
      margin: { l: 4.2 * look.rem, r: 1.2 * look.rem, t: 0.4 * look.rem, b: 2.7 * look.rem },
      xaxis: axis({ ...rates, ...titled(across) }),
      yaxis: axis({ ...rates, ...titled(up) }),
    }),
  };
}

/** @returns {import("playground/panels/model/index.js").Topic} */
export function roc() {
  const chart = new Chart();
  const areas = h("div", { class: "areas" });
  return {
    body: [areas, chart.element],
    show(run, round, say) {
      const explanation = explanationOf(run);
      const [train, test] = [explanation.roc(round, "train"), explanation.roc(round, "test")];
      const { decimal } = notationOf(run);
      const isBinary = run.classes.length === 2;
      const [negative, positive] = run.classes.map((label) => chip(run, label));
      say(isBinary ? pieces("model.roc", { positive, negative }) : t("model.roc_many"));
      const lines = train.map(({ k, area }) => {
        const tested = test.find((curve) => curve.k === k);
        return h(
          "p",
          { class: "legend" },
          isBinary ? h("span", {}, `${t("model.area")} `) : chip(run, run.classes[k]),
          lineKey("solid", t("measure.train_error"), decimal(area)),
          tested && lineKey("dash", t("measure.test_error"), decimal(tested.area)),
        );
      });
      fill(areas, lines);
      chart.mark(areas.textContent);
      chart.draw(() => rocFigure(train, test, [t("model.false_rate"), t("model.true_rate")]));
    },
  };
}
