/** Refusals in the import and export dialogs. */
import { explain, t } from "playground/ui/words.js";

/** @import { Problem } from "playground/types.js" */

/**
 * An error like those that `call` throws.
 * @param {string} type
 * @param {Problem["ctx"]} [ctx]
 */
export const refusal = (type, ctx) => new Error(type, { cause: { type, ctx } });

/** The page's own words for these promise another try, which a dialog does not make. */
const PASSING = ["unreachable", "busy"];

/** @param {Problem} problem */
export const inWords = async (problem) =>
  PASSING.includes(problem.type) ? t(`files.${problem.type}`) : explain(problem);
