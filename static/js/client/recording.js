/** The back end of a one-file export: it answers from the runs that the file holds. */

import { unpack } from "playground/client/packed.js";
import { byRequest } from "playground/client/recorded.js";
import { refusal } from "playground/model/notices.js";
import { keyOf } from "playground/state/link.js";

/** @type {Promise<Map<string, any>> | undefined} */
let runs;

/** @type {import("playground/client/client.js").Backend} */
export async function send(path, body = {}) {
  runs ??= unpack("runs").json().then(byRequest);
  const found = path === "train" && (await runs).get(keyOf(body));
  if (found) return found.result;
  throw refusal("replay_only");
}
