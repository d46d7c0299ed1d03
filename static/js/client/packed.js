/** Reads what a one-file export holds as gzipped base64. */
import { fromBase64 } from "playground/model/run.js";

/** @param {string} name */
export function unpack(name) {
  const bytes = fromBase64(document.getElementById(`packed-${name}`)?.textContent ?? "");
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "text/javascript;charset=utf-8" } });
}

/** @param {string} name */
export const scriptAddress = async (name) => URL.createObjectURL(await unpack(name).blob());
