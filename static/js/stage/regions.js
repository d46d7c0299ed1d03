/** The one painter of regions: it adds up leaves' scores, exactly to the pixel. */

import { lead, winner } from "playground/model/learners.js";
import { classColour, look } from "playground/ui/look.js";
import { along } from "playground/ui/plotly.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Box } from "playground/model/learners.js" */
/** @import { Range } from "playground/model/types.js" */

/**
 * The picture cut at every threshold; all pixels of a cell get the same votes.
 * @typedef {object} Cells
 * @property {number[]} xs Edges, in pixels from the left.
 * @property {number[]} ys Edges, in pixels from the top.
 * @property {Uint16Array} winners By row, `xs.length` to a row.
 * @property {Float32Array} leads
 */

/**
 * @param {number[]} pixels
 * @param {number} size
 */
function edgesOf(pixels, size) {
  const index = new Int32Array(size + 1);
  for (const pixel of pixels) index[pixel] = 1;
  index[0] = index[size] = 1;
  const edges = [];
  for (let pixel = 0; pixel <= size; pixel++) if (index[pixel]) index[pixel] = edges.push(pixel) - 1;
  return { edges, index };
}

/**
 * The picture cut at every threshold, and in each cell the sums of the leaves that cover it.
 * @param {Box[]} boxes
 * @param {{x: {range: Range}, y: {range: Range}}} axes
 * @param {number} width
 * @param {number} height
 * @param {number} classes How many sums a cell has.
 * @param {(leaf: Box["leaf"]) => number[]} voteOf Which of them a leaf adds to, and how much.
 */
export function totalsOn(boxes, axes, width, height, classes, voteOf) {
  /** @type {(value: number, range: Range, size: number) => number} */
  const pixel = (value, range, size) => Math.round(size * Math.min(Math.max(along(value, range), 0), 1));
  /** @type {number[]} */
  const across = [];
  /** @type {number[]} */
  const down = [];
  for (const { low, high } of boxes) {
    across.push(pixel(low[0], axes.x.range, width), pixel(high[0], axes.x.range, width));
    down.push(height - pixel(high[1], axes.y.range, height), height - pixel(low[1], axes.y.range, height));
  }
  const x = edgesOf(across, width);
  const y = edgesOf(down, height);
  const columns = x.edges.length;
  const row = columns * classes;
  /** The cell at a box's corner: the top two, then the bottom two. @type {(box: number, corner: number) => number} */
  const cornerOf = (i, corner) =>
    y.index[down[2 * i + (corner >> 1)]] * columns + x.index[across[2 * i + (corner & 1)]];

  // Each leaf marks its four corners; running sums then spread it over its rectangle.
  const totals = new Float64Array(y.edges.length * row);
  boxes.forEach(({ leaf }, i) => {
    const [k, vote] = voteOf(leaf);
    for (let corner = 0; corner < 4; corner++)
      totals[cornerOf(i, corner) * classes + k] += corner % 3 ? -vote : vote;
  });
  for (let start = 0; start < totals.length; start += row) {
    for (let i = start + classes; i < start + row; i++) totals[i] += totals[i - classes];
  }
  for (let i = row; i < totals.length; i++) totals[i] += totals[i - row];
  return { xs: x.edges, ys: y.edges, totals, cornerOf };
}

/** @type {(run: Run, boxes: Box[], axes: Parameters<typeof totalsOn>[1], width: number, height: number) => Cells} */
export function cellsOf(run, boxes, axes, width, height) {
  const classes = run.classes.length;
  const { xs, ys, totals } = totalsOn(boxes, axes, width, height, classes, (leaf) => [
    run.indexOf(leaf.label),
    Math.abs(leaf.score),
  ]);
  const winners = new Uint16Array(ys.length * xs.length);
  const leads = new Float32Array(winners.length);
  for (let cell = 0; cell < winners.length; cell++) {
    winners[cell] = winner(totals, cell * classes, classes);
    leads[cell] = Math.max(0, lead(totals, cell * classes, classes, winners[cell]));
  }
  return { xs, ys, winners, leads };
}

/** @param {string} colour */
export const channels = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

const SHADES = 32;

/** @type {WeakMap<CanvasRenderingContext2D, ImageData>} */
const images = new WeakMap();

/**
 * @param {CanvasRenderingContext2D} context
 * @param {Pick<Cells, "xs" | "ys">} cells
 * @param {(cell: number) => number} colourOf As a pixel's four bytes.
 */
export function fillCells(context, { xs, ys }, colourOf) {
  const { width, height } = context.canvas;
  let image = images.get(context);
  if (image?.width !== width || image.height !== height) image = new ImageData(width, height);
  images.set(context, image);
  const pixels = new Uint32Array(image.data.buffer);
  for (let j = 0; j < ys.length - 1; j++) {
    const start = ys[j] * width;
    for (let i = 0; i < xs.length - 1; i++) {
      const colour = colourOf(j * xs.length + i);
      for (let at = start + xs[i]; at < start + xs[i + 1]; at++) pixels[at] = colour;
    }
    for (let line = ys[j] + 1; line < ys[j + 1]; line++)
      pixels.copyWithin(line * width, start, start + width);
  }
  context.putImageData(image, 0, 0);
}

/**
 * Fills the canvas with each cell's class.
 * @param {CanvasRenderingContext2D} context
 * @param {Cells} cells
 * @param {number} [tint] One strength of colour for all; without it, the bigger the lead the stronger.
 * @param {number} [middling] The lead that gets half the full strength.
 */
export function shade(context, cells, tint, middling = 2.5) {
  const { winners, leads } = cells;
  const paper = channels(look.paper);
  /** @type {number[]} */
  const palette = [];
  /** @type {(k: number, level: number) => number} */
  const mix = (k, level) => {
    const strength = tint ?? 0.07 + (0.42 * level) / SHADES;
    const [r, g, b] = channels(classColour(k)).map((value, i) => paper[i] + strength * (value - paper[i]));
    return (255 << 24) | (b << 16) | (g << 8) | r;
  };
  fillCells(context, cells, (cell) => {
    const level = Math.floor((SHADES * leads[cell]) / (leads[cell] + middling));
    const slot = winners[cell] * (SHADES + 1) + level;
    palette[slot] ??= mix(winners[cell], level);
    return palette[slot];
  });
}

/**
 * The edges between cells of different classes, each straight stretch as one line so that dashes run on.
 * @param {Cells} cells
 */
export function boundary({ xs, ys, winners }) {
  const path = new Path2D();
  /** @type {(edges: number[], others: number[], stride: number, otherStride: number, upright: boolean) => void} */
  const trace = (edges, others, stride, otherStride, upright) => {
    for (let a = 1; a < edges.length - 1; a++) {
      let open = false;
      for (let b = 0; b < others.length; b++) {
        const cell = a * stride + b * otherStride;
        const differs = b < others.length - 1 && winners[cell] !== winners[cell - stride];
        if (differs === open) continue;
        path[differs ? "moveTo" : "lineTo"](upright ? edges[a] : others[b], upright ? others[b] : edges[a]);
        open = differs;
      }
    }
  };
  trace(xs, ys, 1, xs.length, true);
  trace(ys, xs, xs.length, 1, false);
  return path;
}
