/** A row typed in, for the model to explain. It is the view's `typed` field: the cells as JSON. */
import { cellText } from "playground/model/wording.js";
import { usedFeatures } from "playground/panels/model/rows.js";
import { state, update } from "playground/state/store.js";
import { fill, h } from "playground/ui/dom.js";
import { vocabularyOf } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Cell, Feature, Point } from "playground/model/types.js" */

/** @type {(feature: Feature, cell: any) => boolean} */
const fits = ({ categories, missing }, cell) =>
  cell === null ? missing : (categories?.includes(cell) ?? Number.isFinite(cell));

/** The row that this text holds, if it is one of this run's. @type {(run: Run, text: string) => Point | undefined} */
export function typedRow({ columns }, text) {
  try {
    const cells = JSON.parse(text);
    if (cells.length === columns.length && columns.every((column, at) => fits(column, cells[at])))
      return [...cells];
  } catch {
    // No row has been typed, or a link has damaged it.
  }
}

/** A field for each feature that the run uses, the most important first. It starts from the point on show. */
export class RowForm {
  element = h("div", { class: "row-form", role: "group", tLabel: "model.type" });
  /** @type {Point} */
  #point = [];
  /** @type {[Run?, string?]} */
  #madeFor = [];
  /** For each field, what makes it show the point's cell. @type {(() => void)[]} */
  #syncs = [];

  /** @type {(run: Run, point: Point) => void} */
  show(run, point) {
    this.#point = point;
    if (this.#madeFor[0] !== run || this.#madeFor[1] !== state.language) {
      this.#madeFor = [run, state.language];
      this.#syncs = [];
      const { names } = vocabularyOf(run);
      const fields = usedFeatures(run).map((at) => {
        const control = run.columns[at].categories ? this.#menu(run, at) : this.#number(run, at);
        return h("label", { title: names[at] }, h("span", {}, names[at]), control);
      });
      fill(this.element, fields);
    }
    for (const sync of this.#syncs) sync();
  }

  /** @type {(at: number, cell: Cell) => void} */
  #set(at, cell) {
    update({ point: 0, typed: JSON.stringify(this.#point.with(at, cell)) });
  }

  /** @type {(run: Run, at: number) => HTMLElement} */
  #menu(run, at) {
    const { categories, missing } = run.columns[at];
    const [cells, words] = [[...(categories ?? []), ...(missing ? [null] : [])], vocabularyOf(run)];
    const menu = h(
      "select",
      { onchange: () => this.#set(at, cells[menu.selectedIndex]) },
      cells.map((cell) => h("option", {}, cellText(cell, words))),
    );
    this.#syncs.push(() => {
      menu.selectedIndex = cells.indexOf(this.#point[at]);
    });
    return menu;
  }

  /** @type {(run: Run, at: number) => HTMLElement} */
  #number(run, at) {
    const { missing } = run.columns[at];
    const sync = () => {
      input.value = String(this.#point[at] ?? "");
    };
    const input = h("input", {
      type: "number",
      step: "any",
      required: !missing,
      placeholder: missing && t("missing"),
      oninput: () => input.checkValidity() && this.#set(at, input.value ? input.valueAsNumber : null),
      // What is not a number does not stay, as though it were in use.
      onblur: sync,
    });
    this.#syncs.push(() => input === document.activeElement || sync());
    return input;
  }
}
