/** Messages to and from the page that holds this frame. docs/embedding.md lists them. */
import { COMMANDS, followSettling, isSettled, settled, summary } from "playground/features/embed/commands.js";
import { state, update, watch } from "playground/state/store.js";
import { goTo } from "playground/state/timeline.js";
import { explain } from "playground/ui/words.js";

/** The host's origin, known from its first call. Until then it is sent no events, only the height. */
let hostOrigin = "";
let obeying = false;

/** @param {object} message */
const post = (message) => parent.postMessage(message, hostOrigin === "null" ? "*" : hostOrigin);

/** @param {{id?: unknown, method: string, args?: any[]}} call */
async function obey({ id, method, args = [] }) {
  let error;
  obeying = true;
  try {
    if (!Object.hasOwn(COMMANDS, method)) throw new Error(`There is no method called ${method}.`);
    await COMMANDS[method](...args);
  } catch (thrown) {
    error = thrown instanceof Error ? thrown.message : String(thrown);
  }
  obeying = false;
  announce();
  post({ subject: "adaboost.reply", id, ...(error ? { error } : { state: summary() }) });
}

/** Each event, with the value whose change it tells of. */
const events = () =>
  Object.entries({
    runchange: state.run?.request,
    roundchange: `${state.round} ${state.step}`,
    [state.playing ? "play" : "pause"]: state.playing,
  });
/** @type {ReturnType<typeof events>} */
let announced;

/** Events wait for the end of a call and for the request's run, so that they never mix two moments. */
function announce() {
  if (obeying || !isSettled()) return;
  const changed = events().filter(([, value], place) => value !== announced[place][1]);
  announced = events();
  if (hostOrigin) for (const [type] of changed) post({ subject: "adaboost.event", type, state: summary() });
}

/** @param {{height: number, report: () => void}} wanted */
export function meetHost(wanted) {
  parent.postMessage({ subject: "adaboost.loading" }, "*");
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

  announced = events();
  watch(["run", "round", "step", "playing", "notice"], announce);
}
