/** Starts the page. The first picture needs only what is imported here; the rest is fetched when wanted. */
import { followAddress } from "playground/address.js";
import { state, update, watch } from "playground/state/store.js";
import { startClock } from "playground/state/timeline.js";
import { startTraining } from "playground/state/trainer.js";
import { mountAlert } from "playground/views/alert.js";
import { mountControls } from "playground/views/controls.js";
import { mountHeader } from "playground/views/header.js";
import { mountPanel } from "playground/views/panel.js";
import { mountStage } from "playground/views/stage.js";
import { mountTransport } from "playground/views/transport.js";
import { loadWords } from "playground/words.js";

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

followAddress();
// A lesson or a problem lifts this once it has covered the answers.
document.documentElement.toggleAttribute("data-unset", Boolean(state.lesson || state.practice));
update({ resume: state.autoplay });
const words = loadWords();
startTraining();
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
      import("playground/later.js");
    }),
  ),
);
once("hide", () => import("playground/embed/parts.js"));
once("point", async () => (await import("playground/views/story.js")).mount());
once("tool", async () => (await import("playground/views/draw.js")).mount());
once("lesson", async () => (await import("playground/views/lessons.js")).mount());
once("practice", async () => (await import("playground/views/practice.js")).mount());
