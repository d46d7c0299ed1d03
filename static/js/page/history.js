/**
 * Writes the state to the address bar and the browser's history.
 * The address may be copied, so it holds what is on screen. The history entry's own state holds everything, for a reload
 * and for Back. It belongs to one tab, so the next user of the computer never meets it.
 */
import { openAddress, opened, UNWRITTEN } from "playground/page/address.js";
import { fittingLink, momentOnShow } from "playground/state/shown.js";
import { currentMoment, momentKeys, state, watch } from "playground/state/store.js";
import { isUpToDate } from "playground/state/trainer.js";
import { guidePlace } from "playground/state/undo.js";
import { addressOf } from "playground/ui/dom.js";
import { keep } from "playground/ui/storage.js";

/** @import { Entry } from "playground/page/address.js" */
/** @import { Moment } from "playground/state/store.js" */

/** Browsers refuse some 100 quick changes of address, so all but the first change of an edit wait this long. */
const PAUSE_MS = 350;
/** A write copies the table, and a very large one stalls the page. Changes to its view wait for a rest this long. */
const REST_MS = 4000;
/** What stands in the address for a moment that is too large for it. */
const TOO_LARGE = "v=1&too_large";

/** The state as last seen. @type {Entry} */
let latest;
/** What the address may hold of it. @type {Moment} */
let shown;
/** What the present entry holds, or null if that is not all that it should. @type {Entry | null} */
let written;
let writtenAddress = "";
/** What tells one entry from the next: the count of edits, and the place in a guide. */
let turn = { edits: 0, place: "", guide: "" };
let startsEntry = false;
let timer = 0;

/** The fields of `now` that `before` does not have. @type {(now: object, before?: object | null) => object} */
const changes = (now, before) =>
  Object.fromEntries(Object.entries(now).filter(([key, value]) => value !== Reflect.get(before ?? {}, key)));

const isWritten = () =>
  Object.keys(changes(latest.moment, written?.moment)).length === 0 &&
  (latest.staged === written?.staged || !history.state);

/** Whether the entry lacks only numbers and words, which `leaveUnwritten` always has room for. */
const lacksLittle = () =>
  Object.values(changes(latest.moment, written?.moment)).every((value) => typeof value !== "object");

function note() {
  const { follow, aside, guide, asking } = state;
  latest = { moment: currentMoment(), follow, aside, staged: guide === "lessons" && !asking && isUpToDate() };
  shown = momentOnShow();
}

/** @param {number} wait */
function writeAfter(wait) {
  clearTimeout(timer);
  timer = setTimeout(write, wait);
}

function write() {
  clearTimeout(timer);
  timer = 0;
  if (isWritten() && !startsEntry) return;
  const link = fittingLink(shown);
  // Each entry holds a copy of the table, so a very large one gets no more than one.
  const sameTable = !link && latest.moment.request.points === written?.moment.request.points;
  // Copying such a table would also drop frames.
  if (sameTable && state.playing) return writeAfter(PAUSE_MS);
  // A frame's entries would be its host's.
  const adds = startsEntry && top === self && !sameTable;
  try {
    history[adds ? "pushState" : "replaceState"](latest, "", addressOf(link ?? TOO_LARGE));
  } catch {
    // A sandboxed frame may not change its address, and Safari limits how often any page does. The next change tries again.
    return;
  }
  [written, writtenAddress, startsEntry] = [latest, location.href, false];
}

/** An edit or another step of a guide starts an entry. Playing, scrubbing and the like amend the present one. */
function onChange() {
  const place = guidePlace(state);
  // A guide that never opened, as from a link with a wrong name, is no place to go back to.
  const moved = place !== turn.place && Boolean(place || turn.guide);
  const isNew = state.edits !== turn.edits || moved;
  turn = { edits: state.edits, place, guide: state.guide };
  if (isNew && !startsEntry) write();
  note();
  startsEntry ||= isNew;
  if (!startsEntry && writtenAddress.endsWith(TOO_LARGE)) writeAfter(lacksLittle() ? REST_MS : PAUSE_MS);
  else if (isNew || !timer) writeAfter(isNew ? 0 : PAUSE_MS);
}

/** A reload has chosen its entry before the page hears of it, so what that entry lacks is left beside it. */
function leaveUnwritten() {
  if (isWritten()) return;
  const moment = changes(latest.moment, written?.moment);
  keep(
    "sessionStorage",
    UNWRITTEN,
    JSON.stringify({ ...changes(latest, written), moment, at: writtenAddress }),
  );
}

/** Takes up the entry that has been opened. Its address stays as it came until something changes, so a damaged link can be mended. */
function takeUpEntry() {
  const { entry, edits, isWhole } = opened;
  clearTimeout(timer);
  [timer, startsEntry, writtenAddress] = [0, false, location.href];
  turn = { edits, place: guidePlace(entry.moment), guide: "" };
  [latest, shown, written] = [entry, momentOnShow(), isWhole ? entry : null];
  if (!isWhole) write();
}

function onPopState() {
  // Entering the same address again wipes the entry's state, which may hold more than the address does.
  if (!history.state && location.href === writtenAddress) {
    written = null;
    return write();
  }
  openAddress();
  takeUpEntry();
}

export function keepHistory() {
  takeUpEntry();
  window.onpopstate = onPopState;
  if (top === self) {
    window.onpagehide = leaveUnwritten;
    // A write between the start of a reload and `pagehide` comes too late for the entry that is reloaded.
    addEventListener("beforeunload", () => {
      keep("sessionStorage", UNWRITTEN, "");
      note();
      leaveUnwritten();
    });
  }
  watch([...momentKeys(), "edits", "run", "guide", "asking"], onChange);
}
