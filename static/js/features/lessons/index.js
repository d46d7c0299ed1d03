/** Guided lessons: the list to choose from, and the way through one. */

import { REVEALED, stepContent } from "playground/features/lessons/card.js";
import { loadLessons, worded } from "playground/features/lessons/library.js";
import { clearStage, mountStaging, revisited, stageScene } from "playground/features/lessons/staging.js";
import { state, update, watch } from "playground/state/store.js";
import { enterGuide, leaveGuide } from "playground/state/undo.js";
import { openDialog } from "playground/ui/dialog.js";
import { button, disable, fill, h } from "playground/ui/dom.js";
import { guideHeading, hideGuide, loadGuide, makeWayFor, showGuide } from "playground/ui/guide.js";
import { showOverflow } from "playground/ui/overflow.js";
import { t } from "playground/ui/words.js";

/** @import { Lesson, Step } from "playground/features/lessons/library.js" */
/** @typedef {NonNullable<ReturnType<typeof place>>} Place */

const LESS_THAN_A_LINE = 8;

/** @type {Lesson[]} */
let lessons = [];

/** The predictions made so far, counted from 1. @type {Map<Step, number>} */
const predictions = new Map();
const isUnderWay = () => state.guide === "lessons";
/** Whether the lesson was just chosen from the list, so that the keyboard should follow it. */
let chosen = false;

const elements = (title = h("h2", {})) => ({
  title,
  heading: guideHeading(title, "lesson.leave", leave),
  progress: h("div", { class: "progress", role: "img" }),
  body: showOverflow(h("div", { class: "lesson scrolls", tabindex: 0, role: "group" })),
  foot: h("div", { class: "heading" }),
});
/** @type {ReturnType<typeof elements>} */
let ui;

async function load() {
  [lessons] = await Promise.all([loadLessons(), loadGuide("lessons")]);
}

/** @param {Lesson} lesson */
function start(lesson) {
  makeWayFor("lessons");
  for (const step of lesson.steps) predictions.delete(step);
  enterGuide({ lesson: lesson.name, lesson_step: 1 });
  // Restarting the open lesson from its first step changes no key, so no watcher would show it afresh.
  if (isUnderWay()) queueMicrotask(show);
  chosen = true;
}

function leave() {
  hideGuide("lessons");
  clearStage();
  leaveGuide();
}

function place() {
  const lesson = lessons.find(({ name }) => name === state.lesson);
  if (!lesson) return null;
  const number = Math.min(Math.max(state.lesson_step, 1), lesson.steps.length);
  const step = lesson.steps[number - 1];
  return { lesson, number, step, asking: Boolean(step.question) && !predictions.has(step) && !revisited() };
}

/** @param {number} lesson_step */
function turnTo(lesson_step) {
  update({ lesson_step });
  ui.body.focus({ preventScroll: true });
}

/**
 * @param {Step} step
 * @param {number} choice
 */
function predict(step, choice) {
  predictions.set(step, choice);
  show();
  const answer = /** @type {HTMLElement} */ (ui.body.querySelector(".answer"));
  answer.focus({ preventScroll: true });
  ui.body.scrollTop = answer.offsetTop;
}

/** A clicker cannot scroll, so it first brings up what is left of a long text. @param {Place} now */
function pageOn({ lesson, number, step, asking }) {
  const unread = ui.body.scrollHeight - ui.body.clientHeight - ui.body.scrollTop;
  if (unread > LESS_THAN_A_LINE) ui.body.scrollTop += 0.8 * ui.body.clientHeight;
  else if (asking) predict(step, REVEALED);
  else if (number < lesson.steps.length) turnTo(number + 1);
}

/** @param {Place} now */
function pageBack({ number, step }) {
  if (predictions.get(step) === REVEALED) {
    predictions.delete(step);
    show();
    ui.body.focus({ preventScroll: true });
  } else if (number > 1) turnTo(number - 1);
}

/** A clicker sends the page keys. In a lesson they turn its steps, not the run's. @param {KeyboardEvent} event */
function onKey(event) {
  const page = { PageDown: pageOn, PageUp: pageBack }[event.key];
  const now = isUnderWay() && place();
  const modified = event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;
  if (!page || !now || modified || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  page(now);
}

/** @param {Place} now */
function nextButtons({ lesson, number, asking }) {
  const following = lessons[lessons.indexOf(lesson) + 1];
  const primary = { class: "primary" };
  if (asking) return h("span", { class: "hint" }, t("lesson.predict"));
  if (number < lesson.steps.length) return button("lesson.next", () => turnTo(number + 1), primary);
  if (!following) return button("lesson.finish", leave, primary);
  return [button("lesson.finish", leave), button("lesson.following", () => start(following), primary)];
}

function write() {
  const now = place();
  if (!now) return;
  const { lesson, number, step } = now;
  ui.title.textContent = worded(lesson.title);
  document.body.style.setProperty("--covered", JSON.stringify(t("lesson.covered")));
  ui.progress.ariaLabel = ui.body.ariaLabel = t("lesson.step_of", { number, count: lesson.steps.length });
  fill(
    ui.progress,
    lesson.steps.map((_, i) => h("span", { class: i < number && "reached" })),
  );
  fill(
    ui.body,
    stepContent(step, predictions.get(step), (choice) => predict(step, choice)),
  );
  const back = button("lesson.back", () => turnTo(number - 1));
  fill(ui.foot, disable(back, number === 1 && t("disabled.at_start")), nextButtons(now));
}

function show() {
  const now = state.practice ? null : place();
  if (!now) {
    if (isUnderWay()) {
      hideGuide("lessons");
      clearStage();
    }
    if (state.lesson && !place()) {
      update({ notice: { type: "link_lesson", lasting: true, ctx: { name: state.lesson } }, veiled: false });
      if (!state.practice) leaveGuide();
    }
    return update({ lesson: "", lesson_step: 0 });
  }
  const { lesson, step, asking } = now;
  if (step.question && !asking && !predictions.has(step)) predictions.set(step, REVEALED);
  const answer = asking ? undefined : step.question?.answer;
  showGuide("lessons", leave, ui.heading, ui.progress, ui.body, ui.foot);
  write();
  ui.body.scrollTop = 0;
  if (chosen) requestAnimationFrame(() => ui.body.focus({ preventScroll: true }));
  chosen = false;
  stageScene([lesson.state ?? "", step.state ?? "", answer?.state ?? ""], answer ?? step, asking);
}

export async function mount() {
  await load();
  ui = elements();
  mountStaging();
  watch(["lesson", "lesson_step", "practice"], show);
  watch(["language"], write);
  addEventListener("keydown", onKey, { capture: true });
}

export async function open() {
  await load();
  /** @param {Lesson} lesson */
  function entry(lesson) {
    const onclick = () => {
      dialog.close();
      start(lesson);
    };
    const summary = lesson.summary && h("span", { class: "hint" }, worded(lesson.summary));
    return h("li", {}, h("button", { type: "button", onclick }, h("b", {}, worded(lesson.title)), summary));
  }
  const dialog = await openDialog(
    "lessons",
    "library",
    h("p", {}, t("lesson.intro")),
    h("ol", {}, lessons.map(entry)),
  );
}
