/** Classes and rules in words. tests/wording.json holds these and Python's to the same cases. */
import { boxesOf } from "playground/model/learners.js";
import { coordinate } from "playground/model/numbers.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Label, Learner } from "playground/model/types.js" */

/** @type {(run: Run, label: Label) => string} */
export function className(run, label) {
  if (label === 1 && run.classes.includes(-1)) return "+1";
  return typeof label === "number" ? coordinate(label) : String(label);
}

/**
 * What a learner says: the key of its sentence, and what fills the placeholders.
 * @param {Run} run
 * @param {Learner} learner
 * @param {string[]} names The features'.
 * @returns {{key: string, labels?: Record<string, Label>, test?: string, count?: number}}
 */
export function ruleOf(run, learner, names) {
  if (!("feature" in learner)) return { key: "rule.constant", labels: { label: learner.label } };
  const { feature, threshold, left, right } = learner;
  if ("feature" in left || "feature" in right) return { key: "rule.tree", count: boxesOf(learner).length };
  const within = run.rounds.find((round) => round.learner === learner)?.threshold_range;
  const test = `${names[feature]} ≤ ${coordinate(threshold, within)}`;
  return { key: "rule.stump", test, labels: { left: left.label, right: right.label } };
}
