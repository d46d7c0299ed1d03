/** What may leave the page in an address, a link, a snippet or a file: what is on screen, and nothing more. */
import { fieldsIn } from "playground/state/boot.js";
import { defaultView, writeLink } from "playground/state/link.js";
import { currentMoment, only, state } from "playground/state/store.js";

/** @import { Request } from "playground/model/types.js" */
/** @import { Moment } from "playground/state/store.js" */

/** The value of `practice` for a problem on the link's own points. Any other problem is made from its seed alone. */
export const OWN = "own";

/** Firefox refuses an address past 1 MiB, and Chromium one past 2 MiB. */
const LONGEST_LINK = 1_000_000;

/** A moment's link, or null if browsers would refuse one so long. @param {Moment} moment */
export function fittingLink(moment) {
  const { points = [] } = moment.request;
  // A cell and its comma take two characters at least, so a huge table need not be written to be refused.
  const link = 2 * points.length * (points[0]?.length ?? 0) <= LONGEST_LINK && writeLink(moment);
  return link && link.length <= LONGEST_LINK ? link : null;
}

/** @param {Request} request */
const rowsOf = ({ points = [], test_points }) => [...points, ...(test_points ?? [])];

/** For each pin, its own rows that the moment's run does not have, as text. */
function otherRows() {
  const { pin, request, practice } = state;
  const isOwn = (/** @type {Request} */ { points, test_points }) =>
    !points || (points === request.points && test_points === request.test_points);
  if (practice || !pin || pin.every(isOwn)) return [];
  const own = new Set(rowsOf(request).map(String));
  return pin.map((each) => rowsOf(each).flatMap((row) => (own.has(String(row)) ? [] : String(row))));
}

/** How many rows only pinned runs have. */
export const pinnedOnlyRows = () => new Set(otherRows().flat()).size;

/**
 * The present moment, without the work beneath a practice problem. A pin with rows of its own is left out too: a
 * small stage is easy to overlook, and it may hold a private table or a row that was erased on purpose.
 * @returns {Moment}
 */
export function momentOnShow() {
  const moment = currentMoment();
  const others = otherRows();
  const pins = moment.pin?.filter((_, i) => !others[i]?.length) ?? [];
  const fewer = pins.length < others.length && { pin: pins.length ? pins : null, pin_at: 0 };
  if (!state.practice) return { ...moment, answers: "", ...fewer };
  const request = state.practice === OWN ? moment.request : {};
  const kept = only(moment, ["practice", "answers", ...fieldsIn("reader")]);
  return /** @type {Moment} */ ({ ...defaultView(), ...kept, request });
}
