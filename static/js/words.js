/** Sentences in the reader's language, from static/strings/<language>/<bundle>.json. */
import { state } from "playground/state/store.js";

/** @import { Problem } from "playground/types.js" */

/** @type {Record<string, Record<string, string>>} */
const strings = { en: {}, zh: {} };
const bundles = new Set(["core"]);
let loaded = "en";

export const language = () => state.lang || (navigator.language.startsWith("zh") ? "zh" : "en");

/**
 * Loads more bundles, and those in use, in the present language.
 * @param {string[]} more
 */
export async function loadWords(...more) {
  for (const bundle of more) bundles.add(bundle);
  const lang = language();
  const files = [...bundles].map(
    (bundle) => import(`strings/${lang}/${bundle}.json`, { with: { type: "json" } }),
  );
  for (const file of await Promise.all(files)) Object.assign(strings[lang], file.default);
  if (lang === language()) loaded = lang;
}

/**
 * A sentence in pieces, with its {placeholders} filled; a value may be an element.
 * "one|many" is chosen by `count`.
 * @template T
 * @param {string} key
 * @param {Record<string, T>} [values]
 * @returns {(T | string)[]}
 */
export function pieces(key, values = {}) {
  const [one, many = one] = (strings[loaded][key] ?? key).split("|");
  return (values.count === 1 ? one : many).split(/\{(\w+)\}/).map((part, i) => (i % 2 ? values[part] : part));
}

/**
 * @param {string} key
 * @param {Record<string, unknown>} [values]
 */
export const t = (key, values) => pieces(key, values).join("");

/**
 * A refusal or a notice in words. The service's own English stands where there is no translation.
 * @param {Problem} problem
 */
export async function explain(problem) {
  const key = `problem.${problem.type}`;
  if (!(key in strings[loaded])) await loadWords("problems").catch(() => {});
  const field = problem.loc?.findLast((part) => typeof part === "string");
  return key in strings[loaded] ? t(key, { field, ...problem.ctx }) : (problem.msg ?? problem.type);
}
