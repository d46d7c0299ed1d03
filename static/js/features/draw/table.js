/** Exact coordinates, classes and starting weights. One page of rows exists at a time, however many points. */
import { numberCell, readRows, whyNot } from "playground/features/draw/cells.js";
import {
  addPoints,
  drawing,
  erasePoints,
  fillRows,
  isCurve,
  middleOf,
  rangesOf,
  relabelPoints,
} from "playground/features/draw/drawing.js";
import { legendOf } from "playground/features/draw/palette.js";
import { className } from "playground/model/wording.js";
import { state, update, watch } from "playground/state/store.js";
import { button, CLOSE_ICON, fill, h, iconButton } from "playground/ui/dom.js";
import { showOverflow } from "playground/ui/overflow.js";
import { namesOf } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Drawing } from "playground/features/draw/drawing.js" */
/** @import { Label } from "playground/model/types.js" */

const PAGE = 25;
/** @type {Record<string, number>} */
const ROW_KEYS = { ArrowUp: -1, ArrowDown: 1, Enter: 1, PageUp: -PAGE, PageDown: PAGE };

/**
 * One line of the table, which shows whichever point it is given.
 * @param {number} features
 * @param {string[]} classNames
 * @param {(message: string) => void} refuse
 */
function line(features, classNames, refuse) {
  let row = -1;
  /** @type {Drawing} */
  let drawn;
  /** @param {import("playground/features/draw/drawing.js").Slot} slot */
  const saver = (slot) => {
    const at = row;
    return (/** @type {number} */ value) => fillRows(at, { slots: [slot], values: [[value]], labels: [] });
  };
  const coordinates = Array.from({ length: features }, (_, feature) =>
    numberCell(() => saver(feature), refuse, -Infinity),
  );
  const select = h(
    "select",
    { onchange: () => relabelPoints([row], drawn.classes[select.selectedIndex]) },
    classNames.map((name) => h("option", {}, name)),
  );
  const target = numberCell(() => saver("target"), refuse, -Infinity);
  const weight = numberCell(() => saver("weight"), refuse, 0);
  const erase = iconButton("draw.tool.erase", CLOSE_ICON, () => erasePoints([row]));
  const number = h("th", { scope: "row" });
  const fields = [...coordinates, classNames.length ? select : target, weight, erase];
  const element = h(
    "tr",
    {
      onfocusin: () => update({ hover: (state.run?.rows.indexOf(row) ?? row) + 1 }),
      onfocusout: () => update({ hover: 0 }),
    },
    number,
    fields.map((field) => h("td", {}, field)),
  );

  /** @type {(now: Drawing, at: number, headings: string[]) => void} */
  function show(now, at, headings) {
    drawn = now;
    element.hidden = at >= now.points.length;
    if (element.hidden) return;
    if (at !== row) {
      row = at;
      number.textContent = String(row + 1);
      fields.forEach((field, i) => {
        field.ariaLabel = t("draw.cell", { column: headings[i], point: row + 1 });
      });
    }
    const values = [...now.points[row], now.labels[row], now.sample_weights?.[row] ?? 1].map(String);
    [...coordinates, target, weight].forEach((input, i) => {
      if (input.defaultValue !== values[i]) input.value = input.defaultValue = values[i];
    });
    select.selectedIndex = now.classes.indexOf(now.labels[row]);
  }
  return { element, fields, show };
}

/**
 * @param {() => Label} chosenClass
 * @param {(message: string) => void} refuse
 */
