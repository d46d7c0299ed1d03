/** Starts the page. The first picture needs only what is imported here; the rest is fetched when wanted. */
import { call } from "playground/client/client.js";
import { loadMethod } from "playground/methods/index.js";
import { refusal } from "playground/model/notices.js";
import { followAddress } from "playground/page/address.js";
import { mountAlert } from "playground/page/alert.js";
import { mountControls } from "playground/page/controls.js";
import { mountHeader } from "playground/page/header.js";
import { mountTransport } from "playground/page/transport.js";
import { mountPanel } from "playground/panels/tabs.js";
import { mountStage } from "playground/stage/stage.js";
import { state, update, watch } from "playground/state/store.js";
import { startClock } from "playground/state/timeline.js";
import { startTraining } from "playground/state/trainer.js";
import { loadWords } from "playground/ui/words.js";

/**
 * Acts once, the first time that a key of the state is set.
 * @param {keyof typeof state} key
 * @param {() => unknown} act
 */
function once(key, act) {
  let done = false;
  watch([key], () => {
    if (done || !state[key]) return;
    done = true;
    act();
  });
}

/** @type {import("playground/state/trainer.js").Train} */
async function train(request, include, include_rounds) {
  const method = loadMethod(request.algorithm).catch(() => Promise.reject(refusal("not_loaded")));
  const [result] = await Promise.all([call("train", { ...request, include, include_rounds }), method]);
  return result;
}

followAddress();
// A lesson or a problem lifts this once it has covered the answers.
document.documentElement.toggleAttribute("data-unset", Boolean(state.lesson || state.practice));
update({ resume: state.autoplay });
const words = loadWords();
startTraining(train);
await words;
mountHeader();
mountControls();
mountStage();
mountTransport();
mountPanel();
mountAlert();
startClock();

once("run", () =>
  requestAnimationFrame(() =>
    setTimeout(() => {
      performance.mark("first picture");
      import("playground/page/later.js");
    }),
  ),
);
once("hide", () => import("playground/features/embed/parts.js"));
once("point", async () => (await import("playground/panels/story.js")).mount());
once("tool", async () => (await import("playground/features/draw/index.js")).mount());
once("lesson", async () => (await import("playground/features/lessons/index.js")).mount());
once("practice", async () => (await import("playground/features/practice/index.js")).mount());
