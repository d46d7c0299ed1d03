/** The Theory tab's bridge from AdaBoost to gradient boosting: each point's weight or residual as the slope of a loss. */
import { descentOf } from "playground/methods/descents.js";
import { notationOf } from "playground/methods/index.js";
import { slopesOf, weightsOf } from "playground/model/slopes.js";
import { slopesFigure } from "playground/panels/slopes-figure.js";
import { declaredFor } from "playground/state/boot.js";
import { state, update } from "playground/state/store.js";
import { votedRounds } from "playground/state/timeline.js";
import { Chart, lineKey } from "playground/ui/chart.js";
import { fill, h } from "playground/ui/dom.js";
import { look } from "playground/ui/look.js";
import { learnerWord } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Descent } from "playground/methods/descents.js" */
/** @import { Run } from "playground/model/run.js" */

/** Sizes this close are a tie, which the first point wins. */
const TIE = 1 - 1e-9;

/**
 * What the view draws and says after so many rounds.
 * @param {Run} run
 * @param {Descent} descent
 * @param {Pick<typeof state, "point" | "step">} view Without a selected point, the one that counts most is explained.
 * @param {number} round
 */
export function slopesAt(run, { loss, role }, { point, step }, round) {
  const { decimal, doubled } = notationOf(run);
  const found = slopesOf(run, round, loss, doubled ? 2 : 1);
  const weights = weightsOf(run, found, role);
  const steepness = found.slopes.map(Math.abs);
  const sizes = role === "weight" ? weights : run.hasTargets ? found.xs.map(Math.abs) : steepness;
  const largest = sizes.reduce((a, b) => Math.max(a, b));
  const chosen =
    point && point <= sizes.length ? point - 1 : sizes.findIndex((size) => size >= TIE * largest);

  const given = run.request.sample_weights && run.result.initial_weights;
  const variant = run.hasTargets
    ? `_${loss}`
    : role !== "weight"
      ? ""
      : given
        ? "_given"
        : step === "vote"
          ? "_coming"
          : "";
  const numbers = {
    point: chosen + 1,
    learner: learnerWord(run),
    x: decimal(found.xs[chosen]),
    slope: decimal((run.hasTargets ? found.slopes : steepness)[chosen]),
    given: decimal(run.result.initial_weights[chosen]),
    total: decimal(steepness.reduce((sum, slope, i) => sum + slope * (given?.[i] ?? 1), 0)),
    weight: decimal(weights[chosen]),
    residual: decimal(found.signs[chosen] * steepness[chosen]),
  };
  return {
    ...found,
    weights,
    chosen,
    classes: run.truth,
    onResiduals: run.hasTargets,
    label: t("slopes.label", numbers),
    titles: [t(run.hasTargets ? "slopes.residual_axis" : "slopes.margin_axis"), t("slopes.loss_axis")],
    sentence: t(`slopes.${role}${variant}`, numbers),
    remark: t(run.options.rounding ? "slopes.rounded" : `slopes.${role}.bridge`),
  };
}

/** Why the view does not apply to a run, if it does not. @param {Run} run */
function whyNot(run) {
  if (!descentOf(run))
    return t(declaredFor(run.request).family === "bootstraps" ? "slopes.no_loss" : "slopes.no_descent", {
      method: t(`option.algorithm.${run.options.algorithm}`),
    });
  return run.classes.length > 2 ? t("slopes.no_margin", { count: run.classes.length }) : "";
}

export function slopesView() {
  /** @type {number[][]} */
  let places = [];
  /** A press selects the nearest point. @type {(x: number, y: number) => void} */
  function select(x, y) {
    const { clientWidth, clientHeight } = chart.element;
    const distances = places.map((place) =>
      Math.hypot((place[0] - x) * clientWidth, (place[1] - y) * clientHeight),
    );
    const least = distances.reduce((a, b) => Math.min(a, b));
    update({ point: least < 2.5 * look.rem ? distances.indexOf(least) + 1 : 0 });
  }
  const chart = new Chart(undefined, select);
  const [said, legend, remark] = ["said", "legend", "hint"].map((name) => h("p", { class: name }));

  /** @param {Run} run */
  function show(run) {
    const [reason, descent] = [whyNot(run), descentOf(run)];
    chart.element.hidden = legend.hidden = remark.hidden = Boolean(reason);
    if (reason || !descent) return fill(said, reason);
    const drawing = slopesAt(run, descent, state, votedRounds());
    fill(said, drawing.sentence);
    fill(remark, drawing.remark);
    fill(
      legend,
      Object.keys(drawing.losses).map((name) =>
        lineKey(name === descent.loss ? "solid" : "dash", t(`slopes.${name}`), "", look.muted),
      ),
      !run.hasTargets && lineKey("dot", t("slopes.zero_one"), "", look.muted),
    );
    chart.mark(drawing.sentence);
    chart.draw((size) => {
      const figure = slopesFigure(drawing, size);
      places = figure.places;
      return figure;
    });
  }
  return { element: h("div", { class: "stack slopes" }, said, legend, chart.element, remark), show };
}
