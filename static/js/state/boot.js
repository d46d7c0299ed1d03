/** The boot record: what the server or an export tells the page about its back end, the engine and links. */
/** @import { Dataset, Options } from "playground/model/types.js" */
/** @import { Field } from "playground/types.js" */

/**
 * @typedef {object} Boot
 * @property {"http" | "worker" | "recording"} backend
 * @property {boolean} embed
 * @property {string} link The moment to open with, beneath the address's own fields.
 * @property {Dataset[]} datasets
 * @property {Options} defaults
 * @property {Record<string, {options: string[], two_classes_only: boolean, has_alpha: boolean}>} methods By `algorithm`.
 * @property {Field[]} fields In the order of a link.
 * @property {string[]} parts The names that `hide` and `show` take.
 * @property {string[]} lacking The engine's fields, and its choices as `field=value`, that the page cannot show.
 * @property {any[]} lessons An instructor's own, as their files hold them.
 */

/** Filled by main.js, before anything else runs. */
export const boot = /** @type {Boot & Record<string, any>} */ ({});

export const canTrain = () => boot.backend !== "recording";

/** @param {string | undefined} name */
export const datasetNamed = (name) => boot.datasets.find((dataset) => dataset.name === name);

/** The first of these fields that the page cannot show, if any. @param {[string, unknown][]} fields */
export const lackedIn = (fields) =>
  fields
    .flatMap(([name, value]) => (`${value}` === "null" ? [] : [name, `${name}=${value}`]))
    .find((asked) => boot.lacking.includes(asked));

/** Whether a method accepts a field of the request. Only options can be refused.
 * @type {(algorithm: string | undefined, name: string) => boolean} */
export const takes = (algorithm = boot.defaults.algorithm, name) =>
  !(name in boot.defaults) || boot.methods[algorithm].options.includes(name);

/** Whether a method can learn so many classes. @type {(algorithm: string | undefined, classes?: number) => boolean} */
export const suits = (algorithm = boot.defaults.algorithm, classes) =>
  classes === 2 || !boot.methods[algorithm].two_classes_only;

/** @param {string} name A field's. */
export const choicesOf = (name) => boot.fields.find((field) => field.name === name)?.choices ?? [];

/** The names of the fields in these groups. @param {Field["group"][]} groups */
export const fieldsIn = (...groups) =>
  boot.fields.filter(({ group }) => groups.includes(group)).map(({ name }) => name);

export const viewFields = () => boot.fields.filter((field) => !field.in_request);
