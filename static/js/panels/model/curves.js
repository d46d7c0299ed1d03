/** Each feature's step curve. */
import { notationOf } from "playground/methods/index.js";
import { explanationOf } from "playground/model/explanation.js";
import { scaleOf, stretchesOf } from "playground/model/scales.js";
import { titled, usedFeatures, voteScale } from "playground/panels/model/rows.js";
import { state, update } from "playground/state/store.js";
import { Chart } from "playground/ui/chart.js";
import { chartMargin } from "playground/ui/curves.js";
import { fill, h, iconButton } from "playground/ui/dom.js";
import { classColour, look } from "playground/ui/look.js";
import { chip, vocabularyOf } from "playground/ui/phrases.js";
import { axis, layout } from "playground/ui/plotly.js";
import { ticksOf } from "playground/ui/ticks.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Cell, Figure } from "playground/model/types.js" */

/** A stretch of a feature's axis, and what the feature adds to the score there. @typedef {{cell: Cell, from: number, to: number, score: number[]}} Tread */

/** @type {(run: Run, round: number, feature: number) => Tread[]} */
function treadsOf(run, round, feature) {
  const [explanation, scale] = [explanationOf(run), voteScale(notationOf(run))];
  const stretches = stretchesOf(scaleOf(run, feature), explanation.splitsOn(round, feature));
  const cells = stretches.map(({ cell }) => cell);
  const scores = explanation.curve(round, feature, cells);
  return stretches.map((stretch, i) => ({
    ...stretch,
    score: Array.from(scores[i], (each) => scale * each),
  }));
}

/**
 * A staircase over the numbers, and a bar in each lane. With two classes, colour tells which way F is pushed.
 * @param {Tread[]} treads
 * @param {Scale} scale
 * @param {{reach: number, ticks: object, up: string}} how `reach` is the height of the axis, both ways.
 * @returns {Figure}
 */
function curveFigure(treads, { lanes }, { reach, ticks, up }) {
  const steps = treads.slice(0, treads.length - lanes.length);
  const inLanes = treads.slice(steps.length);
  const { length: width } = treads[0].score;
  const columns = [...Array(width).keys()];
  /** @type {(some: Tread[], k: number, how: {share: number, opacity: number, of?: number}) => object} */
  const bars = (some, k, { share, opacity, of = 1 }) => ({
    type: "bar",
    x: some.map(({ from, to }) => from + (to - from) * (0.5 + share * ((k + 0.5) / of - 0.5))),
    width: some.map(({ from, to }) => ((to - from) * share) / of),
    y: some.map(({ score }) => score[k]),
    marker: {
      color: some.map(({ score }) => classColour(width > 1 ? k : Number(score[0] >= 0))),
      opacity,
      line: { width: 0 },
    },
  });
  /** @param {number} k */
  const staircase = (k) => ({
    type: "scatter",
    mode: "lines",
    x: steps.flatMap(({ from, to }) => [from, to]),
    y: steps.flatMap(({ score }) => [score[k], score[k]]),
    line: { color: width > 1 ? classColour(k) : look.ink, width: look.rem / 7, simplify: false },
  });
  return {
    data: [
      ...(width > 1 ? [] : [bars(steps, 0, { share: 1, opacity: 0.35 })]),
      ...columns.map(staircase),
      ...columns.map((k) => bars(inLanes, k, { share: 0.7, opacity: 0.85, of: width })),
    ],
    layout: layout({
      margin: { ...chartMargin(), l: 3.4 * look.rem },
      barmode: "overlay",
      xaxis: axis({ ...ticks, showgrid: false }),
      yaxis: axis({
        range: [-reach, reach],
        nticks: 7,
        zeroline: true,
        zerolinecolor: look.muted,
        ...titled(up),
      }),
    }),
  };
}

/** @returns {import("playground/panels/model/index.js").Topic} */
export function curves() {
  const chart = new Chart();
  const legend = h("p", { class: "legend" });
  const menu = h("select", {
    tLabel: "model.feature",
    onchange: () => update({ feature: Number(menu.value) }),
  });
  /** @param {number} move */
  const turn = (move) => {
    const { options, selectedIndex } = menu;
    update({ feature: Number([...options].at((selectedIndex + move) % options.length)?.value) });
  };
  const chooser = h(
    "div",
    { class: "heading" },
    menu,
    iconButton("model.previous", "M10 4L6 8l4 4", () => turn(-1)),
    iconButton("model.next", "M6 4l4 4-4 4", () => turn(1)),
  );
  const body = h("div", { class: "stack" }, chooser, chart.element, legend);
  /** The run and the wording that the menu and the axis's height were made for. */
  let listed = { run: /** @type {Run | null} */ (null), key: "", reach: 0 };

  return {
    body: [body],
    show(run, round, say) {
      const explanation = explanationOf(run);
      const [words, used] = [vocabularyOf(run), usedFeatures(run)];
      body.hidden = used.length === 0 || !explanation.hasCurves(round);
      if (body.hidden) return void say(t(used.length ? "model.no_curves" : "model.no_features"));
      const feature = run.columns[state.feature - 1] ? state.feature - 1 : used[0];
      const write = notationOf(run);
      /** @type {(treads: Tread[]) => number} */
      const reachOf = (treads) => treads.reduce((top, { score }) => Math.max(top, ...score.map(Math.abs)), 0);
      const key = [state.language, write.doubled, used.includes(feature) || feature].join();
      if (listed.run !== run || listed.key !== key) {
        // One height for all features and rounds, so that a small curve looks small.
        const reach = Math.max(...used.map((at) => reachOf(treadsOf(run, run.rounds.length, at))));
        listed = { run, key, reach };
        const options = [...new Set([...used, feature])].map((at) =>
          h("option", { value: at + 1 }, words.names[at]),
        );
        fill(menu, options);
      }
      menu.value = String(feature + 1);
      chooser.classList.toggle("alone", menu.length < 2);

      const treads = treadsOf(run, round, feature);
      const scale = scaleOf(run, feature);
      const chips = run.classes.map((label) => chip(run, label));
      const name = h("b", {}, words.names[feature]);
      const isBinary = chips.length <= 2;
      const sentence = run.hasTargets
        ? "model.curves_targets"
        : isBinary
          ? "model.curves"
          : "model.curves_many";
      const base = write.vote(explanation.base(round)[0]);
      chart.mark(
        say(pieces(reachOf(treads) ? sentence : "model.flat", { name, up: chips[1], down: chips[0] })),
      );
      fill(legend, isBinary ? t("model.whole", { base }) : run.classes.map((label) => chip(run, label)));
      const reach = 1.08 * Math.max(listed.reach, reachOf(treads)) || 1;
      chart.draw(({ width }) => {
        const ticks = ticksOf(run, scale, width - 4 * look.rem);
        return curveFigure(treads, scale, {
          reach,
          ticks,
          up: t(isBinary ? "model.adds" : "model.adds_many"),
        });
      });
    },
  };
}
