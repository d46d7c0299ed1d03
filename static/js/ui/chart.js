/** A Plotly chart that is drawn after the stage, never ahead of it, with a cursor that costs no redraw. */

import { watch } from "playground/state/store.js";
import { seek } from "playground/state/timeline.js";
import { h } from "playground/ui/dom.js";
import { along, plot, plotly } from "playground/ui/plotly.js";
import { mayScroll } from "playground/ui/touch.js";

/** @import { Series } from "playground/ui/curves.js" */
/** @import { Figure } from "playground/model/types.js" */

/** A chart that changes without pause is redrawn this often. */
const REST_MS = 150;

export class Chart {
  #canvas = h("div", {});
  #cursor = h("div", { class: "cursor", hidden: true });
  /** @type {((size: {width: number, height: number}) => Figure) | undefined} */
  #make;
  /** @type {Figure | undefined} */
  figure;
  #size = { width: 0, height: 0 };
  #waiting = false;
  #drawnAt = 0;
  /** @type {number | null} */
  #marked = null;

  /**
   * @param {(x: number, y: number) => void} [onPoint] Gets a press or a drag, as shares of the plot from its lower left.
   * @param {typeof onPoint} [onClick] In its place, gets clicks alone.
   */
  constructor(onPoint, onClick) {
    this.element = h(
      "div",
      { class: `chart${onPoint || onClick ? " pointable" : ""}`, role: "img" },
      this.#canvas,
      this.#cursor,
    );
    new ResizeObserver(([{ contentRect }]) => {
      this.#size = { width: Math.floor(contentRect.width), height: Math.floor(contentRect.height) };
      this.#schedule();
    }).observe(this.element);
    watch(["plotly"], () => this.#schedule());
    /** @param {PointerEvent} event */
    const point = (event) => {
      if (!this.figure || mayScroll() || (event.type === "pointermove" && !event.buttons)) return;
      const { l, r, t, b } = this.figure.layout.margin;
      const { left, bottom, width, height } = this.element.getBoundingClientRect();
      (onPoint ?? (event.type === "click" ? onClick : undefined))?.(
        (event.clientX - left - l) / (width - l - r),
        (bottom - b - event.clientY) / (height - t - b),
      );
    };
    this.element.addEventListener("pointerdown", point);
    this.element.addEventListener("pointermove", point);
    this.element.addEventListener("click", point);
  }

  /** A chart over the rounds, where a press goes to that round. */
  static timeline() {
    const chart = new Chart((x) => {
      const [low, high] = chart.figure?.layout.xaxis.range ?? [0, 0];
      seek(Math.max(1, Math.round(low + x * (high - low))));
    });
    return chart;
  }

  /** @param {(size: {width: number, height: number}) => Figure} make It gets the room, in pixels. */
  draw(make) {
    this.#make = make;
    this.#schedule();
  }

  /**
   * @param {string} sentence What the chart says, for those who cannot see it.
   * @param {number | null} [x] Where the cursor stands.
   */
  mark(sentence, x = null) {
    this.element.ariaLabel = sentence;
    this.#marked = x;
    this.#placeCursor();
  }

  #placeCursor() {
    this.#cursor.hidden = !this.#marked || !this.figure;
    if (!this.#marked || !this.figure) return;
    const { margin, xaxis } = this.figure.layout;
    const x = margin.l + along(this.#marked, xaxis.range) * (this.#size.width - margin.l - margin.r);
    this.#cursor.style.cssText = `translate: ${x}px; top: ${margin.t}px; bottom: ${margin.b}px`;
  }

  #schedule() {
    if (this.#waiting || !plotly()) return;
    this.#waiting = true;
    const render = () => {
      this.#waiting = false;
      if (!this.#make || this.#size.width < 50 || this.#size.height < 30) return;
      this.figure = this.#make(this.#size);
      const { data, layout } = this.figure;
      plot(this.#canvas, { data, layout: { ...structuredClone(layout), ...this.#size } });
      this.#placeCursor();
      this.#drawnAt = performance.now();
    };
    requestAnimationFrame(() => setTimeout(render, this.#drawnAt + REST_MS - performance.now()));
  }
}

/** A legend's entry for a line, with a value.
 * @type {(kind: string, name: string, value: string, colour?: string) => HTMLElement} */
export const lineKey = (kind, name, value, colour) =>
  h(
    "span",
    { class: `key line ${kind}`, style: colour && `--key: ${colour}` },
    `${name} `,
    h("b", {}, value),
    " ",
  );

/** A legend that also gives each curve's value at a round. @type {(series: Series[], round: number) => HTMLElement[]} */
export const readout = (series, round) =>
  series.map(({ name, values, dash, colour, format }) => {
    const value = values[Math.min(round, values.length) - 1];
    return lineKey(dash, name, value == null ? "–" : format(value), colour);
  });
