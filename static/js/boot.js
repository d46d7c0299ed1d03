/** What the page was built with: its back end, the data sets and the options' defaults. */
/** @import { Dataset, Options } from "playground/model/types.js" */

/**
 * @typedef {object} Boot
 * @property {"http" | "worker" | "recording"} backend
 * @property {boolean} embed
 * @property {string} link The state to open with, beneath the address's own.
 * @property {Dataset[]} datasets
 * @property {Options} defaults
 * @property {any[]} lessons An instructor's own, as their files hold them.
 */

/** A recording adds its own record to the player's. @type {Boot & Record<string, any>} */
export const boot = Object.assign(
  {},
  ...[...document.querySelectorAll(".boot")].map((record) => JSON.parse(record.textContent)),
);

export const canTrain = boot.backend !== "recording";

/** @param {string | undefined} name */
export const datasetNamed = (name) => boot.datasets.find((dataset) => dataset.name === name);
