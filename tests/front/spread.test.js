/** Scales, and the spreading of coinciding points in the score view. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { Run } from "playground/model/run.js";
import { scaleOf, sidesOf } from "playground/model/scales.js";
import { spread } from "playground/stage/spread.js";

const points = [
  ["a", 0],
  ["b", 10],
  ["c", null],
];
const run = Run.untrained({ points, labels: [1, 1, 1], test_points: [["new", 5]], test_labels: [1] }, {});
const sides = (feature, split) => sidesOf(scaleOf(run, feature), split).map(({ left, to }) => [left, to]);

test("a split divides lanes, and the missing values' lane goes to its own side", () => {
  assert.deepEqual(sides(0, { categories: ["b"] }), [
    [false, 0.5],
    [true, 1.5],
    [false, 3.5],
  ]);
  const { span, range } = scaleOf(run, 1);
  assert.deepEqual(sides(1, { threshold: 4, missing: "left" }), [
    [true, 4],
    [false, span[1]],
    [true, range[1]],
  ]);
  assert.deepEqual(sides(1, { threshold: Number.MAX_VALUE, missing: "right" }), [
    [true, span[1]],
    [false, range[1]],
  ]);
});

function heapOf(count) {
  const exact = [...Array(count).fill([100, 90]), [200, 10]];
  const rooms = [
    { most: 60, walls: [100] },
    { most: 60, walls: [], line: 100 },
  ];
  const { places, counts } = spread(exact, Array(count + 1).fill(0), Array(count + 1).fill(10), 10, rooms);
  assert.deepEqual(places.pop(), [200, 10]);
  // None crosses the cut or the line, or comes nearer the other point's values than its own.
  assert.ok(places.every(([x, y]) => x <= 100 && y < 100 && y > 50));
  return { places, counts };
}

test("coinciding points come apart", () => {
  const { places, counts } = heapOf(9);
  const gaps = places.flatMap(([x, y], i) => places.slice(0, i).map(([u, v]) => Math.hypot(x - u, y - v)));
  assert.ok(Math.min(...gaps) > 9.99);
  assert.deepEqual(counts, []);
});

test("a heap that has no room says how many it holds", () => {
  assert.deepEqual(
    heapOf(200).counts.map(({ count }) => count),
    [200],
  );
});
