/** The page's one door to the operations, whichever back end runs them. */
import { boot } from "playground/boot.js";

/**
 * A back end takes an operation's path under api/v1, a body (an object, a file, or none for a GET) and a query.
 * It gives the answer, or throws an Error whose `cause` is a Notice.
 * @typedef {(path: string, body?: object, query?: Record<string, string>) => Promise<any>} Backend
 */

/** @type {Promise<{send: Backend}>} */
const backend = import(`playground/client/${boot.backend}.js`);

/** @type {Backend} */
export const call = async (path, body, query) => (await backend).send(path, body, query);
