/**
 * A pin is a request that is compared with the moment's own. A pin with data holds still. One without data follows the
 * data on the stage, and its rounds too unless it has its own. app/links/pins.py has the same rules.
 */
import { fieldsIn, withUsual } from "playground/state/boot.js";
import { FRESH_VIEW, replaceRequest, showResult } from "playground/state/edits.js";
import { keyOf, MOST_PINS } from "playground/state/link.js";
import { only, state, update } from "playground/state/store.js";
import { remember } from "playground/state/undo.js";

/** @import { Request } from "playground/model/types.js" */

/** A student's stumps were chosen for one run's weights. */
const OWN_STUMPS = ["picks", "candidates"];

/** @param {Request} pin */
const follows = (pin) => !pin.dataset && !pin.points;

/** @type {(request: Request, names: string[]) => Request} */
const given = (request, names) =>
  only(
    request,
    names.filter((name) => name in request),
  );

/** The fields of a request that say what it learns from. */
export const dataFields = () => fieldsIn("dataset", "points").filter((name) => !OWN_STUMPS.includes(name));

/** What to train for a pin. @type {(pin: Request, own: Request) => Request} */
export const requestOf = (pin, own) =>
  follows(pin) ? withUsual({ ...given(own, [...dataFields(), "rounds"]), ...pin }) : pin;

/** A request on the data of `own`, as a pin that follows it. @type {(request: Request, own: Request) => Request} */
function following(request, own) {
  if (OWN_STUMPS.some((name) => name in request)) return request;
  const options = fieldsIn("model").filter((name) => name !== "rounds" || request.rounds !== own.rounds);
  return given(request, options);
}

/** The pins in the order shown, with null for the moment's own run. */
export function lineUp() {
  const pins = /** @type {(Request | null)[]} */ (state.pin ?? []);
  return pins.toSpliced(state.pin_at ? state.pin_at - 1 : pins.length, 0, null);
}

/** @param {(Request | null)[]} line As `lineUp` gives it. */
function setLineUp(line) {
  const pins = line.filter((pin) => pin !== null);
  update({ pin: pins.length ? pins : null, pin_at: line.at(-1) ? line.indexOf(null) + 1 : 0 });
}

/** The key of the reason why the present run cannot be pinned, if there is one. */
export function whyNotPin() {
  const { run, pin, request } = state;
  if (!run?.rounds.length) return "disabled.no_run";
  if (pin && pin.length >= MOST_PINS) return "compare.full";
  return pin?.some((each) => keyOf(requestOf(each, request)) === keyOf(run.request)) ? "compare.already" : "";
}

/** The run on show stays in its place, and the moment's own moves on to the end. */
export function pinRun() {
  const { run } = state;
  if (!run || whyNotPin()) return;
  remember();
  setLineUp([...lineUp().map((pin) => pin ?? run.request), null]);
}

/** Without a pin, removes them all. @param {Request} [gone] */
export function unpin(gone) {
  remember();
  setLineUp(lineUp().filter((pin) => !pin || (gone && pin !== gone)));
}

/** Makes a pinned run the moment's own, and pins the one that was. Each keeps its place. @param {Request} chosen */
export function choose(chosen) {
  const before = state.request;
  const own = requestOf(chosen, before);
  const isSameData = keyOf(given(own, dataFields())) === keyOf(given(before, dataFields()));
  const line = lineUp().map((pin) => {
    if (pin === chosen) return null;
    const request = pin ? requestOf(pin, before) : before;
    return isSameData && follows(pin ?? chosen) ? following(request, own) : request;
  });
  replaceRequest(own);
  setLineUp(line);
  if (!isSameData) update(FRESH_VIEW);
}

/** Compares these models on the data on the stage, at their last round. @param {Request[]} models The last is the moment's own. */
export function compareOnData(models) {
  const { request } = state;
  replaceRequest(requestOf(models[models.length - 1], request));
  setLineUp([...models.slice(0, -1), null]);
  showResult();
}
