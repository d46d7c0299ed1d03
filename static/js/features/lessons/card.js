/** A lesson's step in words: its text, its question and the answer. */
import { emphasised, paragraphs, worded } from "playground/features/lessons/library.js";
import { disable, h } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { Question, Scene, Step, Text } from "playground/features/lessons/library.js" */

/** Stands for the reader's choice when the answer was revealed without one. */
export const REVEALED = 0;

/** The first row and the first column are headings. @param {Text[][]} rows */
function table(rows) {
  /** @type {(cell: Text, scope: string | false) => HTMLElement} */
  const cellOf = (cell, scope) => h(scope ? "th" : "td", { scope }, emphasised(worded(cell)));
  const lines = rows.map((row, down) => {
    const cells = row.map((cell, across) => cellOf(cell, down === 0 ? "col" : across === 0 && "row"));
    return h("tr", {}, cells);
  });
  return h("table", {}, lines);
}

/** @param {Scene} scene */
const told = (scene) => [...paragraphs(scene.text), scene.table && table(scene.table)];

/**
 * @param {Question} question
 * @param {number | undefined} chosen Counted from 1.
 * @param {(choice: number) => void} choose
 */
function choices({ text, choices, right }, chosen, choose) {
  const open = chosen === undefined;
  const buttons = choices.map((choice, i) => {
    const mark = open ? "" : i + 1 === right ? "right" : i + 1 === chosen ? "wrong" : "other";
    const words = h("span", {}, emphasised(worded(choice)));
    const element = h("button", { type: "button", class: mark, onclick: () => choose(i + 1) }, words);
    return disable(element, !open && t("lesson.answered"));
  });
  return h(
    "div",
    { class: "question", role: "group", "aria-labelledby": "asked" },
    h("p", { id: "asked" }, emphasised(worded(text))),
    h("div", { class: "choices" }, buttons),
  );
}

/**
 * @param {Step} step
 * @param {number | undefined} chosen
 * @param {(choice: number) => void} choose
 */
export function stepContent(step, chosen, choose) {
  const { question } = step;
  if (!question) return told(step);
  const outcome = chosen === question.right ? "right" : chosen === REVEALED ? "revealed" : "wrong";
  const verdict = t(`lesson.${outcome}`, { answer: worded(question.choices[question.right - 1]) });
  return [
    ...told(step),
    choices(question, chosen, choose),
    chosen !== undefined &&
      h("div", { class: "answer", tabindex: -1 }, h("p", {}, h("b", {}, verdict)), told(question.answer)),
  ];
}
