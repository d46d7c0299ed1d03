/** The moment on the stage as an image. */

import { call } from "playground/client/client.js";
import { comparisonFigure } from "playground/features/compare/index.js";
import { exportFigure, ownRegions } from "playground/features/export/figure.js";
import { titleOf } from "playground/methods/index.js";
import { refusal } from "playground/model/notices.js";
import { axesOf } from "playground/stage/axes.js";
import { sceneOf } from "playground/stage/scene.js";
import { draws } from "playground/state/boot.js";
import { state } from "playground/state/store.js";
import { weightsRound } from "playground/state/timeline.js";
import { classText, learnerWord, ruleText } from "playground/ui/phrases.js";
import { loadPlotly } from "playground/ui/plotly.js";
import { loadWords, t } from "playground/ui/words.js";

/** @import { Axes } from "playground/stage/axes.js" */
/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Run } from "playground/model/run.js" */

const PNG_WIDTH = 2400;

/**
 * @param {Run} run
 * @param {"regions" | "weights" | "counts"} part
 * @param {number} round
 */
async function fetchPart(run, part, round) {
  const { rounds } = await call("train", { ...run.request, include: [part], include_rounds: [round] });
  return rounds[round - 1][part];
}

/** @param {Scene} scene */
function wordsOf({ run, learner, onResiduals }) {
  const { round, step } = state;
  const place = round ? t("round_of", { round, last: run.rounds.length }) : t("export.start");
  const said = learner && ruleText(run, learner);
  return {
    title: [place, step !== "reweigh" && t(titleOf(run, step)), said].filter(Boolean).join("  ·  "),
    classes: run.classes.map((label) => classText(run, label)),
    cut: t("export.cut", { learner: learnerWord(run) }),
    ring: t("key.ring", { learner: learnerWord(run) }),
    cross: t("key.cross"),
    test: t("key.test"),
    leftOut: t("key.left_out"),
    colours: t(onResiduals ? "stage.residual" : "stage.target"),
  };
}

/**
 * @param {Scene} scene
 * @param {Axes} axes
 * @param {number} [scale] Of the plot, beside its usual size.
 */
async function figureOf(scene, axes, scale) {
  const { run, ensemble } = scene;
  const [words, { tests }] = [wordsOf(scene), state];
  const [regions, weights] = await Promise.all([
    !axes.whole || run.hasTargets
      ? []
      : ensemble
        ? fetchPart(run, "regions", ensemble)
        : ownRegions(scene, axes),
    scene.weights ?? fetchPart(run, "weights", Math.min(weightsRound(), run.rounds.length)),
  ]);
  return exportFigure({ ...scene, weights }, axes, regions, tests, words, scale);
}

/**
 * @param {Run} run
 * @param {"png" | "svg"} format
 */
export async function imageOf(run, format) {
  await loadWords("rest");
  for (const each of new Set([run, ...state.compared.flatMap((entry) => entry.run ?? [])])) {
    const round = each.rounds[Math.min(state.round, each.rounds.length) - 1];
    if (round && draws(each.options)) round.counts ??= await fetchPart(each, "counts", round.round);
  }
  const scene = sceneOf(run, { ...state, solo: 0, trial: null });
  const axes = axesOf(scene, state);
  const [plotly, figure] = await Promise.all([
    loadPlotly(),
    state.compared.length ? comparisonFigure(axes, figureOf) : figureOf(scene, axes),
  ]);
  if (!plotly) throw refusal("no_plotly");
  const { width, height } = figure.layout;
  const scale = format === "png" ? PNG_WIDTH / width : 1;
  const data = await plotly.toImage(figure, { format, width, height, scale, imageDataOnly: true });
  return format === "svg"
    ? new Blob([data], { type: "image/svg+xml" })
    : new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type: "image/png" });
}
