/** Sends a table to the reader, and turns its answer into a request. */
import { call } from "playground/client/client.js";
import { noticeOf, refusal } from "playground/model/notices.js";
import { replaceRequest, showResult, startFrom } from "playground/state/edits.js";
import { update } from "playground/state/store.js";
import { t } from "playground/ui/words.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Label, Request } from "playground/model/types.js" */

/**
 * @typedef {{name: string, feature: boolean, label: boolean}} Column
 * @typedef {{x?: string | null, y?: string | null, label?: string | null}} Chosen
 * @typedef {{columns: Column[], preview: string[][]}} Offer
 */

/**
 * @typedef {object} Table
 * @property {number[][]} points
 * @property {Label[]} labels
 * @property {number[] | null} sample_weights
 * @property {number[][] | null} test_points
 * @property {Label[] | null} test_labels
 * @property {string[]} feature_names
 * @property {boolean} has_header
 * @property {Chosen} chosen
 * @property {Column[]} columns
 * @property {string[][]} preview
 * @property {Notice[]} notes
 * @property {(Request & {include?: unknown, include_rounds?: unknown}) | null} saved_request
 */

/** The reader's own limit, checked here too so that a huge file is not sent only to be refused. */
const MOST_BYTES = 20_000_000;

/** @param {number} bytes */
const tooLarge = (bytes) => refusal("file_too_large", { limit: `${bytes / 1e6} MB` });

/**
 * A copy of the bytes, which stays readable if the file is saved again while its columns are being chosen.
 * @param {Blob | string} source
 */
export async function bytesOf(source) {
  const blob = new Blob([source]);
  if (blob.size > MOST_BYTES) throw tooLarge(MOST_BYTES);
  try {
    return new Blob([await blob.arrayBuffer()]);
  } catch {
    throw refusal("unreadable_file");
  }
}

/**
 * @param {Blob} bytes
 * @param {Chosen} chosen
 * @returns {Promise<Table>}
 */
export async function readTable(bytes, chosen) {
  const query = Object.entries(chosen).flatMap(([part, name]) => (name ? [[part, name]] : []));
  const table = await call("import", bytes, Object.fromEntries(query)).catch((error) => {
    // A server may have a lower limit of its own.
    const { type, ctx } = noticeOf(error);
    throw type === "body_too_large" ? tooLarge(ctx?.limit) : error;
  });
  const count = table.feature_names.length;
  if (count > 2) throw refusal("too_wide_to_draw", { count });
  return table;
}

/** The reader calls a column without a heading by its place, in English. @param {string} name */
export const columnName = (name) =>
  name.replace(/^column (\d+)$/, (_, place) => t("import.column", { place }));

/**
 * @param {Table} table
 * @returns {Request}
 */
export function dataOf(table) {
  const named = table.has_header || table.columns.length > 3;
  return {
    points: table.points,
    labels: table.labels,
    sample_weights: table.sample_weights ?? undefined,
    test_points: table.test_points ?? undefined,
    test_labels: table.test_labels ?? undefined,
    feature_names: named ? table.feature_names.map(columnName) : undefined,
  };
}

/** Puts a table's points, or a saved run with all its options, on the stage. @param {Table} table */
export function openTable(table) {
  if (!table.saved_request) return startFrom(dataOf(table));
  const { include: _parts, include_rounds: _rounds, ...saved } = table.saved_request;
  replaceRequest({
    ...dataOf(table),
    ...saved,
    points: table.points,
    test_points: table.test_points ?? undefined,
  });
  update({ point: 0 });
  showResult();
}
