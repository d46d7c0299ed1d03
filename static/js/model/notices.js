/** Notices: what the page has to tell the reader when a call is refused or a link cannot be read. */

/**
 * The page words a notice from `type` and `ctx`; `msg` is the service's English.
 * A `lasting` one stays until it is closed. An `undoable` one tells what an edit cost, and ends with the next edit.
 * @typedef {{type: string, msg?: string, ctx?: Record<string, any>, loc?: (string | number)[], lasting?: boolean, undoable?: boolean}} Notice
 */

/**
 * The error that a refused call throws.
 * @param {string} type
 * @param {Notice["ctx"]} [ctx]
 */
export const refusal = (type, ctx) => new Error(type, { cause: { type, ctx } });

/**
 * The notice that a refusal carries. Any other error is a fault of ours, and is thrown on.
 * @param {unknown} error
 * @returns {Notice}
 */
export function noticeOf(error) {
  if (error instanceof Error && error.cause) return /** @type {Notice} */ (error.cause);
  throw error;
}

/** Whether the same call may succeed later. @param {Notice} notice */
export const isTemporary = ({ type }) => type === "unreachable" || type === "busy";
