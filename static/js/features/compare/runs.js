/** Keeps `state.compared` in step with the pins: one run is trained at a time, after the moment's own. */
import { namesOfRuns } from "playground/features/compare/names.js";
import { lineUp, requestOf } from "playground/features/compare/pins.js";
import { isTemporary, noticeOf } from "playground/model/notices.js";
import { Run } from "playground/model/run.js";
import { boot } from "playground/state/boot.js";
import { keyOf } from "playground/state/link.js";
import { nextTry } from "playground/state/outage.js";
import { state, update, watch } from "playground/state/store.js";
import { isUpToDate, markerParts, train } from "playground/state/trainer.js";
import { classColour, look } from "playground/ui/look.js";
import { t } from "playground/ui/words.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Request } from "playground/model/types.js" */

/** By place. Two classes never have these colours; the fourth run is in ink. */
const COLOURS = [5, 2, 3];
/** Up to this many points times rounds, a run comes with all its weights. Beyond, each round's are asked for. */
const FEW_CELLS = 200_000;

/** What each request on show has given, by its key. @type {Map<string, Run | Notice>} */
let answers = new Map();
/** The moment's own run and the pins', by key. @type {{pin: Request | null, request: Request, key: string}[]} */
let wanted = [];
let training = false;
/** The pins under which the runs were last named. @type {Request[] | null} */
let named = null;
/** Why the last try failed, while another is due. @type {Notice | null} */
let outage = null;

/** @type {WeakMap<Request, string>} */
const keys = new WeakMap();

function listWanted() {
  const { pin, supplied, practice, request: own } = state;
  wanted = (pin && !supplied && !practice ? lineUp() : []).map((each) => {
    const request = each ? requestOf(each, own) : own;
    if (!keys.has(request)) keys.set(request, keyOf(request));
    return { pin: each, request, key: keys.get(request) ?? "" };
  });
}

function publish() {
  const { run, compared } = state;
  // A run that is pinned, or swapped for another, need not be trained again.
  const known = new Map(answers);
  for (const each of [...compared.map((entry) => entry.run), run])
    if (each?.rounds.length && wanted.length) known.set(keys.get(each.request) ?? keyOf(each.request), each);
  answers = new Map([...known].filter(([key]) => wanted.some((each) => each.key === key)));

  const entries = wanted.map(({ pin, key }) => {
    if (!pin) return { pin, run, waiting: !isUpToDate(), refusal: null };
    const answer = answers.get(key);
    if (answer instanceof Run) return { pin, run: answer, waiting: false, refusal: null };
    const older = answer ? null : (compared.find((entry) => entry.pin === pin)?.run ?? null);
    return { pin, run: older, waiting: !answer, refusal: answer ?? outage };
  });
  const runs = entries.flatMap((entry) => entry.run ?? []);
  const names = namesOfRuns(runs);
  // Runs on old and on new data would be named by that, for as long as the new ones take.
  const unsettled = entries.some(({ waiting }) => waiting);
  if (!entries.length && !compared.length) return;
  update({
    compared: entries.map((entry, place) => {
      const before = compared.find(({ pin }) => pin === entry.pin && (pin || state.pin === named));
      const plain = entry.pin ? "compare.pinned" : runs.length > 1 ? "compare.same" : "compare.own";
      const name = (unsettled && before?.name) || (entry.run && names[runs.indexOf(entry.run)]) || t(plain);
      return { ...entry, name, colour: place in COLOURS ? classColour(COLOURS[place]) : look.ink };
    }),
  });
  if (!unsettled) named = state.pin;
}

async function trainNext(failures = 0) {
  const next = wanted.find(({ pin, key }) => pin && !answers.has(key));
  if (training || !next || !(isUpToDate() || state.notice)) return;
  training = true;
  const { request, key } = next;
  const points = request.points?.length ?? request.size ?? state.run?.points.length ?? 0;
  const isSmall = points * (request.rounds ?? boot.defaults.rounds) <= FEW_CELLS;
  try {
    answers.set(key, new Run(request, await train(request, isSmall ? markerParts(request) : [])));
    keys.set(request, key);
    outage = null;
  } catch (error) {
    const notice = noticeOf(error);
    outage = isTemporary(notice) ? notice : null;
    if (!outage) answers.set(key, notice);
  }
  publish();
  if (outage) await nextTry(failures, outage);
  training = false;
  trainNext(outage ? failures + 1 : 0);
}

export function followPins() {
  watch(["pin", "pin_at", "request", "supplied", "practice"], listWanted);
  watch(["pin", "pin_at", "request", "supplied", "practice", "run", "notice", "look", "language"], () => {
    publish();
    trainNext();
  });
}
