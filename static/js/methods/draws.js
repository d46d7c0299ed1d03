/** What the methods that draw points share: a round's counts, on the stage and in words. */
import { t } from "playground/ui/words.js";

/** @import { Scene } from "playground/methods/types.js" */
/** @import { Round } from "playground/model/types.js" */

/** @type {WeakMap<number[], Float32Array>} */
const shares = new WeakMap();

/** Sizes as markers' areas, which add up to 1. The same sizes give the same array, so that the stage sees no change.
 * @param {number[]} sizes */
export function areasOf(sizes) {
  const total = sizes.reduce((sum, size) => sum + Math.abs(size), 0);
  const areas =
    shares.get(sizes) ??
    Float32Array.from(sizes, (size) => (total ? Math.abs(size) / total : 1 / sizes.length));
  shares.set(sizes, areas);
  return areas;
}

/** The rows that a round's draw missed, once its counts have arrived. @param {Round} [round] */
export const leftOutOf = (round) => round?.counts?.flatMap((count, row) => (count ? [] : row)) ?? [];

/**
 * A scene in which a marker's area is how often the round drew its point.
 * @param {Scene} scene
 * @returns {Scene}
 */
export function withCounts(scene) {
  const round = scene.run.rounds[scene.round - 1];
  if (!round) return { ...scene, area: "count" };
  const { counts } = round;
  const sizes = counts ?? undefined;
  return { ...scene, area: "count", sizes, weights: sizes && areasOf(sizes), leftOut: leftOutOf(round) };
}

/** A sentence about a round's draw, or none until its counts arrive. @type {(key: string, round: Round) => string} */
export function drawSentence(key, round) {
  const [left, total] = [leftOutOf(round).length, round.counts?.length ?? 0];
  return round.counts ? t(key, { left, drawn: total - left, total }) : "";
}
