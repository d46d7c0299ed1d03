/** Classes and rules in words. tests/wording.json holds these and Python's to the same cases. */
import { asksIfMissing, leavesOf } from "playground/model/learners.js";
import { coordinate } from "playground/model/numbers.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Cell, Label, Leaf, Learner, Range, Test } from "playground/model/types.js" */

/** @type {(run: Run, label: Label) => string} */
export function className(run, label) {
  if (label === 1 && run.classes.includes(-1)) return "+1";
  return typeof label === "number" ? coordinate(label) : String(label);
}

/** A rule lists this many categories, and counts the rest. */
const MOST_LISTED = 6;

/**
 * @typedef {object} Vocabulary
 * @property {string[]} names The features'.
 * @property {(key: string, values?: Record<string, unknown>) => string} say A sentence, filled in.
 * @property {(category: string) => string | undefined} [translate]
 */

/** @type {(cell: Cell, words: Vocabulary) => string} */
export function cellText(cell, { say, translate }) {
  if (cell === null) return say("missing");
  return typeof cell === "number" ? coordinate(cell) : (translate?.(cell) ?? cell);
}

/**
 * What sends a point left or, where a test asks only that, "is missing".
 * @param {Test} test
 * @param {Vocabulary} words
 * @param {Range | null} [within] The round's `threshold_range`.
 */
export function testText(test, words, within) {
  const { feature, threshold = 0, categories, missing } = test;
  const [name, say] = [words.names[feature], words.say];
  if (asksIfMissing(test)) return say("rule.is_missing", { name });
  /** @param {string} text */
  const orMissing = (text) =>
    missing === "left" ? say("rule.or", { first: text, last: say("missing") }) : text;
  if (!categories) return orMissing(`${name} ≤ ${coordinate(threshold, within)}`);
  const listed = categories.map((cell) => cellText(cell, words));
  if (listed.length > MOST_LISTED)
    listed.splice(MOST_LISTED - 1, Infinity, say("rule.others", { count: listed.length - MOST_LISTED + 1 }));
  const last = listed.pop();
  const values = listed.length ? say("rule.or", { first: listed.join(say("rule.comma")), last }) : last;
  return orMissing(say("rule.is", { name, values }));
}

/**
 * What a learner says: the key of its sentence, and what fills the placeholders.
 * @param {Run} run
 * @param {Learner} learner
 * @param {Vocabulary} words
 * @returns {{key: string, labels?: Record<string, Label>, test?: string, count?: number}}
 */
export function ruleOf(run, learner, words) {
  const kind = run.hasTargets ? "rule.value" : "rule";
  const said = (/** @type {Leaf} */ leaf) => leaf.label ?? leaf.score;
  if (!("feature" in learner)) return { key: `${kind}.constant`, labels: { label: said(learner) } };
  const leaves = leavesOf(learner);
  if (leaves.length > 2) return { key: "rule.tree", count: leaves.length };
  const within = run.rounds.find(
    ({ learner: own }) =>
      "feature" in own && own.feature === learner.feature && own.threshold === learner.threshold,
  )?.threshold_range;
  const [left, right] = asksIfMissing(learner) && learner.missing !== "left" ? leaves.toReversed() : leaves;
  const test = testText(learner, words, within);
  return { key: `${kind}.stump`, test, labels: { left: said(left), right: said(right) } };
}
