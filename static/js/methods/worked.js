/** What the methods beyond AdaBoost on classes share: formulas worked for one point, and curves. */
import { h } from "playground/ui/dom.js";
import { m, row, sub, words } from "playground/ui/mathml.js";
import { t } from "playground/ui/words.js";

/** @import { Curves, Facts, Formula } from "playground/methods/types.js" */
/** @import { Term } from "playground/ui/mathml.js" */

/**
 * A formula for the selected point, or else for the one of the largest size.
 * @param {Facts} facts
 * @param {ArrayLike<number>} sizes
 * @param {(row: number) => Formula} formula
 * @returns {Formula}
 */
export function workedFor({ point }, sizes, formula) {
  let largest = 0;
  for (let i = 1; i < sizes.length; i++) if (Math.abs(sizes[i]) > Math.abs(sizes[largest])) largest = i;
  const chosen = point > 0 && point <= sizes.length;
  const at = chosen ? point - 1 : largest;
  const whose = t(chosen ? "formula.selected" : "formula.any", { point: at + 1 });
  return [[h("span", { class: "hint" }, whose)], ...formula(at)];
}

/** A number that follows a sign, in brackets if it is negative. @param {string} text */
export const operand = (text) => (text.startsWith("−") ? row("(", text, ")") : text);

/** A word inside a formula. @param {string} key */
export const named = (key) => row(words(key));

/** A function of a round at a point, such as F₂(x₅). @type {(name: string, round: Term | number, at: number) => Element} */
export const valueAt = (name, round, at) => row(sub(name, round), "(", sub("x", at + 1), ")");

/** @type {(base: Term[], power: Term[]) => Element} */
export const raised = (base, power) => m("msup", row(...base), row(...power));

/** @type {(caption: string) => Curves} */
export const lossCurves = (caption) => () => ({
  caption,
  measures: [
    { key: "train_loss", dash: "solid" },
    { key: "test_loss", dash: "dash" },
    { key: "oob_error", dash: "dot" },
  ],
});

/** @type {(caption: string) => Curves} */
export const errorCurves = (caption) => () => ({
  caption,
  measures: [
    { key: "train_error", dash: "solid" },
    { key: "test_error", dash: "dash" },
    { key: "oob_error", dash: "dot" },
  ],
});

/** In place of a chart, the reason why there is none. @type {(caption: string) => Curves} */
export const noCurves = (caption) => () => ({ caption, measures: [] });
