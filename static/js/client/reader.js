/** Sends files to the reader of tables. The page has no parser of its own. */
import { call } from "playground/client/client.js";

/**
 * @typedef {string | number | boolean | (string | number)[]} Setting
 * @typedef {Record<string, Setting>} Reading Any parts of a reading, by their names in the API.
 * @typedef {{name: string, kind: string, role: string, feature: boolean, label: boolean}} Column
 * @typedef {{reading: Record<string, Setting | null>, menus: Record<string, string[]>, columns: Column[], preview: string[][]}} Offer
 *   How a file was read. An answer holds it, and so does a refusal's `ctx`.
 * @typedef {Omit<import("playground/types.js").ImportResponse, keyof Offer> & Offer} Table
 */

/**
 * @param {Record<string, Blob>} files The table as `file`, and any of `labels`, `test` and `test_labels`.
 * @param {Reading} asked
 * @returns {Promise<Table>}
 */
export async function readFiles(files, asked) {
  const form = new FormData();
  for (const [name, content] of Object.entries(files)) form.append(name, content);
  const body = Object.keys(files).length > 1 ? await new Response(form).blob() : files.file;
  const query = Object.entries(asked).map(([part, value]) => [
    part,
    Array.isArray(value) ? value.map(String) : String(value),
  ]);
  return call("import", body, Object.fromEntries(query));
}
