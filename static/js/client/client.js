/** The page's one door to the operations, whichever back end runs them. */
import { fetchModule } from "playground/client/files.js";
import { boot } from "playground/state/boot.js";

/**
 * A back end takes an operation's path under api/v1, a body (an object, a file, or none for a GET) and a query.
 * It gives the answer, or throws an Error whose `cause` is a Notice.
 * @typedef {(path: string, body?: object, query?: Record<string, string | string[]>) => Promise<any>} Backend
 */

/** @type {() => Promise<{send: Backend, warmUp?: () => unknown}>} */
const backend = () => fetchModule(`playground/client/${boot.backend}.js`);

/** @type {Backend} */
export const call = async (path, body, query) => (await backend()).send(path, body, query);

/** Starts a back end that is slow to start, ahead of the first call that needs it. */
export const warmUp = async () => (await backend()).warmUp?.();
