/** The export dialog: the figure, the worksheet, the points, the run, and code that gives the same numbers. */

import { call } from "playground/client/client.js";
import { imageOf } from "playground/features/export/image.js";
import { noticeOf } from "playground/model/notices.js";
import { MOST_WORKSHEET_ROWS } from "playground/panels/table.js";
import { boot } from "playground/state/boot.js";
import { defaultView, writeLink } from "playground/state/link.js";
import { momentOnShow, pinnedOnlyRows } from "playground/state/shown.js";
import { only, state } from "playground/state/store.js";
import { copyButton, download, inWords, openDialog } from "playground/ui/dialog.js";
import { button, disable, fill, h } from "playground/ui/dom.js";
import { saveHtml } from "playground/ui/one-file.js";
import { loadStyle } from "playground/ui/styles.js";
import { language, loadWords, t } from "playground/ui/words.js";

/** @import { Child } from "playground/ui/dom.js" */
/** @import { Run } from "playground/model/run.js" */

/** @typedef {{filename: string, media_type: string, text: string}} Exported */

/** Code for more points than this is too long to read in a field, and is only offered as a file. */
const MOST_POINTS_SHOWN = 2000;

/** Where the open dialog tells of a refusal. @type {HTMLElement} */
let report;

/** The view goes along, so that the file has the screen's numbers, names and language.
 * @type {(kind: string, more?: object) => Promise<Exported>} */
function exported(kind, more) {
  const displayed = Object.keys(defaultView(({ group }) => group === "display"));
  const view = writeLink({ ...only(momentOnShow(), displayed), lang: language(), request: {} });
  return call("export", { request: state.request, view, kind, ...more });
}

/** @type {(kind: string, more?: object) => Promise<void>} */
async function saveText(kind, more) {
  const { filename, media_type, text } = await exported(kind, more);
  download(filename, new Blob([text], { type: media_type }));
}

/** @param {string} text */
function tell(text) {
  fill(report, h("p", { class: "notice refusal" }, text));
  report.scrollIntoView({ block: "nearest" });
}

/** Does a job, and puts its refusal into words. @param {() => Promise<unknown>} job */
async function attempt(job) {
  fill(report);
  try {
    await job();
  } catch (error) {
    tell(await inWords(noticeOf(error)));
  }
}

/**
 * @param {string} name Of what it saves.
 * @param {string} format
 * @param {() => Promise<unknown>} job
 */
function saver(name, format, job) {
  async function onclick() {
    disable(element, t("disabled.working"));
    await attempt(job).finally(() => disable(element, false));
  }
  const label = t("export.save_as", { what: t(`export.${name}`), format });
  const element = h("button", { type: "button", "aria-label": label, onclick }, format);
  return element;
}

/**
 * @param {string} name
 * @param {Record<string, () => Promise<unknown>>} jobs By format.
 * @param {Child} [detail]
 */
const offer = (name, jobs, detail) =>
  h(
    "section",
    {},
    h(
      "div",
      {},
      h("h3", { t: `export.${name}` }),
      detail || h("p", { class: "hint", t: `export.${name}.hint` }),
    ),
    Object.entries(jobs).map(([format, job]) => saver(name, format, job)),
  );

/** @param {Run} run */
function figure(run) {
  /** @param {"png" | "svg"} format */
  const save = (format) => async () =>
    download(`adaboost-round-${state.round}.${format}`, await imageOf(run, format));
  const hint = t(state.round ? "export.figure.hint" : "export.figure.start", { round: state.round });
  return offer("figure", { PNG: save("png"), SVG: save("svg") }, h("p", { class: "hint" }, hint));
}

/** @param {Run} run */
function worksheet(run) {
  if (run.points.length > MOST_WORKSHEET_ROWS) {
    const hint = t("export.worksheet.too_many", { most: MOST_WORKSHEET_ROWS });
    return offer("worksheet", {}, h("p", { class: "hint" }, hint));
  }
  const { round, fractions } = state;
  const alone = h("input", { type: "checkbox" });
  /** @param {string} kind */
  const save = (kind) => () => saveText(kind, { fractions, round: alone.checked ? round : null });
  return offer(
    "worksheet",
    { CSV: save("worksheet_csv"), LaTeX: save("worksheet_latex") },
    round > 0 && h("label", { class: "tick hint" }, alone, t("export.round_alone", { round })),
  );
}

async function savePage() {
  const loss = await saveHtml(momentOnShow());
  const told = [loss, pinnedOnlyRows() > 0 && t("export.without_pins")].filter(Boolean);
  if (told.length) tell(told.join(" "));
}

function snippets() {
  const base_url = new URL(".", location.href).href;
  const kinds = boot.backend === "http" ? ["python", "curl"] : ["python"];
  const long = (state.request.points?.length ?? 0) > MOST_POINTS_SHOWN;
  let [kind] = kinds;
  const order = () => (kind === "curl" ? { base_url } : {});
  const code = h("textarea", { class: "code", readonly: true, rows: 7, wrap: "off", tLabel: "export.code" });
  const copy = copyButton(code);
  const choices = kinds.map((each) => button(`export.${each}`, () => attempt(() => show(each))));

  /** @param {string} chosen */
  async function show(chosen) {
    kind = chosen;
    choices.forEach((choice, i) => {
      choice.ariaPressed = String(kinds[i] === kind);
    });
    code.value = "";
    code.placeholder = t("export.writing");
    disable(copy, t("disabled.working"));
    if (long) return;
    const { text } = await exported(kind, order()).finally(() => code.removeAttribute("placeholder"));
    if (chosen !== kind) return;
    code.value = text;
    disable(copy, false);
  }

  code.hidden = copy.hidden = long;
  attempt(() => show(kind));
  return h(
    "section",
    { class: "snippets" },
    h("div", {}, h("h3", { t: "export.code" })),
    h("div", { class: "segments", role: "group", tLabel: "export.code" }, choices),
    copy,
    saver("code", t("export.file"), () => saveText(kind, order())),
    code,
  );
}

export async function open() {
  await Promise.all([loadWords("files"), loadStyle("files")]);
  if (document.querySelector("dialog.export")) return;
  const { run } = state;
  // Points that cannot be trained on yet can still be kept.
  const trained = run && run.result.stop_reason !== "untrained";
  report = h("div", { class: "report", role: "status" });
  await openDialog(
    "export",
    "export",
    run && figure(run),
    trained && worksheet(run),
    offer("points", { CSV: () => saveText("points_csv") }),
    trained
      ? [offer("run", { JSON: () => saveText("run") }), offer("html", { HTML: savePage }), snippets()]
      : h("p", { class: "notice", t: "export.untrained" }),
    report,
  );
}
