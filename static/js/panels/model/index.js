/** "Model": what the ensemble has learnt by the round on show, one topic at a time. */

import { curves } from "playground/panels/model/curves.js";
import { features } from "playground/panels/model/features.js";
import { fits } from "playground/panels/model/fits.js";
import { hardest } from "playground/panels/model/hardest.js";
import { prediction } from "playground/panels/model/prediction.js";
import { roc } from "playground/panels/model/roc.js";
import { scores } from "playground/panels/model/scores.js";
import { state, watch } from "playground/state/store.js";
import { votedRounds } from "playground/state/timeline.js";
import { fill, h, labelAll } from "playground/ui/dom.js";
import { segments, setting } from "playground/ui/fields.js";
import { stopNotice } from "playground/ui/phrases.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords, t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */

/**
 * A topic's `show` fills its `body`. It is given a way to set the topic's sentence, which returns that as text.
 * @typedef {(...sentence: Parameters<typeof fill>[1][]) => string} Say
 * @typedef {{body: HTMLElement[], show: (run: Run, round: number, say: Say) => void}} Topic
 */

/** @type {Record<typeof state.explain | "fits", () => Topic>} */
const TOPICS = { features, curves, prediction, hardest, scores, fits, roc };
/** While rounds fly by, the topic is worked out this often. */
const REST_MS = 120;

/** The string that says why a topic does not apply to a run. @type {(run: Run, topic: typeof state.explain) => string | false} */
function whyNot({ hasTargets, combine }, topic) {
  if (topic === "roc") return hasTargets && "model.no_roc";
  return combine === "median" && topic !== "hardest" && topic !== "scores" && "model.no_sum";
}

/** @param {HTMLElement} host */
export async function mount(host) {
  await Promise.all([loadStyle("model"), loadWords("model")]);
  const said = h("p", { class: "said" });
  const body = h("div", { class: "stack" });
  const instead = h("div", {});
  fill(host, segments(setting("explain")), said, body, instead);

  /** @type {Say} */
  const say = (...sentence) => {
    fill(said, ...sentence);
    return said.textContent;
  };
  /** @type {Partial<Record<keyof typeof TOPICS, Topic>>} */
  const made = {};
  let [timer, shownAt] = [0, 0];

  function show() {
    const { run, explain } = state;
    const round = votedRounds();
    if (!run || state.view !== "model") return;
    shownAt = performance.now();
    const unfit = whyNot(run, explain);
    const name = run.hasTargets && explain === "scores" ? "fits" : explain;
    body.hidden = round === 0 || Boolean(unfit);
    fill(instead, run.rounds.length === 0 && stopNotice(run));
    if (round === 0) return say(run.rounds.length > 0 && t("model.not_yet"));
    if (unfit) return say(t(unfit));
    made[name] ??= TOPICS[name]();
    if (!body.contains(made[name].body[0])) {
      fill(body, made[name].body);
      // The language may have changed while the topic was off the page.
      labelAll(body);
    }
    made[name].show(run, round, say);
  }
  watch(
    [
      "run",
      "round",
      "step",
      "look",
      "language",
      "convention",
      "view",
      "explain",
      "feature",
      "point",
      "typed",
    ],
    () => {
      clearTimeout(timer);
      if (state.playing) timer = setTimeout(show, shownAt + REST_MS - performance.now());
      else show();
    },
  );
}
