/** The rest of the practice card: finished rounds, the conventions, and the link and code to take away. */
import { notationOf } from "playground/methods/index.js";
import { learnerOf } from "playground/model/learners.js";
import { copyButton } from "playground/ui/dialog.js";
import { button, h, relabel } from "playground/ui/dom.js";
import { chip, rule } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Child } from "playground/ui/dom.js" */
/** @import { Report } from "playground/features/practice/report.js" */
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
  const element = h(
    "div",
    { class: "take-away" },
    h("p", { t: key }),
    h("div", { class: "heading" }, field, copyButton(field)),
  );
  return { field, element };
}

/** Wiping homework takes two presses. @param {() => void} wipe */
export function startOverButton(wipe) {
  const onclick = () => (element.dataset.t === "start_over" ? relabel(element, "practice.sure") : wipe());
  const element = button("start_over", onclick, { onblur: () => relabel(element, "start_over") });
  return element;
}
