/** What is typed or pasted into the table of points, read by the same reader as Import's files. */

import { readFiles } from "playground/client/reader.js";
import { isTemporary, noticeOf, refusal } from "playground/model/notices.js";
import { h } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { Reading } from "playground/client/reader.js" */
/** @import { Pasted, Slot } from "playground/features/draw/drawing.js" */

/** @type {(text: string, asked: Reading) => ReturnType<typeof readFiles>} */
const read = (text, asked) =>
  readFiles(
    { file: new Blob([text]) },
    { format: "text", label: "", target: "", id: "", turned: false, ...asked },
  );

/** A plain decimal, which needs no reader. Null for anything else. @param {string} text */
const plainNumber = (text) => (/^\s*-?\d{1,15}(\.\d+)?\s*$/.test(text) ? Number(text) + 0 : null);

/** @param {string} text */
async function readNumber(text) {
  const { points } = await read(`${text}\t0`, { separator: "tab", header: 0, x: 1 });
  return Number(points[0][0]) + 0;
}

/**
 * @param {string} text
 * @param {(Slot | "label")[]} slots The table's columns from the cell with the focus on; a number is a feature.
 * @returns {Promise<Pasted>}
 */
export async function readRows(text, slots) {
  const { columns, has_header } = await read(text, { all_features: true });
  // Row numbers that came along with a header are no part of the points.
  const names = columns.filter(({ kind }) => !has_header || kind !== "row_number").map(({ name }) => name);
  if (names.length > slots.length) throw refusal("too_many_columns");
  const numeric = slots.slice(0, names.length).flatMap((slot) => (slot === "label" ? [] : [slot]));
  const features = numeric.map((slot) => names[slots.indexOf(slot)]);
  const table = await read(text, {
    features,
    label: names[slots.indexOf("label")] ?? "",
    weight: "",
    subset: "",
  });
  const gaps = table.notes.find(({ type }) => type === "rows_left_out" || type === "rows_with_gaps");
  const odd = table.points.findIndex((values) =>
    values.some((value, i) => typeof value !== "number" || (numeric[i] === "weight" && value < 0)),
  );
  if (gaps || odd >= 0)
    throw refusal("bad_row", { row: gaps?.ctx.row_numbers[0] ?? odd + 1 + Number(has_header) });
  return { slots: numeric, values: /** @type {number[][]} */ (table.points), labels: table.labels };
}

/**
 * Why an entry was not taken.
 * @param {unknown} error
 * @param {string} [typed] What was typed into one cell; none for pasted rows.
 */
export function whyNot(error, typed) {
  const notice = noticeOf(error);
  const { row, value, small, large } = notice.ctx ?? {};
  if (isTemporary(notice)) return t("draw.unread");
  if (notice.type === "ambiguous_number") return t("draw.ambiguous", { value, small, large });
  if (typed !== undefined) return t("draw.not_a_number", { typed });
  return row ? t("draw.bad_row", { row }) : t("draw.bad_rows");
}

/**
 * A field for a number. What is typed stays until the number behind it changes; a wrong entry is taken back.
 * @param {() => (value: number) => void} saver Gives what saves to the row that is on show now.
 * @param {(message: string) => void} refuse
 * @param {number} least
 */
export function numberCell(saver, refuse, least) {
  async function onchange() {
    const [typed, save] = [input.value, saver()];
    input.value = input.defaultValue;
    try {
      const value = plainNumber(typed) ?? (await readNumber(typed));
      if (value >= least) save(value);
      else refuse(t("draw.negative", { typed }));
    } catch (error) {
      refuse(whyNot(error, typed));
    }
  }
  const input = h("input", { type: "text", autocomplete: "off", spellcheck: "false", onchange });
  return input;
}
