/** What a student has typed, as the checker takes it and as a link holds it. */
/** @import { Stump } from "playground/model/types.js" */

/** @typedef {{stump?: Stump, error?: string, alpha?: string, weights: string[]}} Entries One round's cells. */

/** As long as the checker accepts. */
export const LONGEST_ENTRY = 40;

/** @param {Stump} stump */
export const stumpFields = ({ feature, threshold, left, right, label }) =>
  feature == null ? [label] : [feature, Number(threshold), left, right];

/**
 * A round is [stump, error, alpha, weights...]; a stump is [feature, threshold, left, right] or [label].
 * @param {Entries[]} answers
 */
export function writeAnswers(answers) {
  const rounds = answers.map(({ stump, error, alpha, weights }) => [
    stump ? stumpFields(stump) : [],
    ...[error, alpha, ...weights].map((text) => text ?? ""),
  ]);
  return rounds.length ? JSON.stringify(rounds) : "";
}

/**
 * The fields of a check request. Text that `writeAnswers` did not write is taken for an answer code.
 * @param {string} text
 * @returns {{answers: Entries[]} | {code: string}}
 */
export function readAnswers(text) {
  try {
    /** @type {[any[], ...string[]][]} */
    const rounds = JSON.parse(text || "[]");
    const answers = rounds.map(([fields, error, alpha, ...weights]) => {
      const [feature, threshold, left, right] = fields;
      const stump = fields.length > 1 ? { feature, threshold, left, right } : { label: fields[0] };
      return { stump: fields.length ? stump : undefined, error, alpha, weights };
    });
    return { answers };
  } catch {
    return { code: text };
  }
}
