/** The theme's colours and sizes, which the style sheet declares, for what is drawn without it. */

/**
 * @typedef {object} Look
 * @property {string[]} classes
 * @property {string} ink
 * @property {string} muted
 * @property {string} line
 * @property {string} paper
 * @property {string} font
 * @property {number} rem In pixels.
 */

/** @type {Look} */
export const look = { classes: [], ink: "", muted: "", line: "", paper: "", font: "", rem: 14 };

export const COLOURS = 10;

export function readLook() {
  const style = getComputedStyle(document.documentElement);
  /** Each colour is declared as light-dark(a, b). @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`).match(/#\w{6}/g)?.[isDark() ? 1 : 0] ?? "";
  Object.assign(look, {
    classes: Array.from({ length: COLOURS }, (_, k) => colour(`class-${k}`)),
    ink: colour("ink"),
    muted: colour("muted"),
    line: colour("line"),
    paper: colour("paper"),
    font: style.fontFamily,
    rem: Number.parseFloat(style.fontSize),
  });
}

export const prefersDark = matchMedia("(prefers-color-scheme: dark)");
export const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

export const isDark = () =>
  (document.documentElement.dataset.theme || (prefersDark.matches ? "dark" : "")) === "dark";

/** @param {number} k */
export const classColour = (k) => look.classes[k % COLOURS];
