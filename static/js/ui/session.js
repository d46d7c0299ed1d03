/** Notes that outlast a reload. In a sandboxed frame, which has no storage, they last as long as the page. */

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @param {Shelf} shelf
 * @param {string} key
 */
export function recall(shelf, key) {
  try {
    return window[shelf].getItem(`adaboost ${key}`) ?? "";
  } catch {
    return unstored.get(`${shelf} ${key}`) ?? "";
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} key
 * @param {string} note An empty one is removed.
 */
export function keep(shelf, key, note) {
  try {
    if (note) window[shelf].setItem(`adaboost ${key}`, note);
    else window[shelf].removeItem(`adaboost ${key}`);
  } catch {
    unstored.set(`${shelf} ${key}`, note);
  }
}
