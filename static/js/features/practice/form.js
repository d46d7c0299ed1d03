/** One round's cells: the stump, its error and alpha, and the new weights. */
import { LONGEST_ENTRY, stumpFields } from "playground/features/practice/answers.js";
import { notationOf } from "playground/methods/index.js";
import { learnerOf } from "playground/model/learners.js";
import { coordinate } from "playground/model/numbers.js";
import { update } from "playground/state/store.js";
import { fill, h } from "playground/ui/dom.js";
import { chip, namesOf, ruleText } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Entries } from "playground/features/practice/answers.js" */
/** @import { Cell, Report } from "playground/features/practice/report.js" */
/** @import { Point } from "playground/model/types.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { Stump } from "playground/model/types.js" */

/** @type {Cell[]} */
const CELLS = ["stump", "error", "alpha", "weights"];

/** A phone's number pad has no slash, so the focused cell brings its own. @param {HTMLInputElement} input */
function withSlash(input) {
  function onclick() {
    input.setRangeText("/", input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input", { bubbles: true }));
  }
  /** The cell keeps the focus, and the keyboard stays up. @param {Event} event */
  const onmousedown = (event) => event.preventDefault();
  const slash = { type: "button", class: "slash", tabindex: -1, tLabel: "practice.slash" };
  return h("span", { class: "cell" }, input, h("button", { ...slash, onmousedown, onclick }, "/"));
}

/** @type {(name: string, value: string | undefined) => HTMLInputElement} */
const numberInput = (name, value) =>
  h("input", {
    type: "text",
    value,
    inputmode: "decimal",
    enterkeyhint: "next",
    autocomplete: "off",
    maxlength: LONGEST_ENTRY,
    "aria-label": name,
  });

export class RoundForm {
  #verdict = h("p", { class: "remark", id: "verdict", role: "status" });
  #foot = h("div", { class: "heading" }, h("span", { class: "hint", t: "practice.forms" }));

  /**
   * @param {Report} report
   * @param {Run} run
   * @param {Entries} entries
   * @param {{edited: () => void, submit: () => void}} on
   */
  constructor(report, run, entries, on) {
    this.stumps = report.stumps;
    this.select = this.#stumpChoice(run, entries.stump);
    const [error, alpha] = /** @type {const} */ (["error", "alpha"]).map((cell) =>
      numberInput(t(`practice.${cell}`), entries[cell]),
    );
    const weights = run.points.map((_, row) =>
      numberInput(t("practice.weight_of", { point: row + 1 }), entries.weights[row]),
    );
    /** @type {(HTMLInputElement | HTMLSelectElement)[]} */
    this.cells = [this.select, error, alpha, ...weights];
    /** @type {(key: string, control: HTMLElement) => HTMLElement} */
    const line = (key, control) => h("label", { class: "entry" }, h("span", { t: key }), control);
    this.#foot.append(
      h("button", { type: "button", class: "primary", t: "practice.check", onclick: on.submit }),
    );
    // Not a <form>: a sandboxed frame may not submit one.
    this.element = h(
      "div",
      {
        class: "cells",
        oninput: (/** @type {Event} */ event) => {
          this.#unmark(/** @type {HTMLInputElement} */ (event.target));
          on.edited();
        },
        onkeydown: (/** @type {KeyboardEvent} */ event) => this.#onKey(event, on.submit),
      },
      line("practice.stump", this.select),
      line("practice.error", withSlash(error)),
      line("practice.alpha", withSlash(alpha)),
      weightTable(report, run, weights),
      this.#verdict,
      this.#foot,
    );
  }

  /** @returns {Entries} */
  get entries() {
    const [, error, alpha, ...weights] = this.cells.map((cell) => cell.value);
    return { stump: this.stumps[this.select.selectedIndex - 1], error, alpha, weights };
  }

  /**
   * @param {Run} run
   * @param {Stump | undefined} chosen
   */
  #stumpChoice(run, chosen) {
    const key = JSON.stringify(chosen && stumpFields(chosen));
    const options = this.stumps.map((stump) =>
      h("option", { selected: JSON.stringify(stumpFields(stump)) === key }, ruleText(run, learnerOf(stump))),
    );
    const prompt = h("option", { value: "", t: "practice.choose" });
    return h("select", { tLabel: "practice.stump" }, prompt, options);
  }

  /**
   * Enter goes on to the next empty cell, and checks if there is none.
   * @param {KeyboardEvent} event
   * @param {() => void} submit
   */
  #onKey(event, submit) {
    if (event.key !== "Enter" || event.isComposing || !(event.target instanceof HTMLInputElement)) return;
    const next = this.cells.slice(this.cells.indexOf(event.target) + 1).find((cell) => !cell.value);
    if (next) next.focus();
    else submit();
  }

  /** Clears an edited cell's tick or cross. A new stump clears them all. @param {HTMLInputElement | HTMLSelectElement} edited */
  #unmark(edited) {
    for (const cell of edited === this.select ? this.cells : [edited]) {
      cell.classList.remove("right");
      cell.removeAttribute("aria-invalid");
      cell.removeAttribute("aria-describedby");
    }
  }

  /**
   * Ticks the cells that are right, and goes to the first that is wrong or empty.
   * @param {Report} report
   */
  mark({ cell, wrong }) {
    const first = CELLS.indexOf(cell ?? "stump");
    const at = wrong ? first + (wrong.point ?? 0) : this.cells.findIndex((each) => !each.value.trim());
    const target = this.cells[at];
    this.#unmark(this.select);
    for (const each of this.cells.slice(0, at)) each.classList.toggle("right", Boolean(each.value.trim()));
    if (wrong) target.ariaInvalid = "true";
    target.setAttribute("aria-describedby", this.#verdict.id);
    this.say(wrong ? t(`slip.${wrong.type}`) : t(at ? "practice.so_far" : "practice.begin"), target);
    this.#verdict.classList.toggle("wrong", Boolean(wrong));
    target.focus();
    this.#verdict.scrollIntoView({ block: "nearest" });
  }

  /**
   * @param {string} text
   * @param {HTMLElement} [about] The cell to say it under; otherwise it stands by the button.
   */
  say(text, about) {
    this.element.querySelector("tr.said")?.remove();
    const row = about?.closest("tr");
    if (row) row.after(h("tr", { class: "said" }, h("td", { colspan: row.cells.length }, this.#verdict)));
    else if (about) about.closest(".entry")?.after(this.#verdict);
    else this.#foot.before(this.#verdict);
    fill(this.#verdict, text);
  }
}

/**
 * @param {Report} report
 * @param {Run} run
 * @param {HTMLInputElement[]} inputs
 */
function weightTable({ weights, weight_fractions }, run, inputs) {
  const headings = [
    "#",
    ...namesOf(run),
    ...["label", "weight", "new_weight"].map((key) => t(`practice.${key}`)),
  ];
  /** @type {(point: Point, row: number) => HTMLElement} */
  const line = (point, row) =>
    h(
      "tr",
      { onfocusin: () => update({ hover: row + 1 }), onfocusout: () => update({ hover: 0 }) },
      h("th", { scope: "row" }, row + 1),
      point.map((value) => h("td", {}, coordinate(Number(value)))),
      h("td", {}, chip(run, run.labels[row])),
      h("td", {}, weight_fractions[row] ?? notationOf(run).decimal(weights[row])),
      h("td", {}, withSlash(inputs[row])),
    );
  const head = headings.map((text) => h("th", { scope: "col" }, text));
  return h("table", {}, h("tr", {}, head), run.points.map(line));
}
