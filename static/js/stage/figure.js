/** The stage's scatter plot. */
import { classColour, look } from "playground/ui/look.js";
import { finishOf, shapeOf } from "playground/ui/markers.js";
import { namesOf } from "playground/ui/phrases.js";
import { axis, layout, plain } from "playground/ui/plotly.js";
import { ticksOf } from "playground/ui/ticks.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Frame } from "playground/stage/frame.js" */
/** @import { Figure, Point } from "playground/model/types.js" */
/** @import { Axes } from "playground/stage/axes.js" */

/**
 * One trace a class, or one for all targets.
 * @param {Run} run
 * @param {Frame} frame
 * @param {number[][]} places
 * @param {ArrayLike<number>} radii
 * @param {string[]} [colours] The targets'.
 */
export function pointTraces(run, frame, places, radii, colours) {
  const { opacity, outline } = finishOf(run.points.length);
  const traces = (run.hasTargets ? [""] : run.classes).map((label, k) => ({
    type: "scatter",
    mode: "markers",
    name: plain(label),
    x: /** @type {Point} */ ([]),
    y: /** @type {Point} */ ([]),
    marker: {
      symbol: shapeOf(k).symbol,
      color: colours ?? classColour(k),
      size: /** @type {number[]} */ ([]),
      opacity,
      line: { width: outline, color: look.paper },
    },
  }));
  run.truth.forEach((k, row) => {
    const [x, y] = frame.whole ? run.points[row] : frame.values(places[row]);
    traces[k]?.x.push(x);
    traces[k]?.y.push(y);
    traces[k]?.marker.size.push(2 * radii[row] * shapeOf(k).scale);
  });
  return traces;
}

/** The names of what is across and up. @type {(run: Run, axes: Axes) => string[]} */
export const titlesOf = (run, { x, y, up }) =>
  [x, y].map(({ feature }) => (feature === null ? t(up?.title ?? "") : namesOf(run)[feature]));

/**
 * @param {Run} run
 * @param {Frame} frame
 * @param {string[]} titles
 * @returns {Figure["layout"]}
 */
export function stageLayout(run, { x, y, margin, width, height }, titles) {
  const [xaxis, yaxis] = [x, y].map((scale, upright) =>
    axis({
      ...ticksOf(run, scale, upright ? height : width, Boolean(upright)),
      showgrid: false,
      ticks: "outside",
      ticklen: 4,
      ticklabelstandoff: 1,
      tickcolor: look.line,
      title: {
        text: plain(titles[upright]),
        standoff: upright ? 2 : 6,
        font: { size: look.rem, color: look.ink },
      },
    }),
  );
  return layout({
    width: width + margin.l + margin.r,
    height: height + margin.t + margin.b,
    margin: { ...margin, autoexpand: false },
    xaxis,
    yaxis,
  });
}
