/** Writing MathML. */
import { t } from "playground/ui/words.js";

/** @typedef {Element | string} Term */

/**
 * A string becomes a number, a name or a sign by its look, and "1/8" a fraction. An element is copied, so it may stand twice.
 * @param {Term} term
 * @returns {Element}
 */
function node(term) {
  if (typeof term !== "string") return /** @type {Element} */ (term.cloneNode(true));
  if (/^\d+\/\d+$/.test(term)) return m("mfrac", ...term.split("/"));
  const tag = /^−?\d/.test(term) ? "mn" : /^\p{L}$/u.test(term) ? "mi" : "mo";
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.textContent = term;
  if (tag === "mo") element.setAttribute("stretchy", "false");
  const space = { ln: "0.15em", "|": "0.05em" }[term];
  if (space) for (const side of ["lspace", "rspace"]) element.setAttribute(side, space);
  return element;
}

/**
 * @param {string} tag
 * @param {Term[]} terms
 */
export function m(tag, ...terms) {
  const element = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  element.append(...terms.map(node));
  return element;
}

/** @param {Term[]} terms */
export const row = (...terms) => m("mrow", ...terms);
/** @param {Term[]} terms */
export const math = (...terms) => m("math", ...terms);
/** @type {(top: Term[], bottom: Term[]) => Element} */
export const over = (top, bottom) => m("mfrac", row(...top), row(...bottom));
/** @type {(base: string, index: Term | number) => Element} */
export const sub = (base, index) => m("msub", base, typeof index === "number" ? String(index) : index);
/** @param {Term[]} power */
export const exp = (...power) => m("msup", "e", row(...power));
/** @param {Term[]} terms */
export const equals = (...terms) => math(row(), "=", ...terms);
/** @param {string} key */
export const words = (key) => Object.assign(m("mtext"), { textContent: t(key) });
