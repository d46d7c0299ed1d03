/** The state, the timeline, undo and the trainer, with no browser and a back end that answers when told to. */
import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { refusal } from "playground/model/notices.js";
import { change, openDataset } from "playground/state/edits.js";
import { readLink, writeLink } from "playground/state/link.js";
import { momentOnShow } from "playground/state/shown.js";
import { currentMoment, lock, state, update, watch } from "playground/state/store.js";
import { seek, stepBy } from "playground/state/timeline.js";
import { isUpToDate, startTraining } from "playground/state/trainer.js";
import { canUndo, enterGuide, leaveGuide, openMoment, redo, undo } from "playground/state/undo.js";
import { startService } from "./service.js";

const results = startService(...[1, 2, 3].map((rounds) => ({ dataset: "five-points", rounds })));
const open = (link) => openMoment(readLink(link).moment, { follow: false });
const calls = [];

async function answer() {
  await settle();
  const { request, resolve } = calls.shift();
  resolve(structuredClone(results[request.rounds - 1] ?? results[2]));
  await settle();
}

open("rounds=3");
// Heavy parts are asked for with no list of rounds, and never come.
startTraining(
  (request, _, rounds) =>
    new Promise((resolve, reject) => rounds && calls.push({ request, resolve, reject })),
);

beforeEach(async () => {
  open("rounds=3");
  await settle();
  while (calls.length) await answer();
});

test("watchers hear of several changes once, and of no change never", async () => {
  const heard = [];
  watch(["point", "hover"], () => heard.push([state.point, state.hover]));
  update({ point: 1 });
  update({ hover: 2 });
  await settle();
  update({ point: 1 });
  await settle();
  assert.deepEqual(heard, [
    [0, 0],
    [1, 2],
  ]);
});

test("a moment that is opened is the moment that is given back", () => {
  const link = "v=1&round=2&step=pick&view=why&lang=zh&dataset=five-points&rounds=2&stop_at_zero_error=true";
  open(link);
  assert.equal(writeLink(currentMoment()), link);
});

test("steps run through a round's four, and stop at either end", () => {
  const places = [-1, 1, 1, 3, 99].map((count) => {
    stepBy(count);
    return `${state.round} ${state.step}`;
  });
  assert.deepEqual(places, ["0 reweigh", "1 weigh", "1 pick", "2 weigh", "3 reweigh"]);
});

test("one request is in flight, the newest edit wins, and the round is kept within the run", async () => {
  seek(3);
  for (const rounds of [2, 3, 1]) {
    change({ rounds });
    await settle();
  }
  assert.deepEqual(
    calls.map(({ request }) => request.rounds),
    [2],
  );
  await answer();
  assert.equal(isUpToDate(), false);
  await answer();
  assert.deepEqual([isUpToDate(), state.run.rounds.length, state.round, calls], [true, 1, 1, []]);
});

test("a refusal leaves the last run on show, and says why", async () => {
  const { run } = state;
  change({ depth: 99 });
  await settle();
  calls.shift().reject(refusal("bad_whole_number"));
  await settle();
  assert.deepEqual([state.run === run, state.notice.type], [true, "bad_whole_number"]);
});

test("the changes of one gesture are undone together", () => {
  const drag = {};
  for (const rounds of [2, 1]) change({ rounds }, drag);
  undo();
  assert.equal(state.request.rounds, 3);
  redo();
  assert.equal(state.request.rounds, 1);
});

test("a student's picks outlive more rounds, but not another model", () => {
  change({ picks: [{ round: 1, label: 1 }] });
  change({ rounds: 2 });
  assert.equal(state.request.picks.length, 1);
  change({ depth: 2 });
  assert.deepEqual([state.request.picks, state.notice.type], [undefined, "lost_picks"]);
  undo();
  assert.deepEqual([state.request.picks.length, state.notice], [1, null]);
});

test("Undo gives back the round and the view, whatever answers come in between, but not the language", async () => {
  seek(2, "vote");
  const before = currentMoment();
  change({ rounds: 1 });
  update({ convention: "sklearn", view: "table", lang: "zh" });
  await settle();
  undo();
  await answer();
  await answer();
  assert.deepEqual(currentMoment(), { ...before, lang: "zh" });
});

const OWN_POINTS = "rounds=2&points=7,7;8,8&labels=0,1";

test("a guide has its own edits, and gives own work back however it was opened", () => {
  for (const enter of [() => enterGuide({ lesson: "alpha" }), () => open("rounds=3&lesson=alpha")]) {
    open(`${OWN_POINTS}&round=1&view=why`);
    const before = currentMoment();
    enter();
    assert.equal(canUndo(), false);
    change({ rounds: 1 });
    leaveGuide();
    assert.deepEqual(currentMoment(), before);
    undo();
    assert.equal(state.request.rounds, 3);
  }
});

test("what is shared has no rows but those of the moment's own run", () => {
  const shared = () => writeLink(momentOnShow());
  open(OWN_POINTS);
  update({ pin: [state.request] });
  change({ points: [...state.request.points, [9, 9]], labels: [0, 1, 1] });
  assert.match(shared(), /pin=/);
  enterGuide({ practice: "abc" });
  assert.equal(shared(), "v=1&practice=abc");
  leaveGuide();
  openDataset("five-points");
  assert.doesNotMatch(shared(), /pin=|points=/);
  undo();
  change({
    points: [
      [7, 7],
      [9, 9],
    ],
    labels: [0, 1],
  });
  assert.doesNotMatch(shared(), /pin=/);
});

test("another method drops the options that it does not take, and keeps the rest", () => {
  change({ rounding: { alpha: 2 }, criterion: "error", grid: 10 });
  change({ algorithm: "real" });
  assert.equal(
    writeLink(currentMoment()),
    "v=1&dataset=five-points&rounds=3&stop_at_zero_error=true&algorithm=real&grid=10",
  );
});

test("a lock holds against any move, until a moment leaves its lesson", () => {
  update({ lesson: "alpha" });
  lock({ round: 1 });
  seek(2);
  open("rounds=3&round=2&lesson=alpha");
  assert.equal(state.round, 1);
  open("rounds=3&round=2");
  assert.equal(state.round, 2);
});

test("a run that was handed to the page is not replaced, even by an answer on its way", async () => {
  const run = { rounds: [], request: {} };
  change({ rounds: 2 });
  await settle();
  update({ run, supplied: true });
  await answer();
  assert.equal(state.run, run);
  update({ run: null, supplied: false });
  await answer();
  assert.equal(state.run.rounds.length, 2);
});
