/** The losses as curves, with the points on the method's own and a tangent for each one's slope. */
import { chartMargin } from "playground/ui/curves.js";
import { classColour, look } from "playground/ui/look.js";
import { radiiOf, shapeOf } from "playground/ui/markers.js";
import { along, axis, layout } from "playground/ui/plotly.js";

/** @import { Slopes } from "playground/model/slopes.js" */
/** @import { Figure, Range } from "playground/model/types.js" */

/**
 * @typedef {Slopes & {
 *   classes: number[], weights: number[], chosen: number, label: string, titles: string[], onResiduals: boolean,
 * }} Drawing `chosen` is a row, and `label` stands at its tangent.
 */

/** Past this many different places, tangents would only thicken the curve, so the chosen point alone has one. */
const MOST_TANGENTS = 12;
const SAMPLES = 160;

/** The axes' ranges. They grow in jumps, so that they seldom change. @type {(drawing: Drawing) => Range[]} */
function rangesOf({ xs, losses, name, onResiduals }) {
  const low = xs.reduce((least, x) => Math.min(least, x), 0);
  const high = xs.reduce((most, x) => Math.max(most, x), 0);
  if (onResiduals) {
    const reach = 2 ** (Math.ceil(2 * Math.log2(1.15 * (Math.max(-low, high) || 1))) / 2);
    const top = losses[name].at(reach);
    return [
      [-reach, reach],
      [-0.12 * top, top],
    ];
  }
  const pad = 0.2 + 0.04 * (high - low);
  const top = Math.min(Math.max(3, Math.ceil(1.25 * losses[name].at(low))), 1e300);
  return [
    [Math.min(-2, Math.floor(low - pad)), Math.max(2, Math.ceil(high + pad))],
    [-0.07 * top, top],
  ];
}

/**
 * The figure, and where each point is in it, as shares of the plot from its lower left.
 * @param {Drawing} drawing
 * @param {{width: number, height: number}} size
 * @returns {Figure & {places: number[][]}}
 */
