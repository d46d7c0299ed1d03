/** Names compared runs by what differs between them. */
import { dataFields } from "playground/features/compare/pins.js";
import { decimal, percent } from "playground/model/numbers.js";
import { boot, datasetNamed, declaredFor, draws, fieldsIn } from "playground/state/boot.js";
import { t, wordFor } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */

/** @typedef {Record<string, any>} Settings A run's request, with every default filled in. */

const ROWS = ["dataset", "points", "labels", "targets", "test_points", "test_labels", "test_targets"];
/** The source in brackets after a data set's name. */
const CREDIT = / ?[(（].*/;
const SHARES = ["flip", "test_share", "subsample"];
/** Between different methods, these tell runs apart even where no two runs share a method. */
const SHAPING = ["depth", "learning_rate"];

/** @type {(values: unknown[]) => boolean} */
const vary = (values) =>
  values.some((value) => value !== values[0] && JSON.stringify(value) !== JSON.stringify(values[0]));

/** @type {(runs: Settings[], key: string) => boolean} */
const differIn = (runs, key) => vary(runs.map((run) => run[key] ?? null));

/** @param {Run} run */
export const isSingleTree = ({ options }) => options.rounds === 1 && options.depth > 1 && !draws(options);

/** @param {Run} run @returns {Settings} */
const settingsOf = (run) => ({
  ...datasetNamed(run.request.dataset)?.parameters,
  ...run.request,
  ...run.options,
  method: isSingleTree(run) ? t("compare.tree") : t(`option.algorithm.${run.options.algorithm}`),
  asked: run.request,
});

/** @type {(key: string, value: unknown) => string} */
function settingText(key, value) {
  if (typeof value === "string") return wordFor(`option.${key}.${value}`) ?? value;
  const label = wordFor(`compare.option.${key}`) ?? wordFor(`option.${key}`) ?? key;
  if (typeof value === "number") return `${label} ${(SHARES.includes(key) ? percent : decimal)(value)}`;
  return t("compare.switched", { label, state: t(value ? "on" : "off") });
}

/** @type {(run: Settings, all: Settings[]) => string[]} */
function dataParts(run, all) {
  const source = run.dataset
    ? t(`dataset.${run.dataset}`).replace(CREDIT, "")
    : t("dataset_own", { count: run.points.length });
  const alike = all.filter(({ dataset }) => dataset === run.dataset);
  const keys = dataFields().filter((key) => !ROWS.includes(key) && wordFor(`option.${key}`));
  return [
    ...(ROWS.some((key) => differIn(all, key)) ? [source] : []),
    ...keys.filter((key) => differIn(alike, key)).map((key) => settingText(key, run[key])),
  ];
}

/** @type {(run: Settings, all: Settings[]) => string[]} */
function modelParts(run, all) {
  const peers = all.filter(({ method }) => method === run.method);
  const onOwnData = peers.filter(({ dataset }) => dataset === run.dataset);
  /** @param {string} key */
  function tells(key) {
    // A data set brings its own rounds and its own stop, and a depth its own criterion.
    if (key === "rounds" || key === "stop_at_zero_error") return differIn(onOwnData, key);
    if (key === "criterion" && peers.every(({ asked }) => !asked.criterion)) return false;
    const isChosen =
      key in run.asked && run[key] !== Reflect.get({ ...boot.defaults, ...declaredFor(run).defaults }, key);
    const shapes = SHAPING.includes(key) && isChosen && run.method !== t("compare.tree");
    return differIn(shapes ? all : peers, key);
  }
  const keys = [...fieldsIn("model"), "picks", "candidates"].filter((key) => key !== "algorithm");
  return [
    ...(differIn(all, "method") ? [run.method] : []),
    ...keys.filter(tells).map((key) => settingText(key, run[key])),
  ];
}

/** A name for each run; empty for all where nothing differs. @param {Run[]} runs */
export function namesOfRuns(runs) {
  const all = runs.map(settingsOf);
  const names = all.map((run) => [...dataParts(run, all), ...modelParts(run, all)].join(" · "));
  return names.map((name, i) =>
    name && names.indexOf(name) !== names.lastIndexOf(name)
      ? t("compare.numbered", { name, number: names.slice(0, i + 1).filter((each) => each === name).length })
      : name,
  );
}
