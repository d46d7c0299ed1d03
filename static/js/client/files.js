/**
 * Fetches the page's own files after the first picture: modules, JSON, style sheets and scripts.
 * A `fetch...` tries once and throws a refusal. A `load...` keeps trying, while the page says that something is missing.
 */
import { noticeOf, refusal } from "playground/model/notices.js";
import { nextTry } from "playground/state/outage.js";
import { state, update } from "playground/state/store.js";

/** What a module imports at its top. Scripts are served without the comments, in which types are imported. */
const STATIC_IMPORT = /\bfrom ?"(playground\/[^"]+)"/g;
const PATIENCE_MS = 30_000;

/** Files that are here or on their way, by address. @type {Map<string, Promise<string>>} */
const texts = new Map();

const unreachable = () => Promise.reject(refusal("unreachable"));

/** @param {string} name As the import map knows it. */
function fetchText(name) {
  const address = import.meta.resolve(name);
  const text =
    texts.get(address) ??
    fetch(address, { signal: AbortSignal.timeout(PATIENCE_MS) })
      .then((response) => (response.ok ? response.text() : unreachable()))
      .catch(() => {
        texts.delete(address);
        return unreachable();
      });
  texts.set(address, text);
  return text;
}

/**
 * Brings a module and all that it imports into the browser's cache.
 * @param {string} name
 * @param {Set<string>} seen The addresses that need no fetching.
 */
async function fetchWithImports(name, seen) {
  const address = import.meta.resolve(name);
  if (seen.has(address)) return;
  seen.add(address);
  const imports = [...(await fetchText(name)).matchAll(STATIC_IMPORT)];
  await Promise.all(imports.map(([, each]) => fetchWithImports(each, seen)));
}

/**
 * A browser may remember a failed import until the page is reloaded, so none is tried before its files have come.
 * @param {string} name
 * @returns {Promise<any>}
 */
export async function fetchModule(name) {
  // A one-file export holds its modules.
  if (import.meta.url.startsWith("http")) {
    const preloads = /** @type {NodeListOf<HTMLLinkElement>} */ (
      document.querySelectorAll("[rel=modulepreload]")
    );
    await fetchWithImports(name, new Set([...preloads].map(({ href }) => href)));
  }
  return import(name).catch((error) => {
    console.error(error);
    return unreachable();
  });
}

/** @type {(name: string) => Promise<any>} */
export const fetchJson = async (name) => JSON.parse(await fetchText(name));

/**
 * @template T
 * @param {() => Promise<T>} attempt
 * @returns {Promise<T>}
 */
export async function keepTrying(attempt, failures = 0) {
  try {
    return await attempt();
  } catch (error) {
    const notice = noticeOf(error);
    const later = nextTry(failures, notice).then(() => keepTrying(attempt, failures + 1));
    if (failures) return later;
    update({ missing: state.missing + 1 });
    return later.finally(() => update({ missing: state.missing - 1 }));
  }
}

/** @param {string} name */
export const loadModule = (name) => keepTrying(() => fetchModule(name));

/** Adds a script or a style sheet to the page, and waits until it applies. @param {() => HTMLElement} make */
export const loadElement = (make) =>
  keepTrying(() => {
    const element = document.head.appendChild(make());
    return new Promise((done, fail) => {
      element.onload = done;
      element.onerror = () => {
        element.remove();
        fail(refusal("unreachable"));
      };
    });
  });