export function slopesFigure(drawing, size) {
  const { xs, slopes, losses, name, classes, weights, chosen, label, titles } = drawing;
  const { rem } = look;
  const margin = { ...chartMargin(), l: 3.3 * rem, b: 2.9 * rem };
  const [width, height] = [size.width - margin.l - margin.r, size.height - margin.t - margin.b];
  const [across, up] = rangesOf(drawing);
  const [perX, perY] = [width / (across[1] - across[0]), height / (up[1] - up[0])];
  const colourOf = (/** @type {number} */ k) => (drawing.onResiduals ? look.muted : classColour(k));
  const ys = xs.map(losses[name].at);
  const places = xs.map((x, i) => [along(x, across), along(ys[i], up)]);
  const radii = radiiOf(weights, width, height).map((radius) => (drawing.onResiduals ? 0.7 : 1.2) * radius);

  // Points of one class on one pixel are drawn once.
  const rows = [
    ...new Map(
      places.map(([x, y], i) => [`${classes[i]} ${Math.round(x * width)} ${Math.round(y * height)}`, i]),
    ).values(),
  ];
  const spots = [...new Map(rows.map((i) => [places[i][0].toFixed(9), i])).values()];

  /** @type {(x: (number | null)[], y: (number | null)[], line: object) => Record<string, any>} */
  const lines = (x, y, line) => ({
    type: "scatter",
    mode: "lines",
    x,
    y,
    line: { color: look.ink, simplify: false, ...line },
  });
  /** @type {(some: number[], reach: number, line: object) => Record<string, any>} */
  function tangents(some, reach, line) {
    const ends = some.flatMap((i) => {
      const dx = reach / Math.hypot(perX, slopes[i] * perY);
      return [...[-dx, dx].map((step) => [xs[i] + step, ys[i] + slopes[i] * step]), [null, null]];
    });
    return {
      ...lines(
        ends.map(([x]) => x),
        ends.map(([, y]) => y),
        line,
      ),
      name: "tangents",
    };
  }

  const samples = Array.from(
    { length: SAMPLES + 1 },
    (_, i) => across[0] + (i / SAMPLES) * (across[1] - across[0]),
  );
  const curves = Object.entries(losses).map(([key, { at }]) => {
    // Steep losses need their samples where the points are, and none far above the plot.
    const x = [...samples, ...rows.map((i) => xs[i])].sort((a, b) => a - b);
    const y = x.map((value) => Math.min(at(value), 100 * up[1]));
    return lines(x, y, {
      color: look.muted,
      width: rem / 10,
      dash: key === name ? "solid" : "5px,3px",
    });
  });
  const zeroOne = lines([across[0], 0, 0, across[1]], [1, 1, 0, 0], {
    color: look.muted,
    width: rem / 9,
    dash: "1.5px,3px",
  });
  const points = [0, 1]
    .map((k) => rows.filter((i) => classes[i] === k))
    .map((own, k) => ({
      type: "scatter",
      mode: "markers",
      x: own.map((i) => xs[i]),
      y: own.map((i) => ys[i]),
      marker: {
        symbol: shapeOf(k).symbol,
        color: colourOf(k),
        size: own.map((i) => 2 * radii[i] * shapeOf(k).scale),
        opacity: 0.85,
        line: { width: rows.length > 60 ? 0 : 0.75, color: look.paper },
      },
    }));
  // The chosen point's tangent is the long side of a triangle, whose rise over its run is the slope.
  const reach = Math.min(5 * rem, 0.4 * height);
  const { x: ends, y: heights } = tangents([chosen], reach, {});
  const upper = Number(heights[1] > heights[0]);
  const triangle = {
    ...lines([ends[0], ends[upper], ends[1]], [heights[0], heights[1 - upper], heights[1]], { width: 0 }),
    fill: "toself",
    fillcolor: colourOf(classes[chosen]),
    opacity: 0.22,
  };
  const heaps = (spots.length <= MOST_TANGENTS ? spots : [])
    .map((i) => ({ i, count: places.filter(([x]) => Math.abs(x - places[i][0]) < 1e-9).length }))
    .filter(({ count }) => count > 1)
    .map(({ i, count }) => ({
      x: xs[i],
      y: ys[i],
      text: `×${count}`,
      showarrow: false,
      xanchor: "left",
      xshift: radii[i] + 3,
      yshift: 0.3 * rem,
    }));
  const isLeft = places[chosen][0] < (drawing.onResiduals ? 0.5 : 0.6);
  const note = {
    x: xs[chosen],
    y: ys[chosen],
    text: label,
    font: { size: 0.95 * rem, color: look.ink },
    bgcolor: look.paper,
    xanchor: isLeft ? "left" : "right",
    ax: (isLeft ? 1 : -1) * (1.6 * rem + radii[chosen]),
    ay: places[chosen][1] > 0.8 ? 0 : -(1.6 * rem + radii[chosen]),
    standoff: radii[chosen] + 3,
    arrowhead: 0,
    arrowwidth: 1,
    arrowcolor: look.muted,
  };
  return {
    places,
    data: [
      ...(drawing.onResiduals ? [] : [zeroOne]),
      ...curves,
      triangle,
      tangents(spots.length <= MOST_TANGENTS ? spots : [], 2.2 * rem, { width: rem / 7 }),
      tangents([chosen], reach, { width: rem / 5 }),
      ...points,
    ],
    layout: layout({
      margin,
      annotations: [note, ...heaps],
      xaxis: axis({
        title: { text: titles[0], standoff: 2 },
        range: across,
        showgrid: false,
        zeroline: true,
        zerolinecolor: look.line,
      }),
      yaxis: axis({
        title: { text: titles[1], standoff: 2 },
        range: up,
        nticks: 5,
        showgrid: false,
        zeroline: true,
        zerolinecolor: look.line,
        exponentformat: "e",
      }),
    }),
  };
}
