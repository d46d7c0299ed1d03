/** Practice: a problem worked by hand, round by round, with the stage showing the student's own run. */

import { readAnswers, writeAnswers } from "playground/features/practice/answers.js";
import { RoundForm } from "playground/features/practice/form.js";
import {
  conventions,
  finishedRounds,
  folded,
  resumeOffer,
  startOverFold,
  takeAway,
} from "playground/features/practice/parts.js";
import { check, codeOf } from "playground/features/practice/report.js";
import { otherWorks, saveWork } from "playground/features/practice/saved.js";
import { ASK, askForSeed } from "playground/features/practice/start.js";
import { isTemporary, noticeOf } from "playground/model/notices.js";
import { replaceRequest } from "playground/state/edits.js";
import { writeLink } from "playground/state/link.js";
import { nextTry, tryNow } from "playground/state/outage.js";
import { OWN } from "playground/state/shown.js";
import { currentMoment, lock, state, update, watch } from "playground/state/store.js";
import { currentWork, leaveGuide, openMoment } from "playground/state/undo.js";
import { addressOf, button, fill, h, labelAll, partNamed } from "playground/ui/dom.js";
import { guideHeading, hideGuide, loadGuide, showGuide } from "playground/ui/guide.js";
import { showOverflow } from "playground/ui/overflow.js";
import { explain, t } from "playground/ui/words.js";

/** @import { Entries } from "playground/features/practice/answers.js" */
/** @import { Report } from "playground/features/practice/report.js" */
/** @import { Work } from "playground/features/practice/saved.js" */
/** @import { Run } from "playground/model/run.js" */

export const open = () => loadGuide("practice").then(askForSeed);

/** What is locked while a problem is open. `state.request` stays as the user left it. */
const STILL = /** @type {const} */ ({
  step: "reweigh",
  convention: "textbook",
  playing: false,
  follow: false,
  point: 0,
  tool: "",
  notice: null,
});

/** The problem that is open, as a link. */
let opened = "";
/** Its answers, as last seen in the state. */
let written = "";
/** @type {{report: Report, run: Run} | undefined} */
let work;
/** @type {Entries[]} */
let answers = [];
/** @type {RoundForm | undefined} */
let form;
/** Other work on this problem that the student has neither resumed nor declined. @type {Work[]} */
let offered = [];
let fetchingCode = false;
/** Counts calls, so that a late report is dropped. */
let turn = 0;

function elements() {
  const title = h("h2", {});
  const body = showOverflow(h("div", { class: "practice scrolls" }));
  const heading = guideHeading(title, "practice.leave", leave);
  const link = takeAway("practice.link");
  const blankLink = takeAway("practice.blank_link");
  const code = takeAway("practice.code");
  return { title, body, heading, link, blankLink, code };
}
/** @type {ReturnType<typeof elements>} */
let ui;

const source = () => (state.practice === OWN ? { problem: state.request } : { seed: state.practice });
const linkTo = (answers = "") =>
  writeLink({ practice: state.practice, answers, request: source().problem ?? {} });

function save() {
  const before = written;
  written = writeAnswers(answers);
  update({ answers: written });
  saveWork(opened, before, written);
}

/** Shows the answer code of what is typed now. The checker makes it, so it is fetched only while in sight. */
async function renewCode() {
  ui.code.show("", t("practice.code_coming"));
  if (fetchingCode || !work || !ui.code.element.closest("details")?.open) return;
  const [problem, sent] = [opened, written];
  fetchingCode = true;
  const code = await codeOf({ ...source(), answers });
  fetchingCode = false;
  if (problem === opened && sent === written) ui.code.show(code, t("practice.no_code"));
  else if (form) renewCode();
}

function showStage() {
  const run = work?.run ?? null;
  lock({ ...STILL, round: run?.rounds.length ?? 0, trial: form?.entries.stump ?? null });
  update({ run, supplied: true, veiled: !run });
}

function edited() {
  if (!form || !work) return;
  answers[work.report.finished.length] = form.entries;
  save();
  renewCode();
  showStage();
}

async function submit() {
  if (!work) return;
  const mine = ++turn;
  const sent = written;
  try {
    const checked = await check({ ...source(), answers }, work.run);
    // A verdict on cells that have since been edited would mislead.
    if (mine !== turn || sent !== written) return;
    const movedOn = checked.run !== work.run;
    work = checked;
    ui.code.show(work.report.code);
    if (!movedOn) return form?.mark(work.report);
    offered = [];
    write();
    ui.body.querySelector("h3")?.focus();
  } catch (error) {
    form?.say(await refusalText(error));
  }
}

/** @param {unknown} error */
async function refusalText(error) {
  const notice = noticeOf(error);
  return isTemporary(notice) ? t("practice.unreachable") : explain(notice);
}

function startOver() {
  answers = [];
  save();
  load("");
}

