/** Starts the page. The first picture needs only what is imported here; the rest is fetched when wanted. */
import { call, warmUp } from "playground/client/client.js";
import { loadModule } from "playground/client/files.js";
import { fetchMethod } from "playground/methods/index.js";
import { followAddress } from "playground/page/address.js";
import { mountAlert } from "playground/page/alert.js";
import { mountControls } from "playground/page/controls.js";
import { mountHeader } from "playground/page/header.js";
import { mountTransport } from "playground/page/transport.js";
import { mountPanel } from "playground/panels/tabs.js";
import { loadRest, mountStage, stage } from "playground/stage/stage.js";
import { algorithmOf, boot, canTrain, datasetNamed } from "playground/state/boot.js";
import { state, update, watch } from "playground/state/store.js";
import { startClock } from "playground/state/timeline.js";
import { isOutdated, startTraining } from "playground/state/trainer.js";
import { followFocus, labelAll } from "playground/ui/dom.js";
import { followLook } from "playground/ui/look.js";
import { fetchWords, loadWords, t, wordFor } from "playground/ui/words.js";

/** @import { State } from "playground/state/store.js" */

/** Code that the first picture does not need. Each has `mount`, `open` or both. */
const LATER = {
  draw: "playground/features/draw/index.js",
  embed: "playground/features/embed/index.js",
  export: "playground/features/export/index.js",
  import: "playground/features/import/index.js",
  lessons: "playground/features/lessons/index.js",
  practice: "playground/features/practice/index.js",
  share: "playground/features/share/index.js",
  tables: "playground/page/tables.js",
  progress: "playground/features/embed/progress.js",
  story: "playground/panels/story.js",
  rest: "playground/page/later.js",
};

let wanted = "";
let late = 0;

/** @type {import("playground/page/header.js").Open} */
async function open(name) {
  wanted = name;
  const module = await loadModule(LATER[name]);
  // Of the buttons that were pressed while the server was away, the last counts.
  if (wanted !== name) return;
  wanted = "";
  return module.open();
}

/**
 * Fetches and mounts a module, the first time that it is needed.
 * @param {Exclude<keyof typeof LATER, "export" | "import" | "share" | "tables">} name
 * @param {keyof State} key
 * @param {() => unknown} [isNeeded] By default, once that key of the state is set.
 */
function mountWhen(name, key, isNeeded = () => state[key]) {
  let begun = false;
  watch([key, "notice"], async () => {
    if (begun || !isNeeded()) return;
    begun = true;
    if (name === "rest") await firstPicture();
    await (await loadModule(LATER[name])).mount();
  });
}

const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));

async function firstPicture() {
  await painted();
  // A later round and the score view are drawn once the rest of the stage has come.
  if (state.run && !stage.scene) await loadRest().then(painted);
  performance.mark("first picture");
  // A course page may hold many frames that only replay, so a frame waits until it is asked to train.
  if (!boot.embed) warmUp();
}

/** @type {import("playground/state/trainer.js").Train} */
async function train(request, include, include_rounds, include_features) {
  const [algorithm, { resample }] = [algorithmOf(request), request];
  const isPlain = algorithm === boot.usual.classes && !resample;
  const method = isPlain || Promise.all([fetchMethod(algorithm, resample), fetchWords("methods")]);
  const isWide = (datasetNamed(request.dataset)?.features ?? 0) > 2;
  const words = isWide && !wordFor("tables.title") && fetchWords("tables");
  const answer = call("train", { ...request, include, include_rounds, include_features });
  const [result] = await Promise.all([answer, method, words]);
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
  // An answer that comes within half a second is not late, so quick edits neither flicker nor restyle the page.
  if (isOutdated()) late ||= setTimeout(() => root.toggleAttribute("data-outdated", true), 500);
  else {
    clearTimeout(late);
    late = 0;
    delete root.dataset.outdated;
  }
}

function setWords() {
  document.documentElement.lang = state.language === "zh" ? "zh-Hans" : "en";
  document.title = t("title");
  labelAll(document);
}

// A recording adds its own record to the player's.
for (const record of document.querySelectorAll(".boot")) Object.assign(boot, JSON.parse(record.textContent));
const address = followAddress();
update({ veiled: Boolean(state.lesson || state.practice) });
watch(
  ["theme", "presenting", "guide", "veiled", "covered", "asking", "run", "request", "supplied"],
  setStyleHooks,
);
const words = loadWords();
startTraining(train);
await Promise.all([address, words]);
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
