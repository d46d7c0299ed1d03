/** Style sheets that the first picture does not need. */
import { loadElement } from "playground/client/files.js";
import { h } from "playground/ui/dom.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name A file of static/css, without its ending. */
export function loadStyle(name) {
  if (!sheets.has(name)) {
    const href = import.meta.resolve(`styles/${name}.css`);
    sheets.set(
      name,
      loadElement(() => h("link", { rel: "stylesheet", href })),
    );
  }
  return sheets.get(name);
}
