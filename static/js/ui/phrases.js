/** Classes, rules and stops in words, for every view. */
import { decimal } from "playground/model/numbers.js";
import { className, ruleOf } from "playground/model/wording.js";
import { canTrain } from "playground/state/boot.js";
import { change } from "playground/state/edits.js";
import { state, update } from "playground/state/store.js";
import { byId, h } from "playground/ui/dom.js";
import { COLOURS } from "playground/ui/look.js";
import { shapeOf } from "playground/ui/markers.js";
import { pieces, t, wordFor } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Label, Learner, Request } from "playground/model/types.js" */

/** The most rounds that the page's own controls ask for. */
export const MOST_ROUNDS = 500;
/** A test of up to this many letters is kept on one line. */
const LONGEST_UNBROKEN = 30;

/** The features' names as the reader sees them: our own data sets have theirs in each language. @param {Run} run */
export const namesOf = ({ names, request }) =>
  request.feature_names ? names : names.map((name, i) => wordFor(`features.${request.dataset}.${i}`) ?? name);

/**
 * The reader's words for a run's features and categories.
 * @param {Run} run
 * @returns {import("playground/model/wording.js").Vocabulary}
 */
export const vocabularyOf = (run) => ({
  names: namesOf(run),
  say: t,
  translate: (category) => wordFor(`categories.${run.request.dataset}.${category}`),
});

/** A class's name in the reader's language. @type {(run: Run, label: Label) => string} */
export const classText = (run, label) =>
  wordFor(`categories.${run.request.dataset}.${label}`) ?? className(run, label);

/**
 * A class's name behind its marker, or a target.
 * @param {Run} run
 * @param {Label} label
 */
export function chip(run, label) {
  if (run.hasTargets) return h("span", {}, decimal(Number(label)));
  const k = run.indexOf(label);
  const style = `--class: var(--class-${k % COLOURS})`;
  return h("span", { class: "chip", "data-glyph": shapeOf(k).glyph, style }, classText(run, label));
}

/**
 * What a learner says.
 * @param {Run} run
 * @param {Learner} learner
 */
export function rule(run, learner) {
  const { key, labels = {}, test, count } = ruleOf(run, learner, vocabularyOf(run));
  const chips = Object.fromEntries(Object.entries(labels).map(([name, label]) => [name, chip(run, label)]));
  return pieces(key, {
    ...chips,
    count,
    test: h("span", { class: test && test.length <= LONGEST_UNBROKEN && "unbroken" }, test),
  });
}

/** @type {(run: Run, learner: Learner) => string} */
export const ruleText = (run, learner) => h("p", {}, rule(run, learner)).textContent;

/** A text's width in letters; a Chinese character counts as two. @param {string} text */
export const lettersIn = (text) => text.replace(/\p{Script=Han}|[：，、]/gu, "__").length;

/** The word for this run's learners. @param {Run} run */
export const learnerWord = (run) => t(run.options.depth > 1 ? "tree" : "stump");

/**
 * A button's string and the change of options that would let a stopped run go on.
 * @param {Run} run
 * @returns {[string, Request] | undefined}
 */
function remedy({ result, options, rounds, request }) {
  const further = Math.min(Math.max(options.rounds, rounds.length + 20), MOST_ROUNDS);
  switch (result.stop_reason) {
    case "zero_training_error":
      return ["stop.keep_going", { stop_at_zero_error: false, rounds: Math.max(further, options.rounds) }];
    case "no_better_than_chance":
      if (request.candidates) return ["stop.any_stump", { candidates: undefined }];
      if (options.resample) return ["stop.no_resampling", { resample: undefined }];
      return options.depth < 6 ? ["stop.deeper", { depth: options.depth + 1 }] : undefined;
    case "diverged":
    case "weights_collapsed":
      if (options.rounding) return ["stop.no_rounding", { rounding: undefined }];
      return options.learning_rate > 1 ? ["stop.slower", { learning_rate: 1 }] : undefined;
    case "max_rounds":
      return options.rounds < MOST_ROUNDS
        ? ["stop.more", { rounds: Math.min(2 * options.rounds, MOST_ROUNDS) }]
        : undefined;
  }
}

/** Why the run ended. @param {Run} run */
export function stopSentence(run) {
  const { stop_reason: reason } = run.result;
  const rounded = reason === "weights_collapsed" && run.options.rounding;
  const capped = reason === "perfect_learner" && run.rounds.at(-1)?.alpha;
  const key = rounded ? "rounded_away" : capped ? "infinite_vote" : reason;
  const { resample, algorithm } = run.options;
  // A way of learning, or a kind of data, may have its own words for a reason.
  const own = [resample && "resample", algorithm, run.hasTargets && "targets"].map(
    (kind) => `stop.${key}.${kind}`,
  );
  return t(own.find(wordFor) ?? `stop.${key}`, { count: run.rounds.length, learner: learnerWord(run) });
}

/**
 * Why the run ended, with a button that goes on where that is possible.
 * @param {Run} run
 */
export function stopNotice(run) {
  const [key, patch] = (canTrain() && remedy(run)) || [];
  const goOn = () => {
    change(patch ?? {});
    // A longer run plays on from here; a different one shows its result.
    const longer = patch?.rounds !== undefined;
    update({ follow: !longer, resume: longer && state.round > 0 });
    // This button is about to go.
    byId("play").focus({ preventScroll: true });
  };
  return h(
    "div",
    { class: "notice stop" },
    h("p", {}, stopSentence(run)),
    key && h("button", { type: "button", onclick: goOn }, t(key, patch)),
  );
}
