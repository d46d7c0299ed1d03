/** Finding the recorded run that answers a request. */
import { readLink, writeLink } from "playground/state/link.js";

/** @import { Request } from "playground/model/types.js" */

/** Two requests that are written as the same link give the same run. @param {Request} request */
export const keyOf = (request) => writeLink({ request });

/**
 * @template {{link: string}} Entry
 * @param {Entry[]} entries
 */
export const byRequest = (entries) =>
  new Map(entries.toReversed().map((entry) => [keyOf(readLink(entry.link).request), entry]));
