/** Sets the playground as a lesson's scene asks, and gives the user's own work back afterwards. */

import { mountSpotlight, spotlight } from "playground/features/lessons/spotlight.js";
import { mountZCard, showZCard } from "playground/features/lessons/z-card.js";
import { readLink, writeLink } from "playground/state/link.js";
import { state, update, watch } from "playground/state/store.js";
import { hold } from "playground/ui/guide.js";
import { keep, recall } from "playground/ui/session.js";

/** @import { Scene } from "playground/features/lessons/library.js" */
/** @import { State } from "playground/state/store.js" */
/** @import { Request } from "playground/model/types.js" */

/** The rest of the view, such as the language and the theme, stays the user's. */
const SET_BY_LESSONS =
  "round step view theory shade convention speed fractions tests log point pin tool".split(" ");
/** What could give a question's answer away. */
const COVERED_WHILE_ASKING = ["panel", "curve", "sum"];
const AT_REST = { follow: false, playing: false, solo: 0, trial: null };

const root = document.documentElement;
let ownWork = "";
/** What to do once a request's run is here. @type {{request: Request, arrive: () => void} | null} */
let awaited = null;

/** @type {(request: Request, view: object) => Partial<State>} */
const momentOf = (request, view) => ({
  ...Object.fromEntries(SET_BY_LESSONS.map((key) => [key, Reflect.get(view, key)])),
  ...AT_REST,
  request,
});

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
  const link = readLink(...sources);
  // The same run is kept, so that its weights glide to the next step.
  const same = writeLink({ request: link.request }) === writeLink({ request: state.request });
  const request = same ? state.request : link.request;
  awaited = { request, arrive: () => arrive(momentOf(request, link.view), link.view.autoplay) };
  hold({});
  update({ request, playing: false, resume: false });
  onRun();
}

/**
 * @param {string[]} sources The scene's state, and those beneath it first.
 * @param {Scene} scene
 * @param {boolean} asking
 */
export function stageScene(sources, scene, asking) {
  const covered = (scene.cover ?? (asking ? COVERED_WHILE_ASKING : [])).join(" ");
  // Until the new run is here, neither scene's covers may lift.
  root.dataset.cover = `${root.dataset.cover ?? ""} ${covered}`;
  root.toggleAttribute("data-asking", asking || root.hasAttribute("data-asking"));
  travel(sources, (moment, autoplay) => {
    if (asking) hold(moment);
    else update({ ...moment, playing: autoplay });
    root.dataset.cover = covered;
    root.removeAttribute("data-unset");
    root.toggleAttribute("data-asking", asking);
    showZCard(scene.figure === "z");
    spotlight(scene.watch ?? []);
  });
}

/** Notes the moment to come back to, unless a lesson is already under way. */
export function setOwnWorkAside() {
  if (state.lesson) return;
  ownWork = writeLink(state);
  keep("sessionStorage", "own work", ownWork);
}

/** @param {boolean} restore False when a link has opened something else. */
export function clearStage(restore) {
  const work = ownWork || recall("sessionStorage", "own work");
  ownWork = "";
  keep("sessionStorage", "own work", "");
  awaited = null;
  hold({});
  delete root.dataset.cover;
  root.removeAttribute("data-asking");
  showZCard(false);
  spotlight([]);
  if (!restore || !work) return;
  const { request, view } = readLink(work);
  // The lesson's run goes at once: it may not have the round that the user was at.
  update({ ...momentOf(request, view), run: null });
}

export function mountStaging() {
  mountSpotlight();
  mountZCard();
  watch(["run"], onRun);
}
