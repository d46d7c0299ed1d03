/** Which of our names a word is plainly meant to be. app/links/spelling.py does the same, and tests/links.json holds both. */
import { boot } from "playground/state/boot.js";

/** In shorter words one letter more or less, and one other letter, too often gives a word of someone else's. */
const SHORTEST_SLIP = 5;
const SHORTEST_WRONG_LETTER = 7;

/** A word's letters and digits, without what is left of an ampersand that HTML escaped. @param {string} word */
const bare = (word) => word.toLowerCase().replace(/^amp;|[^a-z0-9]/g, "");

/** Whether one letter is missing, extra or wrong, or two are swapped. @type {(word: string, name: string) => boolean} */
function isSlip(word, name) {
  if (word.length < SHORTEST_SLIP) return false;
  const at = [...`${word} `].findIndex((letter, i) => letter !== name[i]);
  const [typed, right] = [word.slice(at), name.slice(at)];
  return (
    typed.slice(1) === right ||
    typed === right.slice(1) ||
    typed[1] + typed[0] + typed.slice(2) === right ||
    (word.length >= SHORTEST_WRONG_LETTER && typed.slice(1) === right.slice(1))
  );
}

/** @type {(word: string, names: string[]) => string | undefined} */
export const meantBy = (word, names) =>
  names.find((name) => bare(name) === bare(word)) ?? names.find((name) => isSlip(bare(word), bare(name)));

/** The parts that `hide` or `show` lists. @type {(list: string) => string[]} */
export const namesIn = (list) => list.match(/[\w-]+/g) ?? [];

/**
 * Names the first of a link's fields that is plainly a misspelling of one of ours, or that lists an unknown part.
 * @param {Map<string, string>} given
 * @returns {import("playground/model/notices.js").Notice | undefined}
 */
export function misspeltIn(given) {
  const names = boot.fields.map(({ name }) => name);
  for (const [field, text] of given) {
    if (text === "null") continue;
    const listsParts = field === "hide" || field === "show";
    const name = listsParts && namesIn(text).find((each) => !boot.parts.includes(each));
    const meant = name ? meantBy(name, boot.parts) : !names.includes(field) && meantBy(field, names);
    const type = name ? (meant ? "link_misspelt_part" : "link_part") : "link_misspelt";
    if (name || meant) return { type, lasting: true, ctx: { field, name, meant } };
  }
}
