/** Pins, their links and their names, with no browser. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { errorsOf } from "playground/features/compare/measures.js";
import { namesOfRuns } from "playground/features/compare/names.js";
import { choose, lineUp, pinRun, requestOf, unpin, whyNotPin } from "playground/features/compare/pins.js";
import { Run } from "playground/model/run.js";
import { change, openDataset } from "playground/state/edits.js";
import { readLink, writeLink } from "playground/state/link.js";
import { momentOnShow } from "playground/state/shown.js";
import { currentMoment, state, update } from "playground/state/store.js";
import { openMoment, undo } from "playground/state/undo.js";
import { startService } from "./service.js";
import { startWords } from "./words.js";

const MOONS = { dataset: "moons", size: 20, rounds: 3 };
const CASES = {
  plain: MOONS,
  deep: { ...MOONS, depth: 3 },
  slow: { ...MOONS, learning_rate: 0.1 },
  gentle: { ...MOONS, algorithm: "gentle" },
  flipped: { ...MOONS, flip: 0.2 },
  tree: { ...MOONS, rounds: 1, depth: 10 },
  absolute: { dataset: "sine", size: 20, rounds: 1, loss: "absolute", start: "zero", learning_rate: 1e-6 },
  book: { dataset: "ten-points" },
  own: { points: [[1], [2]], labels: [0, 1] },
  moved: { points: [[1], [3]], labels: [0, 1] },
};
const results = startService(...Object.values(CASES));
const runs = Object.fromEntries(
  Object.keys(CASES).map((name, i) => [name, new Run(CASES[name], results[i])]),
);
await startWords();

const open = (link) => openMoment(readLink(link).moment);
const shown = () => lineUp().map((pin) => (pin ? requestOf(pin, state.request) : state.request));
const pretendTrained = () => update({ run: { request: state.request, rounds: [{}] } });
function pin() {
  pretendTrained();
  pinRun();
}

test("runs are named by what differs between them, and by nothing else", () => {
  const names = (...which) => namesOfRuns(which.map((name) => runs[name])).join(" | ");
  assert.equal(names("plain", "deep"), "Depth 1 | Depth 3");
  assert.equal(names("deep", "slow"), "Depth 3 · Rate 1 | Depth 1 · Rate 0.1");
  assert.equal(names("tree", "gentle", "deep"), "Single tree | Gentle AdaBoost | AdaBoost · Depth 3");
  assert.equal(names("plain", "flipped"), "Flipped labels 0% | Flipped labels 20%");
  assert.equal(names("book", "plain"), "Ten points | Moons");
  assert.equal(names("own", "moved"), "Your 2 points (1) | Your 2 points (2)");
  assert.equal(names("plain", "plain"), " | ");
});

test("a run that was trained on another loss is still compared by its squared error", () => {
  const { labels } = runs.absolute;
  const untrained = labels.reduce((sum, target) => sum + target ** 2, 0) / labels.length;
  assert.ok(Math.abs(errorsOf(runs.absolute, false)[0] / untrained - 1) < 1e-4);
});

test("four runs are the most, none is pinned twice, and removing one is undone", () => {
  open("dataset=moons");
  for (const depth of [2, 3, 4]) {
    pin();
    if (depth < 4) assert.equal(whyNotPin(), "compare.already");
    change({ depth });
  }
  pin();
  const depths = () => shown().map(({ depth }) => depth ?? 1);
  assert.deepEqual([depths(), whyNotPin()], [[1, 2, 3, 4], "compare.full"]);
  unpin(state.pin[1]);
  assert.deepEqual(depths(), [1, 3, 4]);
  unpin();
  assert.equal(state.pin, null);
  undo();
  undo();
  assert.deepEqual(depths(), [1, 2, 3, 4]);
});

test("a link writes each table once, and gives the comparison back", () => {
  open("points=111,1;222,2&labels=0,1");
  pin();
  change({ depth: 2 });
  pin();
  change({ points: [...state.request.points, [333, 3]], labels: [0, 1, 1] });
  pin();
  change({ depth: 3 });
  const link = writeLink(momentOnShow());
  assert.deepEqual([link.match(/111/g).length, link.match(/333/g).length], [2, 1]);
  assert.deepEqual(readLink(link), { moment: currentMoment(), notice: null });
});

test("only the pins with rows of their own stay out of a link", () => {
  open("points=111,1;222,2&labels=0,1");
  pin();
  openDataset("moons");
  pin();
  change({ depth: 2 });
  assert.deepEqual(momentOnShow().pin, [state.pin[1]]);
});

test("a pin without data follows the data, and choosing a run changes no run and no place", () => {
  open(`dataset=moons&pin=${encodeURIComponent("data=same&rounds=1&depth=9|data=same&depth=2|dataset=xor")}`);
  change({ noise: 0.3, rounds: 20 });
  const before = shown();
  assert.deepEqual(
    before.map(({ noise, rounds }) => [noise, rounds]),
    [
      [0.3, 1],
      [0.3, 20],
      [undefined, 50],
      [0.3, 20],
    ],
  );
  for (const place of [0, 1, 3, 2, 3]) {
    choose(lineUp()[place]);
    assert.deepEqual([shown(), state.request], [before, before[place]]);
  }
});
