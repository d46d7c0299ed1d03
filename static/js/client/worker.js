/** The back end of a static site: a recorded run where there is one, else Python in a worker. */

import { ask, start } from "playground/client/engine.js";
import { byRequest } from "playground/client/recorded.js";
import { boot } from "playground/state/boot.js";
import { keyOf } from "playground/state/link.js";

/** @import { Part, Request, Result } from "playground/model/types.js" */

/** @type {Map<string, {link: string, file: string, result?: Promise<Result | undefined>}> | undefined} */
let runs;

/** @param {Request & {include?: Part[]}} request */
async function recorded(request) {
  runs ??= byRequest(boot.runs);
  const entry = runs.get(keyOf(request));
  if (!entry || !request.include) return;
  entry.result ??= fetch(entry.file)
    .then((response) => response.json())
    .catch(() => {
      entry.result = undefined;
      return undefined;
    });
  const result = await entry.result;
  if (request.include.every((part) => result?.rounds.every((round) => part in round))) return result;
}

/** @type {import("playground/client/client.js").Backend} */
export const send = async (path, body, query) =>
  (path === "train" && (await recorded(body ?? {}))) || ask(path, body, query);

export const warmUp = start;
