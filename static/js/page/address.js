/** Keeps the address bar and the state in step. */
import { boot, canTrain } from "playground/boot.js";
import { replaceRequest } from "playground/state/edits.js";
import { readLink, writeLink } from "playground/state/link.js";
import { state, update, VIEW, watch } from "playground/state/store.js";

/** Safari throws after 100 quick changes of address. */
const PAUSE_MS = 350;

let written = "";
let timer = 0;

function write() {
  timer = 0;
  const link = writeLink(state);
  if (link === written) return;
  // Undo does not outlive a reload, so a user's own points stay in the browser's history when they are left.
  const leavesOwnPoints = /[#&]points=/.test(written) && !state.request.points && top === self;
  written = link;
  try {
    history[leavesOwnPoints ? "pushState" : "replaceState"](
      null,
      "",
      `${location.href.split(/[?#]/)[0]}#${link}`,
    );
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/** An address that names its own data is whole. Any other lies over the link that the page was built with. */
function readAddress() {
  const own = [location.search, location.hash];
  const moment = readLink(/[?#&](dataset|points)=/.test(own.join()) ? "" : boot.link, ...own);
  if (canTrain) return moment;
  const { request, view } = readLink(boot.link);
  return { ...moment, request, view: { ...moment.view, pin: view.pin, tool: "", lesson: "", practice: "" } };
}

export function followAddress() {
  const { request, view, notice } = readAddress();
  update({ request, ...view, notice });
  // The address stays as it came until something changes, so a damaged link can still be mended.
  written = writeLink(state);
  watch(["request", .../** @type {(keyof typeof VIEW)[]} */ (Object.keys(VIEW))], () => {
    if (!timer) timer = setTimeout(write, PAUSE_MS);
  });
  addEventListener("hashchange", () => {
    const { request, view, notice } = readAddress();
    replaceRequest(request);
    const lang = view.lang || state.lang;
    update({ ...view, lang, notice, follow: false, playing: false, resume: view.autoplay });
    written = writeLink(state);
  });
}
