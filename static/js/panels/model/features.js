/** Which features matter. */
import { explanationOf } from "playground/model/explanation.js";
import { percent } from "playground/model/numbers.js";
import { largest, rowAxis, rowsIn } from "playground/panels/model/rows.js";
import { update } from "playground/state/store.js";
import { Chart } from "playground/ui/chart.js";
import { h } from "playground/ui/dom.js";
import { look } from "playground/ui/look.js";
import { namesOf } from "playground/ui/phrases.js";
import { axis, layout } from "playground/ui/plotly.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Figure } from "playground/model/types.js" */
/** @import { Size } from "playground/panels/model/rows.js" */

/**
 * @param {{name: string, share: number, isRest?: boolean}[]} bars
 * @param {Size} size
 * @returns {Figure}
 */
function featuresFigure(bars, size) {
  const names = bars.map(({ name }) => name);
  const shares = bars.map(({ share }) => share);
  const { left, yaxis } = rowAxis(names, size, Math.ceil(rowsIn(size) / 2));
  return {
    data: [
      {
        type: "bar",
        orientation: "h",
        x: shares,
        y: [...bars.keys()],
        width: 0.66,
        text: shares.map(percent),
        textposition: "outside",
        constraintext: "none",
        cliponaxis: false,
        textfont: { color: look.ink },
        marker: { color: bars.map(({ isRest }) => (isRest ? look.line : look.muted)), cornerradius: 2 },
      },
    ],
    layout: layout({
      margin: { l: left, r: 3.2 * look.rem, t: 0, b: 0 },
      xaxis: axis({ visible: false, range: [0, Math.max(...shares)] }),
      yaxis,
    }),
  };
}

/** @returns {import("playground/panels/model/index.js").Topic} */
export function features() {
  const unused = h("p", { class: "hint" });
  /** The features of the bars, from the top. @type {number[]} */
  let drawn = [];
  const chart = new Chart(undefined, (_, up) => {
    const [bottom, top] = chart.figure?.layout.yaxis.range ?? [];
    const feature = drawn[Math.round(bottom + up * (top - bottom))];
    if (feature !== undefined) update({ explain: "curves", feature: feature + 1 });
  });
  return {
    body: [chart.element, unused],
    show(run, round, say) {
      const [shares, names] = [explanationOf(run).importances(round), namesOf(run)];
      const ranked = largest(shares, shares.length).order;
      const [first] = ranked;
      chart.element.hidden = ranked.length === 0;
      const count = ranked.length && shares.length - ranked.length;
      unused.textContent = count ? t("model.unused", { count }) : "";
      if (ranked.length === 0) return void say(t("model.no_features"));
      const name = h("b", {}, names[first]);
      say(pieces(shares.length === 1 ? "model.one_feature" : "model.features", { name }));
      chart.mark(ranked.map((at) => `${names[at]} ${percent(shares[at])}`).join(t("rule.comma")));
      chart.draw((size) => {
        const { order, rest, restSum } = largest(shares, rowsIn(size));
        drawn = explanationOf(run).hasCurves(round) ? order : [];
        const bars = order.map((at) => ({ name: names[at], share: shares[at] }));
        const others = { name: t("model.others", { count: rest }), share: restSum, isRest: true };
        return featuresFigure(rest ? [...bars, others] : bars, size);
      });
    },
  };
}
