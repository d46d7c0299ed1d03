/** Starts the page. The first picture needs only what is imported here; the rest is fetched when wanted. */
import { call, warmUp } from "playground/client/client.js";
import { loadMethod } from "playground/methods/index.js";
import { refusal } from "playground/model/notices.js";
import { followAddress } from "playground/page/address.js";
import { mountAlert } from "playground/page/alert.js";
import { mountControls } from "playground/page/controls.js";
import { mountHeader } from "playground/page/header.js";
import { mountTransport } from "playground/page/transport.js";
import { mountPanel } from "playground/panels/tabs.js";
import { mountStage } from "playground/stage/stage.js";
import { boot, canTrain } from "playground/state/boot.js";
import { state, update, watch } from "playground/state/store.js";
import { startClock } from "playground/state/timeline.js";
import { startTraining } from "playground/state/trainer.js";
import { followFocus, labelAll } from "playground/ui/dom.js";
import { followLook } from "playground/ui/look.js";
import { loadWords, t } from "playground/ui/words.js";

/** @import { State } from "playground/state/store.js" */

/** Code that the first picture does not need. Each has `mount`, `open` or both. */
const LATER = {
  draw: () => import("playground/features/draw/index.js"),
  embed: () => import("playground/features/embed/index.js"),
  export: () => import("playground/features/export/index.js"),
  import: () => import("playground/features/import/index.js"),
  lessons: () => import("playground/features/lessons/index.js"),
  practice: () => import("playground/features/practice/index.js"),
  share: () => import("playground/features/share/index.js"),
  progress: () => import("playground/features/embed/progress.js"),
  story: () => import("playground/panels/story.js"),
  rest: () => import("playground/page/later.js"),
};

/** @type {import("playground/page/header.js").Open} */
const open = async (name) => (await LATER[name]()).open();

/**
 * Fetches and mounts a module, the first time that it is needed.
 * @param {Exclude<keyof typeof LATER, "export" | "import" | "share">} name
 * @param {keyof State} key
 * @param {() => unknown} [isNeeded] By default, once that key of the state is set.
 */
function mountWhen(name, key, isNeeded = () => state[key]) {
  let begun = false;
  watch([key, "notice"], async () => {
    if (begun || !isNeeded()) return;
    begun = true;
    if (name === "rest") await firstPicture();
    await (await LATER[name]()).mount();
  });
}

async function firstPicture() {
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
  performance.mark("first picture");
  // A course page may hold many frames that only replay, so a frame waits until it is asked to train.
  if (!boot.embed) warmUp();
}

/** @type {import("playground/state/trainer.js").Train} */
async function train(request, include, include_rounds) {
  const method = loadMethod(request.algorithm).catch(() => Promise.reject(refusal("not_loaded")));
  const [result] = await Promise.all([call("train", { ...request, include, include_rounds }), method]);
  return result;
}

/** Sets the attributes of <html> that the style sheets select on. No script reads them. */
function setStyleHooks() {
  const { theme, presenting, guide, veiled, covered, asking } = state;
  const root = document.documentElement;
  for (const [name, value] of Object.entries({
    theme,
    presenting,
    guide,
    veiled,
    cover: covered.join(" "),
    asking,
  })) {
    if (value) root.dataset[name] = value === true ? "" : value;
    else delete root.dataset[name];
  }
}

function setWords() {
  document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
  document.title = t("title");
  labelAll(document);
}

// A recording adds its own record to the player's.
for (const record of document.querySelectorAll(".boot")) Object.assign(boot, JSON.parse(record.textContent));
followAddress();
update({ veiled: Boolean(state.lesson || state.practice) });
watch(["theme", "presenting", "guide", "veiled", "covered", "asking"], setStyleHooks);
const words = loadWords();
startTraining(train);
await words;
watch(["lang"], loadWords);
watch(["language"], setWords);
followLook();
followFocus();
mountHeader(open);
mountControls(open);
mountStage();
mountTransport();
mountPanel();
mountAlert();
startClock();
// A one-file export's stand-in for where scripts are blocked.
document.getElementById("rounds")?.remove();

mountWhen("rest", "run", () => state.run || state.notice);
mountWhen("embed", "hide", () => state.hide || boot.embed || !canTrain());
mountWhen("progress", "engine", () => state.engine !== null);
mountWhen("story", "point");
mountWhen("draw", "tool");
mountWhen("lessons", "lesson");
mountWhen("practice", "practice");
