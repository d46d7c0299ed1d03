/** Keeps the address bar and the state in step. */
import { boot } from "playground/boot.js";
import { replaceRequest } from "playground/state/edits.js";
import { readLink, writeLink } from "playground/state/link.js";
import { state, update, VIEW, watch } from "playground/state/store.js";

/** Safari throws after 100 quick changes of address. */
const QUIET_MS = 200;

let written = "";

function write() {
  const link = writeLink(state);
  if (link === written) return;
  written = link;
  try {
    history.replaceState(null, "", `${location.href.split(/[?#]/)[0]}#${link}`);
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/**
 * Opens a link's moment, as a change that can be undone.
 * @param {string[]} sources
 */
export function openLink(...sources) {
  const { request, view, problem } = readLink(...sources);
  replaceRequest(request);
  update({ ...view, lang: view.lang || state.lang, problem, follow: false, playing: false });
}

export function followAddress() {
  const { request, view, problem } = readLink(boot.link, location.search, location.hash);
  update({ request, ...view, problem });
  // The address stays as it came until something changes, so a damaged link can still be mended.
  written = writeLink(state);
  let timer = 0;
  watch(["request", .../** @type {(keyof typeof VIEW)[]} */ (Object.keys(VIEW))], () => {
    clearTimeout(timer);
    timer = setTimeout(write, QUIET_MS);
  });
  addEventListener("beforeunload", write);
  addEventListener("hashchange", () => {
    openLink(boot.link, location.search, location.hash);
    written = writeLink(state);
  });
}
