/** The back end of a one-file export: it answers from the runs that the file holds. */

import { unpack } from "playground/client/packed.js";
import { byRequest, keyOf } from "playground/client/recorded.js";
import { loadWords } from "playground/ui/words.js";

/** @type {Promise<{link: string, result: import("playground/model/types.js").Result}[]>} */
const entries = unpack("runs").json();
const runs = entries.then(byRequest);

/** @type {import("playground/client/client.js").Backend} */
export async function send(path, body = {}) {
  const found = path === "train" && (await runs).get(keyOf(body));
  if (found) return found.result;
  await loadWords("embed");
  throw new Error("replay_only", { cause: { type: "replay_only" } });
}
