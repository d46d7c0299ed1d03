/** Sentences in the reader's language, from static/strings/<language>/<bundle>.json. */
import { fetchJson, keepTrying } from "playground/client/files.js";
import { state, update } from "playground/state/store.js";

/** @import { Notice } from "playground/model/notices.js" */

/** @type {Record<string, Record<string, string>>} */
const strings = { en: {}, zh: {} };
const bundles = new Set(["core"]);

/** The language that the reader wants. `state.language` is the one that has arrived. */
export const language = () => state.lang || (navigator.language.startsWith("zh") ? "zh" : "en");

/**
 * Fetches more bundles, and those in use, in the present language.
 * @param {string[]} more
 */
export async function fetchWords(...more) {
  const lang = language();
  const load = async (/** @type {string} */ bundle) => {
    Object.assign(strings[lang], await fetchJson(`strings/${lang}/${bundle}.json`));
    // A bundle counts as in use only once it has come, or one failure would fail every later call.
    bundles.add(bundle);
  };
  await Promise.all([...bundles, ...more].map(load));
  if (lang === language()) update({ language: lang });
  else await fetchWords();
}

/** The same, for as long as it takes. @param {string[]} more */
export const loadWords = (...more) => keepTrying(() => fetchWords(...more));

/** A string that may not exist. @type {(key: string) => string | undefined} */
export const wordFor = (key) => strings[state.language][key];

/**
 * A sentence in pieces, with its {placeholders} filled; a value may be an element.
 * "one|many" is chosen by `count`.
 * @template T
 * @param {string} key
 * @param {Record<string, T>} [values]
 * @returns {(T | string)[]}
 */
export function pieces(key, values = {}) {
  const [one, many = one] = (strings[state.language][key] ?? key).split("|");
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
  if (!(key in strings[state.language])) await fetchWords("problems").catch(() => {});
  const field = notice.ctx?.field ?? notice.loc?.findLast((part) => typeof part === "string");
  /** An option whose value is refused is called what its control is called. @param {string} name */
  const named = (name) => (/^(bad_|over_limit)/.test(notice.type) && wordFor(`option.${name}`)) || name;
  const values = { ...notice.ctx, field: named(field) };
  return wordFor(key) ? t(key, values) : (notice.msg ?? notice.type);
}
