/** The back end of a static site: a recorded run where there is one, else Python in a worker. */
import { boot } from "playground/boot.js";
import { byRequest, keyOf } from "playground/client/recorded.js";
import { state, watch } from "playground/state/store.js";

/** @import { Part, Request, Result } from "playground/model/types.js" */

/** @type {Map<string, {link: string, file: string, result?: Promise<Result | undefined>}>} */
const runs = byRequest(boot.runs);
const engine = () => import("playground/client/engine.js");

/** @param {Request & {include?: Part[]}} request */
async function recorded(request) {
  const entry = runs.get(keyOf(request));
  if (!entry || !request.include) return;
  entry.result ??= fetch(entry.file)
    .then((response) => response.json())
    .catch(() => {});
  const result = await entry.result;
  if (request.include.every((part) => result?.rounds.every((round) => part in round))) return result;
}

/** @type {import("playground/client/client.js").Backend} */
export const send = async (path, body, query) =>
  (path === "train" && (await recorded(body ?? {}))) || (await engine()).ask(path, body, query);

// A course page may hold many frames that only replay, so a frame waits until it is asked to train.
let started = boot.embed;
watch(["run"], () => {
  if (started || !state.run) return;
  started = true;
  requestAnimationFrame(async () => (await engine()).start());
});
