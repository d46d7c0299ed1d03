/** Notes that outlast a reload. In a sandboxed frame, which has no storage, they last as long as the page. */

/** @typedef {"localStorage" | "sessionStorage"} Storage */

/** @type {Map<string, string>} */
const unstored = new Map();

/**
 * @param {Storage} storage
 * @param {string} key
 */
export function recall(storage, key) {
  try {
    return window[storage].getItem(`adaboost ${key}`) ?? "";
  } catch {
    return unstored.get(`${storage} ${key}`) ?? "";
  }
}

/** The keys of all notes. @param {Storage} storage */
export function keysIn(storage) {
  /** @type {(keys: string[], prefix: string) => string[]} */
  const under = (keys, prefix) =>
    keys.flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : []));
  try {
    return under(Object.keys(window[storage]), "adaboost ");
  } catch {
    return under([...unstored.keys()], `${storage} `);
  }
}

/**
 * @param {Storage} storage
 * @param {string} key
 * @param {string} note An empty one is removed.
 */
export function keep(storage, key, note) {
  try {
    if (note) window[storage].setItem(`adaboost ${key}`, note);
    else window[storage].removeItem(`adaboost ${key}`);
  } catch {
    unstored.set(`${storage} ${key}`, note);
  }
}
