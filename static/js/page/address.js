/** Keeps the address bar and the state in step. */
import { boot, canTrain } from "playground/state/boot.js";
import { openMoment } from "playground/state/edits.js";
import { defaultView, readLink, writeLink } from "playground/state/link.js";
import { currentMoment, momentKeys, state, watch } from "playground/state/store.js";
import { addressOf } from "playground/ui/dom.js";

/** Safari throws after 100 quick changes of address. */
const PAUSE_MS = 350;

let written = "";
let timer = 0;

function write() {
  timer = 0;
  const link = writeLink(currentMoment());
  if (link === written) return;
  // Undo does not outlive a reload, so a user's own points stay in the browser's history when they are left.
  const leavesOwnPoints = /[#&]points=/.test(written) && !state.request.points && top === self;
  written = link;
  try {
    history[leavesOwnPoints ? "pushState" : "replaceState"](null, "", addressOf(link));
  } catch {
    // A sandboxed frame may not change its address.
  }
}

/** The address's fields lie over the link that the page was built with, unless they name their own data. */
function readAddress() {
  const own = [location.search, location.hash];
  const { moment, notice } = readLink(/[?#&](dataset|points)=/.test(own.join()) ? "" : boot.link, ...own);
  if (canTrain()) return { moment, notice };
  // A recording holds only the runs that it was made with.
  const { request, pin } = readLink(boot.link).moment;
  return { moment: { ...moment, ...defaultView((field) => !field.recordable), request, pin }, notice };
}

function openAddress() {
  const { moment, notice } = readAddress();
  const lang = moment.lang || state.lang || "";
  openMoment({ ...moment, lang }, { notice, follow: false, playing: false, resume: moment.autoplay });
  // The address stays as it came until something changes, so a damaged link can still be mended.
  written = writeLink(currentMoment());
}

export function followAddress() {
  openAddress();
  addEventListener("hashchange", openAddress);
  watch(momentKeys(), () => {
    if (!timer) timer = setTimeout(write, PAUSE_MS);
  });
}
