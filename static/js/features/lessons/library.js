/** The lessons on offer, and their words. docs/lessons.md describes the format. */
import { fetchJson, keepTrying } from "playground/client/files.js";
import { boot } from "playground/state/boot.js";
import { h } from "playground/ui/dom.js";
import { language } from "playground/ui/words.js";

/**
 * @typedef {string | Record<string, string>} Text
 * @typedef {{text: Text, state?: string, watch?: string[], cover?: string[], figure?: "z", table?: Text[][]}} Scene
 * @typedef {{text: Text, choices: Text[], right: number, answer: Scene}} Question
 * @typedef {Scene & {question?: Question}} Step
 * @typedef {{name: string, title: Text, summary?: Text, state?: string, steps: Step[]}} Lesson
 */

/** @param {string} name */
const file = (name) => keepTrying(() => fetchJson(`lessons/${name}.json`));

/**
 * The instructor's lessons, then the built-in ones whose names they leave free.
 * @returns {Promise<Lesson[]>}
 */
export async function loadLessons() {
  /** @type {Lesson[]} */
  const own = boot.lessons ?? [];
  /** @type {string[]} */
  const names = await file("index");
  const free = names.filter((name) => !own.some((lesson) => lesson.name === name));
  return [...own, ...(await Promise.all(free.map(async (name) => ({ name, ...(await file(name)) }))))];
}

/**
 * A text in the reader's language if it has that, with each number in place of its braces.
 * @param {Text} text
 */
export function worded(text) {
  const words = typeof text === "string" ? text : (text[language()] ?? Object.values(text)[0]);
  return words.replace(/\{[A-Za-z][^{}=]*= ([^{}]*)\}/g, "$1").replace(/ ([=×]) /g, "\u00a0$1\u00a0");
}

/** A line with its **bold** parts. @param {string} line */
export const emphasised = (line) => line.split("**").map((part, i) => (i % 2 ? h("b", {}, part) : part));

/** A paragraph a line. One that is all bold stands apart, as a formula does. @param {Text} text */
export const paragraphs = (text) =>
  worded(text)
    .split(/\n+/)
    .map((line) => h("p", { class: /^\*\*[^*]+\*\*$/.test(line) && "apart" }, emphasised(line)));
