/** Starts the worker that runs Python, passes calls to it, and says how far it has loaded. */
import { boot } from "playground/state/boot.js";
import { update } from "playground/state/store.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @typedef {{answer?: any, problem?: Notice}} Reply */

/** The worker answers in the order of asking. @type {((reply: Reply) => void)[]} */
const waiting = [];
/** @type {Worker | undefined} */
let worker;

/** The next call starts afresh. @param {string} type */
function fail(type) {
  worker?.terminate();
  worker = undefined;
  update({ engine: null });
  for (const answer of waiting.splice(0)) answer({ problem: { type } });
}

export function start() {
  if (worker) return worker;
  const source = import.meta.resolve("playground/client/python.js");
  // A sandboxed frame has no origin, so no file is its own to start a worker from.
  const loader = `data:text/javascript,${encodeURIComponent(`import ${JSON.stringify(source)}`)}`;
  worker = new Worker(window.origin === "null" ? loader : source, { type: "module" });
  worker.onerror = () => fail("unreachable");
  worker.onmessage = ({ data }) => {
    if (data.failure) fail(data.failure);
    else if (data.reply) waiting.shift()?.(JSON.parse(data.reply));
    else update({ engine: data.progress });
  };
  worker.postMessage({ ...boot.runtime, base: new URL(".", location.href).href });
  update({ engine: 0 });
  return worker;
}

/** @type {import("playground/client/client.js").Backend} */
export async function ask(path, body, query) {
  /** @type {Reply} */
  const { answer, problem } = await new Promise((resolve) => {
    waiting.push(resolve);
    const content = body instanceof Blob ? body : body ? JSON.stringify(body) : "";
    start().postMessage({ path, body: content, query: JSON.stringify(query ?? {}) });
  });
  if (problem) throw new Error(problem.type, { cause: problem });
  return answer;
}
