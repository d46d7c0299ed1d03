/** Style sheets that the first picture does not need. */
import { h } from "playground/ui/dom.js";

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/** @param {string} name A file of static/css, without its ending. */
export function loadStyle(name) {
  if (!sheets.has(name)) {
    const href = import.meta.resolve(`styles/${name}.css`);
    const loaded = new Promise((done) => {
      document.head.append(h("link", { rel: "stylesheet", href, onload: done, onerror: done }));
    });
    sheets.set(name, loaded);
  }
  return sheets.get(name);
}
