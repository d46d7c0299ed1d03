/** The Share dialog: the link to this moment, and a snippet that embeds it, with a live preview. */

import { choose, OPTIONAL } from "playground/features/embed/index.js";
import { elementSnippet, frameSnippet, reachOf } from "playground/features/share/snippets.js";
import { noticeOf } from "playground/model/notices.js";
import { boot, choicesOf } from "playground/state/boot.js";
import { defaultView, writeLink } from "playground/state/link.js";
import { fittingLink, momentOnShow, pinnedOnlyRows } from "playground/state/shown.js";
import { namesIn } from "playground/state/spelling.js";
import { state } from "playground/state/store.js";
import { copyButton, inWords, openDialog } from "playground/ui/dialog.js";
import { addressOf, button, disable, fill, h } from "playground/ui/dom.js";
import { segments, tick } from "playground/ui/fields.js";
import { saveHtml } from "playground/ui/one-file.js";
import { loadStyle } from "playground/ui/styles.js";
import { language, loadWords, t } from "playground/ui/words.js";

/** @import { Binding } from "playground/ui/fields.js" */

/** In pixels. A snippet takes its page's width; the preview supposes this one. @type {Record<string, number[]>} */
const SIZES = { small: [480, 360], medium: [760, 440], large: [960, 650] };
const PHONE_WIDTH = 360;
const FRAME_REM = 14;
const ALWAYS = ["legend", "transport"];
const TRAINING = ["datasets", "draw", "model"];
const PARTS = [...ALWAYS, ...OPTIONAL, ...TRAINING];
/** Mail and chat programs start to cut links at about this length. */
const LONG_LINK = 8000;

/** The instructor's choices, kept from one opening to the next. A part not in `parts` follows the size. */
const choice = {
  form: "frame",
  size: "medium",
  device: "laptop",
  autoplay: false,
  /** Whether to share pinned runs that have other points. It is asked afresh at each opening. */
  pin: false,
  parts: /** @type {Record<string, boolean>} */ ({}),
};

/** Whoever shares a problem has often tried it first, so answers are left out. */
const shared = () => ({
  ...momentOnShow(),
  answers: "",
  ...(choice.pin && { pin: state.pin, pin_at: state.pin_at }),
});

/** @param {string} name */
const beside = (name) => new URL(name, location.href).href;

/** What a frame of the chosen size would show of its own accord. */
function unasked() {
  const [width, height] = SIZES[choice.size].map((pixels) => pixels / FRAME_REM);
  const hasChosenTab = state.view !== choicesOf("view")[0];
  return new Set([
    ...ALWAYS,
    ...choose(hasChosenTab ? ["stage", "panel"] : ["stage"], OPTIONAL, { width, height }),
  ]);
}

/** @param {string} name */
const isOffered = (name) => choice.form !== "file" || !TRAINING.includes(name);
/** @param {string} name */
const isTicked = (name) =>
  isOffered(name) && (choice.parts[name] ?? (unasked().has(name) && !namesIn(state.hide).includes(name)));

/** The moment to embed. Parts that the frame would show anyway are not named, so that they can give way on a phone. */
function composed() {
  // A lesson may point at a part that the frame has no room for otherwise.
  const guided = state.lesson && choice.form !== "file";
  const hide = [
    ...namesIn(state.hide).filter((name) => !PARTS.includes(name)),
    ...[...ALWAYS, ...OPTIONAL].filter((name) => (guided ? choice.parts[name] === false : !isTicked(name))),
  ];
  const ticked = [...OPTIONAL, ...TRAINING].filter(isTicked);
  const show = ticked.every((name) => unasked().has(name)) ? [] : ticked;
  return {
    ...shared(),
    hide: hide.join(),
    show: show.join(),
    autoplay: choice.autoplay,
    lang: language(),
    tool: isTicked("draw") ? state.tool : "",
    ...(choice.form === "file" && defaultView(({ name, recordable }) => !recordable && name !== "practice")),
  };
}

/** @param {string} link */
function snippetOf(link) {
  const height = SIZES[choice.size][1];
  if (choice.form === "element") return elementSnippet(beside("element.js"), link);
  const page = beside(boot.backend === "http" ? "embed" : "embed.html");
  return frameSnippet(choice.form === "file" ? "adaboost.html" : `${page}#${link}`, height, t("title"));
}

/**
 * @param {HTMLElement} outcome Where a refusal or a loss is told.
 * @param {() => import("playground/state/store.js").Moment} moment
 */
function saveButton(outcome, moment) {
  const element = button("share.save", async () => {
    disable(element, t("disabled.working"));
    try {
      fill(outcome, await saveHtml(moment()));
    } catch (error) {
      fill(outcome, await inWords(noticeOf(error)));
    } finally {
      disable(element, false);
      if (outcome.textContent) outcome.scrollIntoView({ block: "nearest" });
    }
  });
  return element;
}

