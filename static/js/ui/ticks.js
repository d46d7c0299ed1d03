/** A scale as a Plotly axis: its range, and ticks that name its lanes. */
import { cellText } from "playground/model/wording.js";
import { look } from "playground/ui/look.js";
import { lettersIn, vocabularyOf } from "playground/ui/phrases.js";
import { along, plain } from "playground/ui/plotly.js";
import { LANE_NAME, labelWidth, sharedDigits } from "playground/ui/tick-room.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Scale } from "playground/model/scales.js" */
/** @import { Range } from "playground/model/types.js" */

/** A letter's width, in rem. */
const LETTER = 0.48;

/** Round numbers in a span, at least one and no more than `count`. @type {(span: Range, count: number) => number[]} */
function roundNumbers([low, high], count) {
  const power = Math.floor(Math.log10(high / count - low / count)) - 1;
  const [first, last] = [Math.ceil(low / 10 ** power), Math.floor(high / 10 ** power)];
  const stride = [10, 20, 50].find((each) => each * count >= last - first) ?? 100;
  const all = Array.from({ length: count }, (_, i) => (Math.ceil(first / stride) + i) * stride);
  const inside = all.filter((steps) => along(steps, [first, last]) < 0.96);
  return (inside.length ? inside : [Math.round(first / 2 + last / 2)]).map((steps) =>
    Number(`${steps}e${power}`),
  );
}

/** @type {(text: string, rem: number) => string} */
function shortened(text, rem) {
  const letters = [...text].slice(0, 80);
  if (LETTER * lettersIn(text) <= rem) return text;
  while (letters.length > 1 && LETTER * (lettersIn(letters.join("")) + 1) > rem) letters.pop();
  return `${letters.join("")}…`;
}

/**
 * @param {Run} run
 * @param {Scale} scale
 * @param {number} length The axis's, in pixels.
 * @param {boolean} [upright]
 */
export function ticksOf(run, { range, span, lanes }, length, upright = false) {
  const rem = length / look.rem;
  const room = rem / (upright ? 3.4 : 1.4 + labelWidth({ range, lanes: [] }));
  const common = { type: "linear", range: [...range], tickangle: 0 };
  // Plotly misprints values that differ only in late digits, such as timestamps.
  if (!lanes.length && sharedDigits(range) < 6)
    return { ...common, tickmode: "auto", nticks: Math.max(3, Math.round(room)) };
  const lane = span ? LANE_NAME : rem / lanes.length;
  const every = Math.ceil((upright ? 1.2 : 2) / lane);
  const named = lanes.filter((_, i) => i % every === 0);
  const numbers = span ? roundNumbers(span, Math.max(1, Math.floor(room))) : [];
  const words = vocabularyOf(run);
  const names = named.map(({ cell }) => shortened(cellText(cell, words), upright ? LANE_NAME : every * lane));
  return {
    ...common,
    tickmode: "array",
    tickvals: [...numbers, ...named.map(({ at }) => at)],
    ticktext: [...numbers.map((value) => String(value).replaceAll("-", "−")), ...names.map(plain)],
  };
}
