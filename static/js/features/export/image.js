/** The moment on the stage as an image. */
import { call } from "playground/client/client.js";
import { exportFigure, ownRegions } from "playground/features/export/figure.js";
import { titleOf } from "playground/methods/index.js";
import { refusal } from "playground/model/notices.js";
import { className } from "playground/model/wording.js";
import { axesOf } from "playground/stage/axes.js";
import { sceneOf } from "playground/stage/scene.js";
import { state } from "playground/state/store.js";
import { weightsRound } from "playground/state/timeline.js";
import { learnerWord, ruleText } from "playground/ui/phrases.js";
import { loadPlotly } from "playground/ui/plotly.js";
import { loadWords, t } from "playground/ui/words.js";

/** @import { Scene } from "playground/stage/scene.js" */
/** @import { Run } from "playground/model/run.js" */

const PNG_WIDTH = 2400;

/**
 * @param {Run} run
 * @param {"regions" | "weights"} part
 * @param {number} round
 */
async function fetchPart(run, part, round) {
  const { rounds } = await call("train", { ...run.request, include: [part], include_rounds: [round] });
  return rounds[round - 1][part];
}

/** @param {Scene} scene */
function wordsOf({ run, learner }) {
  const { round, step } = state;
  const place = round ? t("round_of", { round, last: run.rounds.length }) : t("export.start");
  const said = learner && ruleText(run, learner);
  return {
    title: [place, step !== "reweigh" && t(titleOf(run, step)), said].filter(Boolean).join("  ·  "),
    classes: run.classes.map((label) => className(run, label)),
    cut: t("export.cut", { learner: learnerWord(run) }),
    ring: t("key.ring", { learner: learnerWord(run) }),
    cross: t("key.cross"),
    test: t("key.test"),
  };
}

/**
 * @param {Run} run
 * @param {"png" | "svg"} format
 */
export async function imageOf(run, format) {
  await loadWords("rest");
  const scene = sceneOf(run, { ...state, solo: 0, trial: null });
  const axes = axesOf(scene, state);
  const [words, { tests }] = [wordsOf(scene), state];
  const [plotly, regions, weights] = await Promise.all([
    loadPlotly(),
    !axes.whole ? [] : scene.ensemble ? fetchPart(run, "regions", scene.ensemble) : ownRegions(scene, axes),
    scene.weights ?? fetchPart(run, "weights", weightsRound()),
  ]);
  if (!plotly) throw refusal("no_plotly");
  const figure = exportFigure({ ...scene, weights }, axes, regions, tests, words);
  const { width, height } = figure.layout;
  const scale = format === "png" ? PNG_WIDTH / width : 1;
  const data = await plotly.toImage(figure, { format, width, height, scale, imageDataOnly: true });
  return format === "svg"
    ? new Blob([data], { type: "image/svg+xml" })
    : new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))], { type: "image/png" });
}
