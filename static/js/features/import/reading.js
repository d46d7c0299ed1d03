/** Reads the dialog's files, words what the reader says, and turns its answer into a request. */
import { readFiles } from "playground/client/reader.js";
import { noticeOf, refusal } from "playground/model/notices.js";
import { FRESH_VIEW, replaceRequest, showResult, startFrom } from "playground/state/edits.js";
import { defaultView, readLink } from "playground/state/link.js";
import { only, update } from "playground/state/store.js";
import { language, t, wordFor } from "playground/ui/words.js";

/** @import { Offer, Reading, Table } from "playground/client/reader.js" */
/** @import { Request } from "playground/model/types.js" */

/** The reader's own limit, checked here too so that a huge file is not sent only to be refused. */
const MOST_BYTES = 20_000_000;

/** @param {number} bytes */
const tooLarge = (bytes) => refusal("file_too_large", { megabytes: bytes / 1e6 });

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
 * @param {Record<string, Promise<Blob>>} files
 * @param {Reading} asked
 */
export async function readTable(files, asked) {
  const contents = await Promise.all(Object.entries(files).map(async ([name, bytes]) => [name, await bytes]));
  const spoken = language() === "zh" && !navigator.language.startsWith("zh") ? "zh" : navigator.language;
  /** @param {Reading} proposed */
  const read = (proposed) =>
    readFiles(Object.fromEntries(contents), { language: spoken, ...proposed, ...asked }).catch((error) => {
      // A server may have a lower limit of its own.
      const { type, ctx } = noticeOf(error);
      throw type === "body_too_large" ? tooLarge(ctx?.limit) : error;
    });
  if ("all_features" in asked || asked.x || asked.y) return read({});
  // All columns are proposed, unless they are just the one or two numbers of a plane.
  /** @param {Partial<Offer>} offer */
  const isPlane = ({ columns = [] }) =>
    columns.filter(({ role }) => role === "feature").length <= 2 &&
    !columns.some(({ role }) => role === "category");
  try {
    const table = await read({ all_features: true });
    if (table.saved_request || !isPlane(table)) return table;
  } catch (error) {
    const { ctx } = noticeOf(error);
    if (!ctx?.columns || !isPlane(ctx)) throw error;
  }
  return read({});
}

/** The reader calls a column without a heading by its place, in English. @param {string} text */
export const columnName = (text) =>
  text.replace(/^column (\d+)$/, (_, place) => t("import.column", { place }));

/**
 * A sentence of the reader's, with each setting called what its control is called.
 * @param {string} sentence
 * @param {string} [file] The further file that it is about.
 */
export function forDialog(sentence, file) {
  const message = sentence
    .replace(/\bcolumn (\d+)/g, (_, place) => t("import.column", { place }))
    .replace(/`(\w+)`/g, (all, part) => (wordFor(`reading.${part}`) ? `“${t(`reading.${part}`)}”` : all));
  return file ? t(`note.about.${file}`, { message }) : message;
}

/**
 * @param {Table} table
 * @returns {Request}
 */
export function dataOf(table) {
  const named = table.has_header || table.columns.length > 3;
  const { points, labels, sample_weights, test_points, test_labels, classes, bounds, categorical } = table;
  const { targets, test_targets } = table;
  const answers = targets ? { targets, test_targets } : { labels, test_labels, classes };
  const data = { points, ...answers, sample_weights, test_points, bounds, categorical };
  return {
    ...Object.fromEntries(Object.entries(data).filter(([, value]) => value !== null)),
    row_names: table.row_names?.some((name, row) => name !== String(row + 1)) ? table.row_names : undefined,
    feature_names: named ? table.feature_names.map(columnName) : undefined,
  };
}

/** Puts a table's points, or a saved run with its options and view, on the stage. @param {Table} table */
export function openTable(table) {
  if (!table.saved_request) return startFrom(dataOf(table));
  const { include: _parts, include_rounds: _rounds, ...saved } = table.saved_request;
  const { feature_names: _none, ...data } = dataOf(table);
  replaceRequest({ ...saved, ...data });
  if (table.saved_view) {
    const displayed = Object.keys(defaultView(({ group, name }) => group === "display" && name !== "tool"));
    update({ ...only(readLink(table.saved_view).moment, displayed), follow: false, playing: false });
  } else {
    update({ ...FRESH_VIEW });
    showResult();
  }
}
