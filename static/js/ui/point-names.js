/** A point in words: its values and its name. */

import { cellText } from "playground/model/wording.js";
import { h } from "playground/ui/dom.js";
import { chip, vocabularyOf } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Point } from "playground/model/types.js" */

/**
 * A point's values: both of two numbers, or else those of some features, by name.
 * @param {Run} run
 * @param {Point} point
 * @param {number[]} features
 */
export function placeText(run, point, features) {
  const words = vocabularyOf(run);
  if (run.drawable && run.features === 2) return `(${point.map((cell) => cellText(cell, words)).join(", ")})`;
  return features.map((at) => `${words.names[at]} = ${cellText(point[at], words)}`).join(t("rule.comma"));
}

/**
 * A training point's number, with its name. Without one it gets its row, if rows are held out and the two counts differ.
 * @param {Run} run
 * @param {number} point From 0.
 */
export function pointName(run, point) {
  const name = rowName(run, point);
  return name ? t("point_named", { point: point + 1, name }) : t("point_n", { point: point + 1 });
}

/** @type {(run: Run, point: number) => string | undefined} */
export const rowName = (run, point) =>
  run.nameOf(point) || (run.result.held_out ? t("row_n", { row: run.rows[point] + 1 }) : undefined);

/** What follows a training point's name: its class, or its target. @type {(run: Run, point: number) => HTMLElement} */
export const answerOf = (run, point) =>
  h("span", {}, run.hasTargets && "· y = ", chip(run, run.labels[point]));
