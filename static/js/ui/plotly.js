/** Plotly, which arrives after the first picture. Nothing waits for it: `state.plotly` says when it is here. */
import { canTrain } from "playground/state/boot.js";
import { update } from "playground/state/store.js";

/** @import { Figure } from "playground/model/types.js" */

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
  const script = document.createElement("script");
  script.src = canTrain()
    ? import.meta.resolve("plotly")
    : await (await import("playground/client/packed.js")).scriptAddress("plotly");
  await new Promise((done) => {
    script.onload = script.onerror = done;
    document.head.append(script);
  });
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
