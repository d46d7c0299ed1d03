/** Plotly, and what all figures share. It arrives after the first picture: `state.plotly` says when. */
import { loadElement, loadModule } from "playground/client/files.js";
import { canTrain } from "playground/state/boot.js";
import { update } from "playground/state/store.js";
import { look } from "playground/ui/look.js";

/** @import { Figure, Range } from "playground/model/types.js" */

/**
 * @typedef {object} Plotly
 * @property {(host: HTMLElement, figure: Figure & {config: object}) => Promise<unknown>} react
 * @property {(host: HTMLElement, frame: object, options: object) => Promise<unknown>} animate
 * @property {(figure: Figure, options: object) => Promise<string>} toImage
 */

/** @returns {Plotly | undefined} */
export const plotly = () => Reflect.get(window, "Plotly");

/** @type {Promise<Plotly | undefined> | undefined} */
let loading;

async function load() {
  const src = canTrain()
    ? import.meta.resolve("plotly")
    : await (await loadModule("playground/client/packed.js")).scriptAddress("plotly");
  await loadElement(() => Object.assign(document.createElement("script"), { src }));
  update({ plotly: Boolean(plotly()) });
  return plotly();
}

export function loadPlotly() {
  loading ??= load();
  return loading;
}

/**
 * The page handles pointers and keys itself, so Plotly only draws: no toolbar, no upload, no trapped scrolling.
 * @param {HTMLElement} host
 * @param {Figure} figure
 */
export const plot = (host, figure) =>
  plotly()?.react(host, { ...figure, config: { staticPlot: true, showSendToCloud: false } });

/**
 * How far along a range a value lies. Halves keep the difference of huge bounds finite.
 * @param {number} value
 * @param {Range} range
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
