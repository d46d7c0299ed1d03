/** The dialog of the built-in tables: the data sets that have too many features for a thumbnail of their points. */
import { call } from "playground/client/client.js";
import { surface } from "playground/stage/surface.js";
import { boot } from "playground/state/boot.js";
import { openDataset } from "playground/state/edits.js";
import { state } from "playground/state/store.js";
import { openDialog } from "playground/ui/dialog.js";
import { h } from "playground/ui/dom.js";
import { classColour } from "playground/ui/look.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords, t } from "playground/ui/words.js";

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

/** @type {(dataset: Dataset, close: () => void) => HTMLElement} */
function entry({ name, features, classes }, close) {
  const canvas = h("canvas");
  // Without its thumbnail the entry still serves.
  call(`datasets/${name}`).then(
    (table) => paint(canvas, table),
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
        h("small", {}, t("tables.size", { features, classes })),
      ),
      h("span", {}, t(`about.${name}`)),
      h("small", {}, t(`credit.${name}`)),
    ),
  );
}

export async function open() {
  await Promise.all([loadWords("tables"), loadStyle("tables")]);
  const wide = boot.datasets.filter(({ features }) => features > 2);
  const entries = wide.map((dataset) => entry(dataset, () => dialog.close()));
  const dialog = await openDialog("tables.title", "tables", entries);
}
