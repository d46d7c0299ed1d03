/** Sets the playground as a lesson's scene asks. */

import { mountSpotlight, spotlight } from "playground/features/lessons/spotlight.js";
import { mountZCard, showZCard } from "playground/features/lessons/z-card.js";
import { fieldsIn } from "playground/state/boot.js";
import { keyOf, readLink, writeLink } from "playground/state/link.js";
import { lock, only, state, unlock, update, watch } from "playground/state/store.js";
import { guidePlace } from "playground/state/undo.js";

/** @import { Scene } from "playground/features/lessons/library.js" */
/** @import { Moment, State } from "playground/state/store.js" */
/** @import { Request } from "playground/model/types.js" */

/** What could give a question's answer away. */
const COVERED_WHILE_ASKING = ["panel", "curve", "sum"];
const AT_REST = { follow: false, playing: false, solo: 0, trial: null };

/** What to do once a request's run is here. @type {{request: Request, arrive: () => void} | null} */
let awaited = null;

/** What a lesson sets. The language, the theme and the like stay the reader's. @type {(moment: Moment) => Partial<State>} */
const staged = (moment) => ({ ...only(moment, ["request", ...fieldsIn("display")]), ...AT_REST });

/** The moment in which the reader left the present step, if Back or a reload has just returned to it. */
export const revisited = () =>
  state.revisited && guidePlace(state.revisited) === guidePlace(state) ? state.revisited : null;

function onRun() {
  const { run } = state;
  if (!awaited || run?.request !== awaited.request || run.result.stop_reason === "untrained") return;
  const { arrive } = awaited;
  awaited = null;
  arrive();
}

/**
 * Goes to a link's moment in one move, when its run has come. The undo history is left alone.
 * @param {string[]} sources
 * @param {(moment: Partial<State>, autoplay: boolean) => void} arrive
 */
function travel(sources, arrive) {
  const { moment } = readLink(...sources);
  // The same run is kept, so that its weights glide to the next step.
  const request = keyOf(moment.request) === keyOf(state.request) ? state.request : moment.request;
  awaited = { request, arrive: () => arrive(staged({ ...moment, request }), moment.autoplay) };
  unlock();
  update({ request, playing: false, resume: false });
  onRun();
}

/**
 * @param {string[]} sources The scene's state, and those beneath it first.
 * @param {Scene} scene
 * @param {boolean} asking
 */
export function stageScene(sources, scene, asking) {
  const covered = scene.cover ?? (asking ? COVERED_WHILE_ASKING : []);
  // Until the new run is here, the last scene's covers stay as well.
  update({ covered: [...state.covered, ...covered], asking: asking || state.asking });
  const left = revisited();
  update({ revisited: null });
  travel(left ? [writeLink({ ...left, autoplay: false })] : sources, (moment, autoplay) => {
    if (asking) lock(moment);
    else update({ ...moment, playing: autoplay });
    update({ covered: [...covered], asking, veiled: false });
    showZCard(scene.figure === "z");
    spotlight(scene.watch ?? []);
  });
}

export function clearStage() {
  awaited = null;
  update({ covered: [], asking: false });
  showZCard(false);
  spotlight([]);
}

export function mountStaging() {
  mountSpotlight();
  mountZCard();
  watch(["run"], onRun);
}
