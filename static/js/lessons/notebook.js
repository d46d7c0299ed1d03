/** Notes that outlast a reload, where the browser allows it. A sandboxed frame has no storage. */

/** @typedef {"localStorage" | "sessionStorage"} Shelf */

/**
 * @param {Shelf} shelf
 * @param {string} key
 */
export function recall(shelf, key) {
  try {
    return window[shelf].getItem(`adaboost ${key}`) ?? "";
  } catch {
    return "";
  }
}

/**
 * @param {Shelf} shelf
 * @param {string} key
 * @param {string} note An empty one is removed.
 * @returns {boolean} Whether it was kept.
 */
export function keep(shelf, key, note) {
  try {
    if (note) window[shelf].setItem(`adaboost ${key}`, note);
    else window[shelf].removeItem(`adaboost ${key}`);
    return true;
  } catch {
    return false;
  }
}
