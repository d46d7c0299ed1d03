/** Why one point gets its prediction, feature by feature. */

import { notationOf } from "playground/methods/index.js";
import { explanationOf, sum } from "playground/model/explanation.js";
import { winner } from "playground/model/learners.js";
import { valuesAfter } from "playground/model/values.js";
import { cellText } from "playground/model/wording.js";
import { RowForm, typedRow } from "playground/panels/model/row-form.js";
import { largest, rowAxis, rowsIn, voteScale } from "playground/panels/model/rows.js";
import { state, update } from "playground/state/store.js";
import { Chart } from "playground/ui/chart.js";
import { button, fill, h, iconButton } from "playground/ui/dom.js";
import { classColour, look } from "playground/ui/look.js";
import { chip, vocabularyOf } from "playground/ui/phrases.js";
import { axis, layout } from "playground/ui/plotly.js";
import { answerOf, pointName } from "playground/ui/point-names.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Figure, Point } from "playground/model/types.js" */
/** @import { Size } from "playground/panels/model/rows.js" */

/**
 * A waterfall: each bar starts where the one above it ended, and the last is their sum.
 * @param {{name: string, value: number, text: string}[]} rows
 * @param {number[]} sides The classes that a push to the left and to the right is for.
 * @param {Size} size
 * @returns {Figure}
 */
function waterfallFigure(rows, sides, size) {
  const values = rows.map(({ value }) => value);
  const last = rows.length - 1;
  const starts = values.map((_, i) => (i === last ? 0 : sum(values.slice(0, i))));
  const ends = values.map((value, i) => starts[i] + value);
  const [low, high] = [Math.min(0, ...ends), Math.max(0, ...ends)];
  const pad = 0.04 * (high - low) || 1;
  const names = rows.map(({ name }) => name);
  const { left, texts, yaxis } = rowAxis(
    names,
    { ...size, width: 0.9 * size.width },
    Math.ceil(rowsIn(size) / 2),
  );
  const y = [...rows.keys()];
  /** @param {string[]} labels */
  const boldLast = (labels) => labels.with(last, `<b>${labels[last]}</b>`);
  return {
    data: [
      {
        type: "scatter",
        mode: "lines",
        x: y.slice(1).flatMap((i) => [ends[i - 1], ends[i - 1], null]),
        y: y.slice(1).flatMap((i) => [i - 1.33, i + 0.33, null]),
        line: { color: look.muted, width: 0.8 },
        yaxis: "y2",
      },
      {
        type: "bar",
        orientation: "h",
        x: values,
        base: starts,
        y,
        width: 0.66,
        marker: {
          color: values.map((value, i) => (i ? classColour(sides[Number(value >= 0)]) : look.muted)),
          opacity: y.map((i) => (i === last ? 1 : 0.85)),
          line: { width: 0 },
        },
      },
    ],
    layout: layout({
      margin: { l: left, r: 4.3 * look.rem, t: 0, b: 1.3 * look.rem },
      xaxis: axis({
        range: [low - pad, high + pad],
        tickvals: [0],
        gridcolor: look.ink,
        ticklabelstandoff: 0,
      }),
      yaxis: { ...yaxis, ticktext: boldLast(texts) },
      // Plotly draws an axis's labels far faster than annotations.
      yaxis2: { ...yaxis, ticktext: boldLast(rows.map(({ text }) => text)), overlaying: "y", side: "right" },
    }),
  };
}

/**
 * A point's score in parts: F or, past two classes, the winner's lead over the runner-up.
 * @param {Run} run
 * @param {number} round
 * @param {Point} point
 */
function partsOf(run, round, point) {
  const explanation = explanationOf(run);
  if (run.hasTargets) {
    const shares = explanation.contributions(round, point).map(([share]) => share);
    return {
      said: 0,
      sides: [0, 1],
      base: explanation.base(round)[0],
      shares,
      total: valuesAfter(run, round, [point])[0],
    };
  }
  const totals = run.totals(round, [point]);
  const said = winner(totals, 0, totals.length);
  const rival = winner(
    totals.map((total, k) => (k === said ? 0 : total + 1)),
    0,
    totals.length,
  );
  const sides = totals.length === 2 ? [0, 1] : [rival, said];
  /** @param {Float64Array} score */
  const leadIn = (score) => (score.length === 1 ? score[0] : score[sides[1]] - score[sides[0]]);
  const shares = explanation.contributions(round, point).map(leadIn);
  return {
    said,
    sides,
    base: leadIn(explanation.base(round)),
    shares,
    total: totals[sides[1]] - totals[sides[0]],
  };
}

/** @returns {import("playground/panels/model/index.js").Topic} */
export function prediction() {
  const chart = new Chart();
  const form = new RowForm();
  const title = h("h2", {});
  /** @param {number} move */
  const turn = (move) => {
    const count = state.run?.points.length ?? 1;
    update({ point: ((Math.max(state.point, 1) - 1 + move + count) % count) + 1, typed: "" });
  };
  const edit = button("model.type", () => setOpen(Boolean(form.element.hidden)), { class: "small" });
  /** @param {boolean} open */
  function setOpen(open) {
    form.element.hidden = !open;
    edit.ariaPressed = String(open);
  }
  setOpen(Boolean(state.typed));
  const heading = h(
    "div",
    { class: "heading" },
    title,
    iconButton("story.previous", "M10 4L6 8l4 4", () => turn(-1)),
    iconButton("story.next", "M6 4l4 4-4 4", () => turn(1)),
    edit,
  );
  return {
    body: [heading, form.element, chart.element],
    show(run, round, say) {
      const typed = state.point ? undefined : typedRow(run, state.typed);
      const row = run.points[state.point - 1] ? state.point - 1 : 0;
      const point = typed ?? run.points[row];
      if (typed) fill(title, t("model.typed"));
      else fill(title, pointName(run, row), " ", answerOf(run, row));
      form.show(run, point);

      const { said, sides, base, shares, total } = partsOf(run, round, point);
      const [words, write] = [vocabularyOf(run), notationOf(run)];
      const isBinary = run.classes.length === 2;
      const [left, right] = run.hasTargets ? [] : sides.map((k) => chip(run, run.classes[k]));
      const verdict = h("b", {}, chip(run, run.hasTargets ? total : run.classes[said]));
      const sentence = run.hasTargets ? "prediction_targets" : isBinary ? "prediction" : "prediction_many";
      say(pieces(`model.${sentence}`, { said: verdict, left, right }));
      const dust = 1e-12 * (run.hasTargets ? Math.max(...[base, ...shares].map(Math.abs)) : 1);
      /** @type {(name: string, value: number) => {name: string, value: number, text: string}} */
      const line = (name, value) => {
        const clean = Math.abs(value) < dust ? 0 : value;
        return { name, value: voteScale(write) * clean, text: `${clean > 0 ? "+" : ""}${write.vote(clean)}` };
      };
      /** @param {number} room */
      const linesIn = (room) => {
        const { order, rest, restSum } = largest(shares, room);
        return [
          line(t("model.base"), base),
          ...order.map((at) => line(`${words.names[at]} = ${cellText(point[at], words)}`, shares[at])),
          ...(rest ? [line(t("model.others", { count: rest }), restSum)] : []),
          line(t(run.hasTargets ? "model.says" : isBinary ? "model.score" : "model.lead"), total),
        ];
      };
      const spoken = linesIn(shares.length).map(({ name, text }) => `${name}: ${text}`);
      chart.mark(spoken.join(t("rule.comma")));
      chart.draw((size) => waterfallFigure(linesIn(Math.max(rowsIn(size) - 2, 3)), sides, size));
    },
  };
}
