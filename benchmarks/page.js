/** Runs inside the page for benchmarks/page.py. All times are in milliseconds. */

const frame = () => new Promise(requestAnimationFrame);
const pause = (/** @type {number} */ ms) => new Promise((done) => setTimeout(done, ms));
const { state, update } = await import("playground/state/store.js");
const { seek, togglePlay } = await import("playground/state/timeline.js");

/**
 * The gaps between frames.
 * @param {(count: number) => boolean} goOn Called in each frame.
 */
async function gaps(goOn) {
  const times = [await frame()];
  while (goOn(times.length)) times.push(await frame());
  return times.slice(1).map((time, i) => time - times[i]);
}

/**
 * @param {string} name
 * @param {(value: number) => number} next
 */
function slide(name, next) {
  const slider = /** @type {HTMLInputElement} */ (document.querySelector(`input[aria-label="${name}"]`));
  slider.valueAsNumber = next(slider.valueAsNumber);
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

/**
 * From an edit, made as a frame begins, until the new run has been drawn and only the screen's refresh is left.
 * @param {(count: number) => void} edit
 */
async function delays(edit, times = 21) {
  const found = [];
  for (let count = 0; count < times; count++) {
    await pause(450);
    await frame();
    const [start, before] = [performance.now(), state.run];
    edit(count);
    while (state.run === before) await frame();
    await new Promise((done) => setTimeout(done));
    found.push(performance.now() - start);
  }
  return found;
}

export const idle = () => gaps((count) => count < 120);
export const scrub = () =>
  gaps((count) => {
    slide("Round", () => 100 - Math.abs(100 - count));
    return count < 200;
  });
export function option(times = 21, name = "Learning rate") {
  seek(100);
  return delays((count) => slide(name, (at) => at + (count % 2 ? 1 : -1)), times);
}

/**
 * Frames during the first seconds of Play.
 * @param {string} speed
 */
export async function play(speed) {
  seek(0);
  await pause(300);
  update({ speed });
  togglePlay();
  const end = performance.now() + 2500;
  return gaps(() => state.playing && performance.now() < end);
}

/**
 * Opens a table of the user's own, whose class follows the sum of five features.
 * @param {number} rows
 * @param {number} features
 */
export async function openTable(rows, features) {
  const { replaceRequest } = await import("playground/state/edits.js");
  const cell = () => Math.round(1000 * (Math.random() + Math.random())) / 100;
  const points = Array.from({ length: rows }, () => Array.from({ length: features }, cell));
  const labels = points.map((point) => Number(point.slice(0, 5).reduce((sum, value) => sum + value) > 50));
  replaceRequest({ points, labels, rounds: 100, stop_at_zero_error: false });
}

export async function drag() {
  const { replaceRequest } = await import("playground/state/edits.js");
  const { points, labels, bounds } = state.run;
  seek(100);
  return delays((count) => {
    const moved = points.with(0, [count / 25, 0]);
    replaceRequest({ points: moved, labels, bounds, rounds: 100, stop_at_zero_error: false }, points);
  });
}
