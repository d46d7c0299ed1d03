/** Finding the recorded run that answers a request. */
import { keyOf, readLink } from "playground/state/link.js";

/**
 * @template {{link: string}} Entry
 * @param {Entry[]} entries
 */
export const byRequest = (entries) =>
  new Map(entries.toReversed().map((entry) => [keyOf(readLink(entry.link).moment.request), entry]));
