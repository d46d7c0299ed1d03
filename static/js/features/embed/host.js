/** Messages to and from the page that holds this frame. docs/embedding.md lists them. */
import { COMMANDS, followSettling, settled, summary } from "playground/features/embed/commands.js";
import { only, state, update, watch } from "playground/state/store.js";
import { goTo } from "playground/state/timeline.js";
import { explain } from "playground/ui/words.js";

/** The host's origin, known from its first call. Until then it is sent no events, only the height. */
let hostOrigin = "";

/** @param {object} message */
const post = (message) => parent.postMessage(message, hostOrigin === "null" ? "*" : hostOrigin);

/** @param {{id?: unknown, method: string, args?: any[]}} call */
async function obey({ id, method, args = [] }) {
  try {
    if (!Object.hasOwn(COMMANDS, method)) throw new Error(`There is no method called ${method}.`);
    await COMMANDS[method](...args);
    post({ subject: "adaboost.reply", id, state: summary() });
  } catch (error) {
    post({ subject: "adaboost.reply", id, error: error instanceof Error ? error.message : String(error) });
  }
}

/** Sends an event when these keys end up at new values. @type {(keys: (keyof typeof state)[], type: () => string) => void} */
function announce(keys, type) {
  let last = only(state, keys);
  watch(keys, () => {
    if (keys.every((key) => state[key] === last[key])) return;
    last = only(state, keys);
    if (hostOrigin) post({ subject: "adaboost.event", type: type(), state: summary() });
  });
}

/** @param {{height: number, report: () => void}} wanted */
export function meetHost(wanted) {
  wanted.report = () => {
    const { height } = wanted;
    if (!height) return;
    parent.postMessage({ subject: "adaboost.height", height }, "*");
    // Canvas reads only text.
    parent.postMessage(JSON.stringify({ subject: "lti.frameResize", height }), "*");
  };
  wanted.report();

  followSettling();
  const opening = { round: state.round, step: state.step };
  // Calls wait for the first run, and then for each other.
  let turn = settled().then(async () => {
    const error = state.notice ? await explain(state.notice) : undefined;
    parent.postMessage({ subject: "adaboost.ready", error }, "*");
  });
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent) return;
    if (data?.subject === "adaboost.call") {
      hostOrigin = origin;
      turn = turn.then(() => obey(data));
    } else if (data === "slide:stop") update({ playing: false, resume: false });
    else if (data === "slide:start" && state.autoplay) {
      turn = turn.then(() => {
        goTo(opening.round, opening.step);
        return COMMANDS.play();
      });
    }
  });

  announce(["run"], () => "runchange");
  announce(["round", "step"], () => "roundchange");
  announce(["playing"], () => (state.playing ? "play" : "pause"));
}
