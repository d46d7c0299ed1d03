/** Sentences in the reader's language, from static/strings/<language>/<bundle>.json. */
import { state } from "playground/state/store.js";

/** @import { Notice } from "playground/model/notices.js" */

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
  const lang = language();
  const load = async (/** @type {string} */ bundle) => {
    const file = await import(`strings/${lang}/${bundle}.json`, { with: { type: "json" } });
    Object.assign(strings[lang], file.default);
    // Only once it has come: one that failed must not make every later call fail.
    bundles.add(bundle);
  };
  await Promise.all([...bundles, ...more].map(load));
  if (lang === language()) loaded = lang;
  else await loadWords();
}

/** A string that may not exist. @type {(key: string) => string | undefined} */
export const wordFor = (key) => strings[loaded][key];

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
 * @param {Notice} notice
 */
export async function explain(notice) {
  const key = `problem.${notice.type}`;
  if (!(key in strings[loaded])) await loadWords("problems").catch(() => {});
  const field = notice.ctx?.field ?? notice.loc?.findLast((part) => typeof part === "string");
  /** An option with a value to correct goes by its control's name; one that has to go, by its own. @param {string} name */
  const named = (name) => (/^(bad_|over_limit)/.test(notice.type) && wordFor(`option.${name}`)) || name;
  const values = { ...notice.ctx, field: named(field) };
  return wordFor(key) ? t(key, values) : (notice.msg ?? notice.type);
}