export function pointsTable(chosenClass, refuse) {
  let [page, count, built] = [0, 0, ""];
  /** @type {ReturnType<typeof line>[]} */
  let lines = [];
  const table = h("table", { tLabel: "draw.table", onkeydown, onpaste });
  const scroller = showOverflow(h("div", { class: "scrolls" }, table));
  const add = button("draw.add_row", addRow, { class: "small" });
  const pageField = h("input", {
    type: "number",
    min: 1,
    tLabel: "draw.page",
    onchange: () => turnTo(Math.floor(pageField.valueAsNumber || 1) - 1),
  });
  const pageCount = h("span", {});
  const pager = h(
    "div",
    { class: "pager" },
    iconButton("draw.previous_page", "M10 4L6 8l4 4", () => turnTo(page - 1)),
    pageField,
    pageCount,
    iconButton("draw.next_page", "M6 4l4 4-4 4", () => turnTo(page + 1)),
  );

  /** @type {(headings: string[], features: number, classNames: string[]) => void} */
  function build(headings, features, classNames) {
    const focused = focusedCell();
    lines = Array.from({ length: PAGE }, () => line(features, classNames, refuse));
    const heads = ["#", ...headings.slice(0, -1)].map((text) => h("th", { scope: "col", title: text }, text));
    const body = lines.map(({ element }) => element);
    fill(table, h("thead", {}, h("tr", {}, heads, h("td", {}))), h("tbody", {}, body));
    if (focused) lines[focused.place].fields[focused.column]?.focus();
  }

  function render() {
    const [drawn, { run }] = [state.tool && drawing(), state];
    if (!drawn || !run) return;
    const features = rangesOf(drawn.bounds).length;
    const legend = legendOf(run, drawn.classes);
    const classNames = drawn.classes.map((label) => className(legend, label));
    const headings = [
      ...Array.from({ length: features }, (_, feature) => namesOf(run)[feature] ?? ""),
      ...[classNames.length ? "draw.class" : "table.target", "draw.weight", "draw.tool.erase"].map((key) =>
        t(key),
      ),
    ];
    const signature = JSON.stringify([headings, classNames]);
    if (signature !== built) build(headings, features, classNames);
    built = signature;
    count = drawn.points.length;
    const pages = Math.max(Math.ceil(count / PAGE), 1);
    page = Math.min(Math.max(page, 0), pages - 1);
    const focused = focusedCell();
    for (const [place, { show }] of lines.entries()) show(drawn, page * PAGE + place, headings);
    // The last row was erased from under the keyboard.
    if (focused && lines[focused.place].element.hidden)
      (lines[focused.place - 1]?.fields[focused.column] ?? add).focus();
    pager.hidden = pages === 1;
    pageField.value = String(page + 1);
    pageCount.textContent = `/ ${pages}`;
  }

  function focusedCell() {
    const cell = table.querySelector("tbody td:focus-within");
    if (!(cell instanceof HTMLTableCellElement)) return null;
    return { place: lines.findIndex(({ element }) => element.contains(cell)), column: cell.cellIndex - 1 };
  }

  /** @param {number} to */
  function turnTo(to) {
    page = to;
    render();
  }

  /** Brings a row into view, scrolling the table alone. @param {number} row */
  function reveal(row) {
    turnTo(Math.floor(row / PAGE));
    const { element } = lines[row % PAGE];
    scroller.scrollTop = element.offsetTop - (scroller.clientHeight - element.offsetHeight) / 2;
  }

  /** @type {(row: number, column: number) => void} */
  function focus(row, column) {
    reveal(row);
    const field = lines[row % PAGE].fields[column];
    field.focus();
    if (field instanceof HTMLInputElement) field.select();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const [{ target, key }, at] = [event, focusedCell()];
    if (!at || !(target instanceof HTMLInputElement) || event.isComposing) return;
    if (key === "Escape") target.value = target.defaultValue;
    // With nothing typed, a field has nothing of its own to undo, so the page's shortcuts get the key.
    if ((event.ctrlKey || event.metaKey) && /^[zy]$/i.test(key) && target.value === target.defaultValue) {
      event.preventDefault();
      dispatchEvent(new KeyboardEvent("keydown", event));
    }
    if (!ROW_KEYS[key]) return;
    event.preventDefault();
    // Leaving the field saves it, before its line is given to another point.
    target.blur();
    focus(Math.min(Math.max(page * PAGE + at.place + ROW_KEYS[key], 0), count - 1), at.column);
  }

  /** Several cells fill the table from the cell with the focus, as in a spreadsheet. @param {ClipboardEvent} event */
  async function onpaste(event) {
    const [text, at, drawn] = [event.clipboardData?.getData("text/plain") ?? "", focusedCell(), drawing()];
    if (!at || !drawn || !/[\t\r\n]|[,;，] |,.*,/.test(text.trim())) return;
    event.preventDefault();
    event.stopPropagation();
    const row = page * PAGE + at.place;
    const slots = [
      ...rangesOf(drawn.bounds).keys(),
      .../** @type {const} */ ([drawn.classes.length ? "label" : "target", "weight"]),
    ];
    try {
      fillRows(row, await readRows(text, slots.slice(at.column)), chosenClass());
    } catch (error) {
      refuse(whyNot(error));
    }
  }

  function addRow() {
    const drawn = drawing();
    if (!drawn) return;
    addPoints([middleOf(drawn.bounds)], isCurve(drawn) ? (drawn.labels.at(-1) ?? 5) : chosenClass());
    focus(drawn.points.length, 0);
  }

  watch(["request", "run", "tool", "look", "language"], render);
  return {
    element: h("div", { class: "points" }, scroller, h("div", { class: "heading" }, add, pager)),
    reveal,
  };
}