/** @param {HTMLElement} outcome */
function linkSection(outcome) {
  const value = addressOf(writeLink(shared()));
  const field = h("input", { class: "code", readonly: true, value, tLabel: "share.link" });
  const reach = reachOf(location.hostname);
  const warning = reach !== "public" ? reach : value.length > LONG_LINK && "long";
  return h(
    "section",
    {},
    h("h3", { t: "share.link" }),
    h("div", { class: "copying" }, field, copyButton(field)),
    Boolean(state.answers) && h("p", { class: "hint", t: "share.no_answers" }),
    warning && h("div", { class: "notice" }, h("p", { t: `share.${warning}` }), saveButton(outcome, shared)),
  );
}

/** A real frame at its real size, scaled down to the room that the dialog has. */
function livePreview() {
  const frame = h("iframe", { title: t("share.preview"), inert: true });
  const element = h("div", { class: "preview" }, frame);
  function scale() {
    const [wide, height] = SIZES[choice.size];
    const width = choice.device === "phone" ? PHONE_WIDTH : wide;
    const factor = Math.min(element.clientWidth / width, element.clientHeight / height, 1);
    frame.style.cssText = `width: ${width}px; height: ${height}px; scale: ${factor}`;
  }
  new ResizeObserver(scale).observe(element);
  /** @param {string} link */
  function show(link) {
    scale();
    // Replacing the fragment neither loads the frame again nor adds to the browser's history.
    if (frame.src) frame.contentWindow?.location.replace(beside(`embed.html#${link}`));
    else frame.src = `embed.html#${link}`;
  }
  return { element, show };
}

/** @param {HTMLElement} outcome */
function embedSection(outcome) {
  /** @type {(() => void)[]} */
  const syncs = [];
  /** @type {(label: string, get: () => any, change: (value: any) => object) => Binding<any>} */
  const bind = (label, get, change) => ({
    label,
    get,
    set: (value) => refresh(change(value)),
    keys: (sync) => syncs.push(sync),
  });
  const parts = PARTS.map((name) => {
    const change = (/** @type {boolean} */ on) => ({ parts: { ...choice.parts, [name]: on } });
    const binding = bind(`share.part.${name}`, () => isTicked(name), change);
    return tick(binding, () => !isOffered(name) && t("share.no_training"));
  });
  /** @param {"form" | "size" | "device" | "autoplay"} name */
  const chosen = (name) =>
    bind(
      `share.${name}`,
      () => choice[name],
      (value) => ({ [name]: value }),
    );
  const form = segments({ ...chosen("form"), choices: ["frame", "element", "file"] });
  const size = segments({ ...chosen("size"), choices: Object.keys(SIZES) });
  const device = segments({ ...chosen("device"), choices: ["laptop", "phone"] });
  const preview = livePreview();
  const note = h("p", { class: "hint" });
  const snippet = h("textarea", { class: "code", readonly: true, rows: 4, tLabel: "share.snippet" });
  const save = saveButton(outcome, composed);

  function refresh(changes = {}) {
    Object.assign(choice, changes);
    for (const sync of syncs) sync();
    const link = writeLink(composed());
    note.textContent = t(`share.note.${choice.form}`);
    snippet.value = snippetOf(link);
    save.hidden = choice.form !== "file";
    preview.show(link);
  }
  refresh();
  const ticks = h(
    "div",
    { class: "ticks", role: "group", tLabel: "share.parts" },
    parts,
    tick(chosen("autoplay")),
  );
  return h(
    "section",
    {},
    h("h3", { t: "share.embed" }),
    h(
      "div",
      { class: "composer" },
      h("div", {}, form, note, size, ticks),
      h("div", {}, device, preview.element),
    ),
    h("div", { class: "copying" }, snippet, h("div", {}, copyButton(snippet), save)),
  );
}

export async function open() {
  await Promise.all([loadWords("share"), loadWords("files"), loadStyle("share")]);
  if (document.querySelector("dialog.sharing")) return;
  const outcome = h("p", { role: "status" });
  const sections = h("div", { class: "sections" });
  /** @param {boolean} pin */
  function compose(pin) {
    choice.pin = pin;
    if (fittingLink(shared())) fill(sections, linkSection(outcome), embedSection(outcome));
    else fill(sections, h("p", { class: "notice", t: "share.too_large" }));
  }
  compose(false);
  const count = pinnedOnlyRows();
  const box = h("input", { type: "checkbox", onchange: () => compose(box.checked) });
  const withPin = count > 0 && h("label", { class: "tick" }, box, t("share.pin", { count }));
  await openDialog("share", "sharing", withPin, sections, outcome);
}
