/** Reads what a one-file export holds as gzipped base64. */

/** @param {string} name */
export function unpack(name) {
  const text = atob(document.getElementById(`packed-${name}`)?.textContent ?? "");
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": "text/javascript;charset=utf-8" } });
}

/** @param {string} name */
export const scriptAddress = async (name) => URL.createObjectURL(await unpack(name).blob());
