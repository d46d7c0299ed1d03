/** The rest of the practice card: finished rounds, the conventions, and the link and code to take away. */
import { readAnswers } from "playground/features/practice/answers.js";
import { notationOf } from "playground/methods/index.js";
import { learnerOf } from "playground/model/learners.js";
import { state } from "playground/state/store.js";
import { copyButton } from "playground/ui/dialog.js";
import { button, CLOSE_ICON, disable, h, iconButton } from "playground/ui/dom.js";
import { chip, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Child } from "playground/ui/dom.js" */
/** @import { Report } from "playground/features/practice/report.js" */
/** @import { Work } from "playground/features/practice/saved.js" */
/** @import { Run } from "playground/model/run.js" */

/** @type {(report: Report, run: Run) => Child} */
export const finishedRounds = ({ finished }, run) =>
  finished.length > 0 &&
  h(
    "ol",
    { class: "finished" },
    finished.map(({ round, stump, error, error_fraction, alpha }) =>
      h(
        "li",
        {},
        h("b", {}, t("round_n", { round })),
        h("span", {}, rule(run, learnerOf(stump))),
        h("span", {}, `ε = ${error_fraction ?? notationOf(run).decimal(error)}`),
        alpha !== null && h("span", {}, `α = ${notationOf(run).decimal(alpha)}`),
      ),
    ),
  );

/** @type {(key: string, ...content: (Child | Child[])[]) => HTMLDetailsElement} */
export const folded = (key, ...content) => h("details", {}, h("summary", { t: key }), ...content);

/** @param {Run} run */
export function conventions(run) {
  const { learning_rate: rate, rounding } = run.options;
  const lines = [
    t("practice.rule.stump"),
    t("practice.rule.alpha", { rate: rate === 1 ? "" : `${notationOf(run).decimal(rate)} × ` }),
    t("practice.rule.weights"),
    pieces("practice.rule.vote", { positive: chip(run, run.classes[1]) }),
    ...Object.entries(rounding ?? {})
      .filter(([, places]) => places != null)
      .map(([what, places]) => t(`practice.rule.round_${what}`, { places })),
  ];
  const items = lines.map((line) => h("li", {}, line));
  return h("ul", {}, items);
}

/**
 * A labelled text to copy.
 * @param {string} key
 */
export function takeAway(key) {
  const field = h("input", { type: "text", readonly: true, tLabel: key, onfocus: () => field.select() });
  const copy = copyButton(field);
  const element = h(
    "div",
    { class: "take-away" },
    h("p", { t: key }),
    h("div", { class: "heading" }, field, copy),
  );
  /**
   * @param {string} text
   * @param {string} [excuse] What to say in place of an empty text.
   */
  function show(text, excuse = "") {
    Object.assign(field, { value: text, placeholder: excuse });
    disable(copy, !text && excuse);
  }
  return { show, element };
}

/** The button lies in a fold, so that no double click reaches it. @param {() => void} erase */
export const startOverFold = (erase) => folded("start_over", button("practice.erase", erase));

/**
 * Offers the works that this browser keeps. They may be another student's, so none is opened unasked.
 * @param {Work[]} works
 * @param {(work: Work) => void} resume
 * @param {() => void} decline
 */
export function resumeOffer(works, resume, decline) {
  const clock = new Intl.DateTimeFormat(state.language, {
    month: "short",
    day: "numeric",
    hour: "numeric",
    minute: "2-digit",
  });
  /** @param {Work} work */
  function line(work) {
    const read = readAnswers(work.answers);
    const round = "answers" in read ? read.answers.length : 1;
    const words = t(work.time ? "practice.saved_at" : "practice.saved", {
      round,
      time: clock.format(work.time),
    });
    return h(
      "li",
      { class: "heading" },
      h("span", {}, words),
      button("practice.resume", () => resume(work)),
    );
  }
  return h(
    "section",
    { class: "offer", tLabel: "practice.offer" },
    h(
      "div",
      { class: "heading" },
      h("b", { t: "practice.offer" }),
      iconButton("practice.decline", CLOSE_ICON, decline),
    ),
    h("ul", {}, works.map(line)),
  );
}
