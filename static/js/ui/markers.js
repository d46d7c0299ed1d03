/** Each class's marker, for Plotly, the canvas and running text alike. */
import { classColour, look } from "playground/ui/look.js";

/** Past this many points, markers overlap and are drawn more lightly. */
export const CROWD = 40;

/** Half the base of Plotly's triangle. */
const T = 2 / Math.sqrt(3);

/** Corners and areas are those of Plotly's symbols at radius 1. */
const SHAPES = [
  { symbol: "circle", glyph: "●", area: Math.PI, corners: [] },
  { symbol: "diamond", glyph: "◆", area: 3.38, corners: [1.3, 0, 0, 1.3, -1.3, 0, 0, -1.3] },
  { symbol: "triangle-up", glyph: "▲", area: 1.5 * T, corners: [-T, 0.5, T, 0.5, 0, -1] },
  { symbol: "square", glyph: "■", area: 4, corners: [1, 1, -1, 1, -1, -1, 1, -1] },
  { symbol: "triangle-down", glyph: "▼", area: 1.5 * T, corners: [-T, -0.5, T, -0.5, 0, 1] },
  { symbol: "triangle-left", glyph: "◄", area: 1.5 * T, corners: [0.5, -T, 0.5, T, -1, 0] },
  { symbol: "triangle-right", glyph: "►", area: 1.5 * T, corners: [-0.5, -T, -0.5, T, 1, 0] },
].map((shape) => ({
  ...shape,
  /** Gives the shape a circle's area, so that equal weights look equal across classes. */
  scale: Math.sqrt(Math.PI / shape.area),
  /** How far the scaled shape reaches from its centre. */
  reach: Math.sqrt(Math.PI / shape.area) * Math.max(1, Math.hypot(...shape.corners.slice(0, 2))),
}));

/** @param {number} k */
export const shapeOf = (k) => SHAPES[Math.max(k, 0) % SHAPES.length];

/** The opacity and the outline's width of markers, by how many there are. @param {number} points */
export const finishOf = (points) => ({
  opacity: points > CROWD ? 0.85 : 1,
  outline: points > 400 ? 0 : 0.75,
});

/**
 * Radii with area in proportion to weight. All shrink together when one would swallow the plot,
 * and none vanishes.
 * @param {ArrayLike<number>} weights
 * @param {number} width
 * @param {number} height
 */
export function radiiOf(weights, width, height) {
  const radii = Float32Array.from(weights);
  const side = Math.sqrt(width * height);
  const heaviest = radii.reduce((most, weight) => Math.max(most, weight), 0);
  const usual = Math.min(Math.max((0.16 * side) / Math.sqrt(radii.length), 1.5), 0.027 * side);
  const largest = (radii.length > CROWD ? 0.035 : 0.05) * side;
  const unit = Math.min(usual * Math.sqrt(radii.length), largest / Math.sqrt(heaviest || 1));
  return radii.map((weight) =>
    Math.max(unit * Math.sqrt(weight), Math.min(0.45 * usual, 2.2), 1 + 1.2 * finishOf(radii.length).outline),
  );
}

/**
 * @param {CanvasRenderingContext2D} context
 * @param {number[][]} places In pixels.
 * @param {number[]} classes
 * @param {ArrayLike<number> | number} radii A single number draws hollow markers, as for test points.
 * @param {string[]} [colours] Each point's own, in place of its class's.
 */
export function paintMarkers(context, places, classes, radii, colours) {
  const hollow = typeof radii === "number";
  const { opacity, outline } = finishOf(places.length);
  context.save();
  context.globalAlpha = hollow ? 0.8 : opacity;
  for (const k of [...new Set(classes)].sort((a, b) => a - b)) {
    const { corners, scale } = shapeOf(k);
    context.fillStyle = k < 0 ? look.muted : classColour(k);
    context.strokeStyle = hollow ? context.fillStyle : look.paper;
    context.lineWidth = hollow ? 1 : outline;
    for (let i = 0; i < places.length; i++) {
      if (classes[i] !== k) continue;
      if (colours) context[hollow ? "strokeStyle" : "fillStyle"] = colours[i];
      const [x, y] = places[i];
      const radius = scale * (hollow ? radii : radii[i]);
      // A marker this small has no shape to speak of, and a square costs a fraction of a path.
      if (radius < 1.6 && !hollow) {
        const side = Math.sqrt(Math.PI) * radii[i];
        context.fillRect(x - side / 2, y - side / 2, side, side);
        continue;
      }
      context.beginPath();
      if (!corners.length) context.arc(x, y, radius, 0, 2 * Math.PI);
      for (let c = 0; c < corners.length; c += 2)
        context.lineTo(x + radius * corners[c], y + radius * corners[c + 1]);
      context.closePath();
      if (!hollow) context.fill();
      if (hollow || outline) context.stroke();
    }
  }
  context.restore();
}