/** @param {Work} saved */
function resume(saved) {
  offered = [];
  written = saved.answers;
  load(written).then(focusHeading);
}

function decline() {
  offered = [];
  write();
  focusHeading();
}

function focusHeading() {
  ui.body.querySelector("h3")?.focus({ preventScroll: true });
}

function replay() {
  if (!work) return;
  const { request } = work.run;
  leave();
  replaceRequest(request);
  update({ round: 0, step: "reweigh", point: 0, follow: false, resume: true });
}

/** In an instructor's own problem the number of rounds can depend on ties. @param {Report} report */
function standing({ done, round, problem }) {
  if (done) return t("practice.done");
  return t(state.practice === OWN ? "round_n" : "round_of", { round, last: problem.rounds });
}

/** @param {string} [notice] */
function write(notice) {
  ui.title.textContent =
    state.practice === OWN ? t("practice") : t("practice.title", { seed: state.practice });
  document.body.style.setProperty("--no-terms", JSON.stringify(t("practice.no_terms")));
  if (!work) return;
  const { report, run } = work;
  const entries = answers[report.finished.length] ?? { weights: [] };
  form = report.done ? undefined : new RoundForm(report, run, entries, { edited, submit });
  const later = folded("practice.later", ui.link.element, ui.code.element);
  later.ontoggle = renewCode;
  if (report.done) ui.code.show(report.code);
  // A frame without the Practice button has no way back in, so it offers no way out.
  const mayLeave = partNamed("practice")?.checkVisibility();
  ui.heading.lastElementChild?.toggleAttribute("hidden", !mayLeave);
  const replays = mayLeave && button("practice.replay", replay);
  fill(
    ui.body,
    notice && h("p", { class: "notice", role: "alert" }, notice),
    offered.length > 0 && resumeOffer(offered, resume, decline),
    finishedRounds(report, run),
    h("h3", { tabindex: -1 }, standing(report)),
    form
      ? [
          h("p", { class: "hint", t: "practice.task" }),
          form.element,
          folded("practice.rules", conventions(run)),
          later,
        ]
      : [ui.code.element, ui.link.element, replays],
    startOverFold(startOver),
    state.practice === OWN && folded("practice.set", ui.blankLink.element),
    h("p", { class: "hint", t: "practice.not_exam" }),
  );
  labelAll(ui.body);
  showStage();
}

/**
 * Opens the problem at the place that these answers reach. Half-typed cells get no verdict yet.
 * @param {string} text
 * @param {string} [notice]
 */
async function load(text, notice, failures = 0) {
  const mine = ++turn;
  work = form = undefined;
  fill(ui.body, h("p", { class: "hint", t: "practice.loading" }));
  write();
  showStage();
  try {
    const checked = await check({ ...source(), ...readAnswers(text) });
    if (mine !== turn) return;
    work = checked;
    answers = checked.report.answers;
    // Damaged answers stay in the address until something is typed, so that they can still be mended.
    if (!notice) written = writeAnswers(answers);
    update({ answers: written });
    offered = offered.filter((other) => other.answers !== written);
    write(notice);
  } catch (error) {
    const why = await refusalText(error);
    if (mine !== turn) return;
    const place = noticeOf(error).loc ?? [];
    if (text && place.includes("code")) return load("", why);
    if (text && place.includes("answers")) return load("", t("problem.bad_code"));
    const retry = isTemporary(noticeOf(error)) && button("retry", tryNow);
    fill(ui.body, h("div", { class: "notice", role: "alert" }, h("p", {}, why), retry));
    if (!retry) return;
    await nextTry(failures, noticeOf(error));
    if (mine === turn) await load(text, notice, failures + 1);
  }
}

/** Takes the problem off the page, and lets the state's request be trained again. */
function close() {
  if (!opened) return;
  turn++;
  opened = "";
  work = form = undefined;
  hideGuide("practice");
  update({ run: null, supplied: false, trial: null, hover: 0 });
}

function leave() {
  leaveGuide();
  close();
}

function follow() {
  if (state.practice === ASK) {
    openMoment({ ...currentMoment(), practice: "" }, { veiled: false });
    return askForSeed();
  }
  if (!state.practice) return close();
  if (opened === linkTo() && written === state.answers) return;
  // On a page that opened with the problem, the rest of its link is the work to come back to.
  if (!opened && !state.aside) update({ aside: currentWork() });
  opened = linkTo();
  written = state.answers;
  showGuide("practice", leave, ui.heading, ui.body);
  offered = otherWorks(opened, written);
  load(written);
}

export async function mount() {
  await loadGuide("practice");
  ui = elements();
  watch(["practice", "answers", "request"], follow);
  watch(["practice", "answers", "request"], () => {
    ui.link.show(addressOf(linkTo(state.answers)));
    ui.blankLink.show(addressOf(linkTo()));
  });
  watch(["language"], () => opened && write());
}
