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

/** How many of the pinned run's own rows are not among those on screen. */
export function unseenPinnedRows() {
  const { pin, request, practice } = state;
  if (practice || !pin?.points) return 0;
  if (pin.points === request.points && pin.test_points === request.test_points) return 0;
  const seen = new Set(rowsOf(request).map(String));
  return rowsOf(pin).filter((row) => !seen.has(String(row))).length;
}

/** The present moment, without the work beneath a practice problem, and without a pin that holds unseen rows.
 * @returns {Moment} */
export function momentOnShow() {
  const moment = currentMoment();
  if (!state.practice) return { ...moment, answers: "", pin: unseenPinnedRows() ? null : moment.pin };
  const request = state.practice === OWN ? moment.request : {};
  const kept = only(moment, ["practice", "answers", ...fieldsIn("reader")]);
  return /** @type {Moment} */ ({ ...defaultView(), ...kept, request });
}
