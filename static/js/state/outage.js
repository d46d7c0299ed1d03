/** Trying again after the server could not be reached. */

/** @type {Set<() => void>} */
const waiting = new Set();

/**
 * Waits before another try. Waits grow and are spread out, so that a whole class does not come back in the same instant.
 * @param {number} failures How many came before this one.
 * @param {import("playground/model/notices.js").Notice} notice
 * @returns {Promise<void>}
 */
export function nextTry(failures, { ctx }) {
  const seconds = Math.max(ctx?.retry_after ?? 0, Math.min(2 ** failures, 15)) * (1 + Math.random() / 2);
  return new Promise((done) => {
    const timer = setTimeout(wake, 1000 * seconds);
    function wake() {
      clearTimeout(timer);
      waiting.delete(wake);
      done();
    }
    waiting.add(wake);
  });
}

/** Ends every wait. */
export function tryNow() {
  for (const wake of waiting) wake();
}
