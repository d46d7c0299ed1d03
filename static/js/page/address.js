/** Opens the moment that the address, or its entry in the browser's history, holds. page/history.js writes both. */
import { loadModule } from "playground/client/files.js";
import { boot, canTrain } from "playground/state/boot.js";
import { defaultView, fieldsOf, readLink } from "playground/state/link-reading.js";
import { currentMoment, only, state, update } from "playground/state/store.js";
import { openMoment } from "playground/state/undo.js";
import { keep, recall } from "playground/ui/storage.js";

/** @import { Moment, State } from "playground/state/store.js" */

/**
 * @typedef {object} Entry What one entry of the browser's history holds.
 * @property {Moment} moment
 * @property {boolean} follow
 * @property {State["aside"]} aside
 * @property {boolean} staged Whether a lesson had finished setting this moment, and had no question open.
 */

/** The key of the changes that came too shortly before a reload to reach their entry. */
export const UNWRITTEN = "unwritten moment";

/** The entry last opened, the count of edits by then, and whether the browser holds all of it.
 * @type {{entry: Entry, edits: number, isWhole: boolean}} */
export let opened;

/** The address's fields lie over the link that the page was built with, unless they name their own data. */
function sources() {
  const own = [location.search, location.hash];
  return [/[?#&](dataset|points)=/.test(own.join()) ? "" : boot.link, ...own];
}

function readAddress() {
  const { moment, notice } = readLink(...sources());
  if (canTrain()) return { moment, notice };
  // A recording holds only the runs that it was made with.
  const { request, pin } = readLink(boot.link).moment;
  return { moment: { ...moment, ...defaultView((field) => !field.recordable), request, pin }, notice };
}

/** Tells of a misspelt field or part. Few links can have one, so the others do not fetch the code that looks. */
async function checkSpelling() {
  const given = fieldsOf(...sources());
  const plain = boot.fields.map(({ name }) => name).filter((name) => name !== "hide" && name !== "show");
  if ([...given.keys()].every((key) => key === "v" || plain.includes(key))) return;
  const notice = (await loadModule("playground/state/spelling.js")).misspeltIn(given);
  if (notice) update({ notice });
}

/**
 * Opens the present entry or, if the page has not written that, its address.
 * @param {Partial<Entry>} [unwritten]
 */
export async function openAddress(unwritten) {
  /** @type {Entry | null} */
  const stored = canTrain() ? history.state : null;
  const read = stored ? { moment: { ...defaultView(), ...stored.moment }, notice: null } : readAddress();
  const { follow = false, aside = null, staged = false } = { ...stored, ...unwritten };
  const returns = Boolean(stored && state.request);
  // Back leaves the language and the theme as the reader now has them.
  const reader = returns ? only(state, ["lang", "theme"]) : { lang: read.moment.lang || state.lang || "" };
  const moment = { ...read.moment, ...reader, ...unwritten?.moment };
  openMoment(moment, {
    ...(aside && { aside }),
    notice: read.notice,
    revisited: staged ? moment : null,
    follow,
    playing: false,
    resume: moment.autoplay && !returns,
  });
  const isWhole = !unwritten && state.aside === aside && !returns;
  opened = { entry: { moment, follow, aside: state.aside, staged }, edits: state.edits, isWhole };
  if (!stored && !read.notice) await checkSpelling();
}

export function followAddress() {
  const { at, ...unwritten } = JSON.parse(recall("sessionStorage", UNWRITTEN) || "{}");
  keep("sessionStorage", UNWRITTEN, "");
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  // These two stand in until page/history.js has come.
  window.onpopstate = () => openAddress();
  if (top === self)
    window.onpagehide = () =>
      keep(
        "sessionStorage",
        UNWRITTEN,
        JSON.stringify({ moment: currentMoment(), aside: state.aside, at: location.href }),
      );
  return openAddress(at === location.href && visit?.type !== "navigate" ? unwritten : undefined);
}
