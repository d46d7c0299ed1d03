/** The boot record: what the server or an export tells the page about its back end, the engine and links. */
/** @import { Dataset, Options, Request } from "playground/model/types.js" */
/** @import { Field } from "playground/types.js" */

/**
 * @typedef {object} Boot
 * @property {"http" | "worker" | "recording"} backend
 * @property {boolean} embed
 * @property {string} link The moment to open with, beneath the address's own fields.
 * @property {Dataset[]} datasets
 * @property {Options} defaults
 * @property {Record<string, Declared>} methods By `algorithm`.
 * @property {Field[]} fields In the order of a link.
 * @property {string[]} parts The names that `hide` and `show` take.
 * @property {Record<"classes" | "targets", Options["algorithm"]>} usual The algorithm for each task, unless one is named.
 * @property {any[]} lessons An instructor's own, as their files hold them.
 */

/**
 * What the engine declares of a method.
 * @typedef {object} Declared
 * @property {string[]} options
 * @property {Request} defaults Where they are not the usual ones.
 * @property {{classes?: string[], targets?: string[]}} tasks What it can learn, each with its choices of `loss`.
 * @property {"reweighs" | "descends" | "bootstraps"} family
 * @property {boolean} two_classes_only
 * @property {boolean} has_alpha
 */

/** Filled by main.js, before anything else runs. */
export const boot = /** @type {Boot & Record<string, any>} */ ({});

export const canTrain = () => boot.backend !== "recording";

/** @param {string | undefined} name */
export const datasetNamed = (name) => boot.datasets.find((dataset) => dataset.name === name);

/** Whether a request's points have numbers to predict, in place of classes. @param {Request} request */
export const hasTargets = ({ targets, dataset }) => Boolean(targets) || datasetNamed(dataset)?.classes === 0;

/** @param {Request} request */
export const algorithmOf = (request) =>
  request.algorithm ?? boot.usual[hasTargets(request) ? "targets" : "classes"];

/** @param {Request} request */
export const declaredFor = (request) => boot.methods[algorithmOf(request)];

/** Whether a request's method accepts one of its fields. Only options can be refused.
 * @type {(request: Request, name: string) => boolean} */
export const takes = (request, name) =>
  !(name in boot.defaults) || declaredFor(request).options.includes(name);

/** A request over its data set's usual options, as far as its method takes those. @type {(request: Request) => Request} */
export function withUsual(request) {
  const usual = Object.entries(datasetNamed(request.dataset)?.options ?? {});
  return { ...Object.fromEntries(usual.filter(([name]) => takes(request, name))), ...request };
}

/** Whether each round draws its points. @param {Request | Options} request */
export const draws = ({ algorithm, resample, subsample }) =>
  Boolean(resample) || (subsample ?? 1) < 1 || boot.methods[algorithm ?? ""]?.family === "bootstraps";

/** Whether a method can learn so many classes; 0 stands for targets. @type {(algorithm: string, classes: number) => boolean} */
export function suits(algorithm, classes) {
  const { tasks, two_classes_only } = boot.methods[algorithm];
  return classes ? "classes" in tasks && (classes < 3 || !two_classes_only) : "targets" in tasks;
}

/** @param {string} name A field's. */
export const choicesOf = (name) => boot.fields.find((field) => field.name === name)?.choices ?? [];

/** The names of the fields in these groups. @param {Field["group"][]} groups */
export const fieldsIn = (...groups) =>
  boot.fields.filter(({ group }) => groups.includes(group)).map(({ name }) => name);

export const viewFields = () => boot.fields.filter((field) => !field.in_request);
