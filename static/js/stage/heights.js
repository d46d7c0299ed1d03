/** What is up in the score view: the score F or, past two classes, the margin. */
import { numberScale } from "playground/model/scales.js";

/** @import { Run } from "playground/model/run.js" */

/** How far the axis reaches beyond the farthest point, at least. */
const HEADROOM = 1.3;
/** An axis ends at one of these times a power of two, so that it seldom changes from round to round. */
const ENDS = [1, 1.25, 1.5, 2];

/**
 * @typedef {object} Height
 * @property {string} title A string's key.
 * @property {(round: number, points: Run["points"], truth: number[]) => number[]} of Each point's, after a round.
 * @property {number} factor What the reader's convention multiplies it by.
 */

/** @type {(run: Run, doubled: boolean) => Height} */
export const heightOf = (run, doubled) =>
  run.classes.length !== 2
    ? { title: "stage.margin", of: (round, points, truth) => run.margins(round, points, truth), factor: 1 }
    : { title: "probe.score", of: (round, points) => run.scores(round, points), factor: doubled ? 2 : 1 };

/** The training points' heights after a round, then the test points'. @type {(run: Run, height: Height, round: number) => number[]} */
export const heightsAfter = (run, { of }, round) =>
  of(round, run.points, run.truth).concat(of(round, run.testPoints, run.testTruth));

/** By round, how far from 0 any point lies. @type {WeakMap<Run, number[]>} */
const reaches = new WeakMap();

/**
 * An axis that holds every point after each of these rounds.
 * @param {Run} run
 * @param {Height} height
 * @param {number[]} rounds
 */
export function heightScale(run, height, rounds) {
  const known = reaches.get(run) ?? [];
  reaches.set(run, known);
  for (const round of rounds)
    known[round] ??= heightsAfter(run, height, round).reduce((most, up) => Math.max(most, Math.abs(up)), 0);
  const needed = HEADROOM * height.factor * (Math.max(0, ...rounds.map((round) => known[round])) || 1);
  const power = 2 ** Math.floor(Math.log2(needed));
  const end = power * (ENDS.find((each) => each * power >= needed) ?? 2);
  return numberScale([-end, end]);
}
