/** Finding the runs that an export holds. */
import { keyOf, readLink } from "playground/state/link.js";

/**
 * Recorded runs, by the key of the request that each answers.
 * @template {{link: string}} Entry
 * @param {Entry[]} entries
 */
export const byRequest = (entries) =>
  new Map(entries.toReversed().map((entry) => [keyOf(readLink(entry.link).moment.request), entry]));
