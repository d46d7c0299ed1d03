/** What all figures share. */
import { look } from "playground/ui/look.js";

/**
 * How far along a range a value lies. Halves keep the difference of huge bounds finite.
 * @param {number} value
 * @param {import("playground/model/types.js").Range} range
 */
export const along = (value, [low, high]) => (value / 2 - low / 2) / (high / 2 - low / 2);

/** Plotly reads tags and entities in its labels; users' names must stay text. @param {unknown} text */
export const plain = (text) => String(text).replace(/[&<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** @param {Record<string, any>} [own] */
export const axis = (own) => ({
  fixedrange: true,
  automargin: false,
  zeroline: false,
  gridcolor: look.line,
  ticklabelstandoff: 4,
  ...own,
});

/** @param {Record<string, any>} own */
export const layout = (own) => ({
  font: { family: look.font, size: 0.85 * look.rem, color: look.muted },
  paper_bgcolor: "rgba(0,0,0,0)",
  plot_bgcolor: "rgba(0,0,0,0)",
  showlegend: false,
  ...own,
});
