/** The dialog of further data: the data sets with targets, and those with too many features for a thumbnail of their points. */

import { call } from "playground/client/client.js";
import { extentOf } from "playground/model/values.js";
import { surface } from "playground/stage/surface.js";
import { colouring } from "playground/stage/value-colours.js";
import { boot } from "playground/state/boot.js";
import { openDataset } from "playground/state/edits.js";
import { state } from "playground/state/store.js";
import { openDialog } from "playground/ui/dialog.js";
import { h } from "playground/ui/dom.js";
import { classColour } from "playground/ui/look.js";
import { along } from "playground/ui/plotly.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords, t, wordFor } from "playground/ui/words.js";

/** @import { Dataset, Label, Point } from "playground/model/types.js" */

const THUMBNAIL = 64;
const MOST_ROWS = 17;

/**
 * Some of a table's rows, class by class: a cell is darker the higher it ranks in its column.
 * @param {HTMLCanvasElement} canvas
 * @param {{points: Point[], labels: Label[]}} table
 */
function paint(canvas, { points, labels }) {
  const classes = [...new Set(labels)].sort();
  const all = [...points.keys()].sort((a, b) => classes.indexOf(labels[a]) - classes.indexOf(labels[b]));
  const rows = all.filter((_, i) => i % Math.ceil(all.length / MOST_ROWS) === 0);
  const { context, across, down } = surface(canvas, THUMBNAIL, THUMBNAIL);
  const [width, height] = [across / points[0].length, down / rows.length];
  for (const feature of points[0].keys()) {
    const values = [...new Set(rows.map((row) => points[row][feature] ?? 0))].sort((a, b) =>
      a < b ? -1 : 1,
    );
    for (const [at, row] of rows.entries()) {
      context.fillStyle = classColour(classes.indexOf(labels[row]));
      context.globalAlpha = 0.15 + (0.85 * (values.indexOf(points[row][feature] ?? 0) + 0.5)) / values.length;
      context.fillRect(feature * width, at * height, width, height);
    }
  }
}

/**
 * Points coloured by their targets. With one feature, the target is up.
 * @param {HTMLCanvasElement} canvas
 * @param {{points: number[][], targets: number[]}} table
 */
function paintTargets(canvas, { points, targets }) {
  const { context, across } = surface(canvas, THUMBNAIL, THUMBNAIL);
  const axes = [points.map(([x]) => x), points.map(([, y], row) => y ?? targets[row])];
  const [colour, extents] = [colouring(extentOf(targets)), axes.map((values) => extentOf(values))];
  targets.forEach((target, row) => {
    const [x, y] = axes.map((values, axis) => across * (0.08 + 0.84 * along(values[row], extents[axis])));
    context.fillStyle = colour(target);
    context.beginPath();
    context.arc(x, across - y, across / (targets.length > 20 ? 30 : 18), 0, 2 * Math.PI);
    context.fill();
  });
}

/** @type {(dataset: Dataset, close: () => void) => HTMLElement} */
function entry({ name, features, classes }, close) {
  const canvas = h("canvas");
  // Without its thumbnail the entry still serves.
  call(`datasets/${name}`).then(
    (table) => (classes ? paint : paintTargets)(canvas, table),
    () => {},
  );
  function onclick() {
    openDataset(name);
    close();
  }
  return h(
    "button",
    { type: "button", "aria-pressed": String(state.request.dataset === name), onclick },
    canvas,
    h(
      "span",
      {},
      h(
        "span",
        {},
        h("b", {}, t(`dataset.${name}`)),
        " ",
        h(
          "small",
          {},
          classes ? t("tables.size", { features, classes }) : t("tables.features", { count: features }),
        ),
      ),
      h("span", {}, t(`about.${name}`)),
      h("small", {}, wordFor(`credit.${name}`)),
    ),
  );
}

export async function open() {
  await Promise.all([loadWords("tables", "methods"), loadStyle("tables")]);
  const further = boot.datasets.filter(({ preview }) => !preview);
  const groups = Map.groupBy(further, ({ classes }) => (classes ? "tables.wide" : "tables.targets"));
  const entries = [...groups].flatMap(([title, sets]) => [
    h("h3", { t: title }),
    ...sets.map((dataset) => entry(dataset, () => dialog.close())),
  ]);
  const dialog = await openDialog("tables.title", "tables", entries);
}
