/** The words above the stage: the learner's rule, and the legend. */
import { testText } from "playground/model/wording.js";
import { state } from "playground/state/store.js";
import { byId, fill, h } from "playground/ui/dom.js";
import { look } from "playground/ui/look.js";
import { chip, learnerWord, lettersIn, rule, vocabularyOf } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scene } from "playground/stage/scene.js" */

let measured = { run: /** @type {Run | null} */ (null), language: "", letters: 0 };

/** About how many letters the run's longest caption has. @param {Run} run */
function longestCaption(run) {
  if (measured.run === run && measured.language === state.language) return measured.letters;
  /** @param {unknown[]} texts */
  const longest = (texts) => Math.max(0, ...texts.map((text) => lettersIn(String(text))));
  const words = vocabularyOf(run);
  const tests = run.rounds.map(({ learner }) => ("feature" in learner ? testText(learner, words) : ""));
  const letters =
    lettersIn(t("stage.round") + t("rule.stump")) +
    12 +
    longest(tests) +
    2 * longest(run.hasTargets ? ["-0.0000"] : run.classes);
  measured = { run, language: state.language, letters };
  return letters;
}

/**
 * @param {Scene} scene
 * @param {number} width The stage's.
 * @param {string[][]} [keys] The legend's, where they are not AdaBoost's: each one's kind and text.
 */
export function describe({ run, learner, uncut }, width, keys) {
  const whose = t(state.solo ? "stage.solo" : state.trial ? "stage.trial" : "stage.round", {
    round: state.solo || state.round,
  });
  fill(
    byId("caption"),
    learner && [h("span", { class: uncut ? "key" : "key cut" }, whose), ...rule(run, learner)],
  );
  byId("caption").classList.toggle("long", 0.52 * look.rem * longestCaption(run) > width);
  /** @type {(kind: string, text: string) => HTMLElement} */
  const key = (kind, text) => h("span", { class: `key ${kind}` }, text);
  fill(
    byId("legend"),
    run.classes.map((label) => chip(run, label)),
    keys?.map(([kind, text]) => key(kind, text)) ??
      (run.rounds.length > 0 && [
        key("ring", t("key.ring", { learner: learnerWord(run) })),
        key("cross", t("key.cross")),
      ]),
    state.tests && run.testPoints.length > 0 && key("hollow", t("key.test")),
  );
}
