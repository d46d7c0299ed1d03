/** The theme's colours and sizes, which the style sheet declares, for what is drawn without it. */
import { state, update, watch } from "playground/state/store.js";

/**
 * @typedef {object} Look
 * @property {string[]} classes
 * @property {string} ink
 * @property {string} muted
 * @property {string} line
 * @property {string} paper
 * @property {string} font
 * @property {number} rem In pixels.
 * @property {number} ratio The screen's pixels to one of the page's.
 */

/** The same value as `state.look`, which is the key to watch. @type {Look} */
export let look = { classes: [], ink: "", muted: "", line: "", paper: "", font: "", rem: 14, ratio: 1 };

export const COLOURS = 10;

export function readLook() {
  const style = getComputedStyle(document.documentElement);
  /** Each colour is declared as light-dark(a, b). @param {string} name */
  const colour = (name) => style.getPropertyValue(`--${name}`).match(/#\w{6}/g)?.[isDark() ? 1 : 0] ?? "";
  const now = {
    classes: Array.from({ length: COLOURS }, (_, k) => colour(`class-${k}`)),
    ink: colour("ink"),
    muted: colour("muted"),
    line: colour("line"),
    paper: colour("paper"),
    font: style.fontFamily,
    rem: Number.parseFloat(style.fontSize),
    ratio: devicePixelRatio,
  };
  if (JSON.stringify(now) !== JSON.stringify(look)) look = now;
  update({ look });
}

const darkSystem = () => matchMedia("(prefers-color-scheme: dark)");
export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const isDark = () => (state.theme ? state.theme === "dark" : darkSystem().matches);

export function followLook() {
  addEventListener("resize", readLook);
  darkSystem().addEventListener("change", readLook);
  watch(["theme", "presenting"], readLook);
}

/** @param {number} k */
export const classColour = (k) => look.classes[k % COLOURS];
