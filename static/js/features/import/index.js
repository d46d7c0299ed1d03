/** The import dialog: a file or pasted text in, its reading and a preview, and the points onto the stage. */
import { allOrTwo, useOf, usesAll } from "playground/features/import/features.js";
import { findings, firstRows } from "playground/features/import/preview.js";
import { bytesOf, forDialog, openTable, readTable } from "playground/features/import/reading.js";
import {
  inBrief,
  mainChoices,
  otherChoices,
  question,
  revised,
} from "playground/features/import/settings.js";
import { noticeOf } from "playground/model/notices.js";
import { scrollToStage } from "playground/stage/stage.js";
import { inWords, openDialog } from "playground/ui/dialog.js";
import { button, CLOSE_ICON, disable, fill, h, iconButton } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords, t } from "playground/ui/words.js";

/** @import { Offer, Reading, Table } from "playground/client/reader.js" */

const TYPING_MS = 350;
/** Laying out more text than this in a field would hold the page up. */
const LONGEST_SHOWN = 100_000;

class Importer {
  /** Counts readings, so that a late answer never replaces a newer one. */
  turn = 0;
  timer = 0;
  /** The table as `file`, and any further files. @type {Record<string, Promise<Blob>>} */
  files = {};
  /** @type {Record<string, string>} */
  fileNames = {};
  /** The parts of the reading that the user has set. @type {Reading} */
  asked = {};
  /** Which file the picker is open for. */
  picking = "file";
  /** @type {Table | null} */
  table = null;
  /** @type {HTMLDialogElement | undefined} */
  dialog;

  picker = h("input", { type: "file", hidden: true, onchange: () => this.takePicked() });
  name = h("span", { class: "hint", t: "import.drop" });
  text = h("textarea", {
    class: "code",
    rows: 4,
    wrap: "off",
    spellcheck: "false",
    tLabel: "import.paste",
    placeholder: t("import.example"),
    oninput: () => this.takeTyped(),
    onpaste: (/** @type {ClipboardEvent} */ event) => this.takeLongPaste(event),
  });
  columns = h("div", { class: "columns" });
  report = h("div", { class: "report", role: "status" });
  brief = h("span", { class: "hint" });
  settings = h("div", { class: "choosers" });
  reading = h(
    "details",
    { hidden: true },
    h("summary", {}, h("span", { t: "import.how" }), this.brief),
    this.settings,
  );
  formats = h("p", { class: "hint", t: "import.formats" });
  further = h("div", { class: "further" }, this.formats);
  use = disable(
    button("import.use", () => this.finish(), { class: "primary" }),
    t("import.nothing_read"),
  );

  async show() {
    const choose = button("import.choose_file", () => this.pick("file"), { autofocus: true });
    this.dialog = await openDialog(
      "import",
      "import",
      h("div", { class: "source" }, choose, this.name, this.picker),
      this.text,
      this.columns,
      this.report,
      this.reading,
      h("div", { class: "heading" }, this.further, this.use),
    );
    return this;
  }

  /** @param {string} role */
  pick(role) {
    this.picking = role;
    this.picker.click();
  }

  takePicked() {
    const file = this.picker.files?.[0];
    if (file && this.picking === "file") this.take(file);
    else if (file) this.setFurther(this.picking, file);
    this.picking = "file";
    // The same file may be chosen again after it has been corrected.
    this.picker.value = "";
  }

  takeTyped() {
    this.begin();
    this.name.textContent = t("import.drop");
    this.asked = {};
    this.files.file = bytesOf(this.text.value);
    if (this.text.value.trim()) this.timer = setTimeout(() => this.read(), TYPING_MS);
    else this.clear();
  }

  /** @param {ClipboardEvent} event */
  takeLongPaste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (text.length <= LONGEST_SHOWN) return;
    event.preventDefault();
    this.take(text);
  }

  /** @param {File | string} source */
  take(source) {
    const isText = typeof source === "string";
    this.text.hidden = !isText;
    this.text.value = isText && source.length <= LONGEST_SHOWN ? source : "";
    this.name.textContent = isText ? t("import.pasted") : source.name;
    [this.files, this.asked] = [{ file: bytesOf(source) }, {}];
    this.reading.open = false;
    this.clear();
    this.read();
  }

  /**
   * @param {string} role
   * @param {File} [file] None removes it.
   */
  setFurther(role, file) {
    if (file) [this.files[role], this.fileNames[role]] = [bytesOf(file), file.name];
    else for (const each of role === "test" ? [role, "test_labels"] : [role]) delete this.files[each];
    if (role === "labels") delete this.asked.label;
    this.read();
  }

  clear() {
    for (const part of [this.columns, this.report]) fill(part);
    fill(this.further, this.formats);
    this.reading.hidden = true;
  }

  /** Withdraws what was read before. */
  begin() {
    clearTimeout(this.timer);
    this.table = null;
    disable(this.use, t("import.nothing_read"));
    return ++this.turn;
  }

  async read() {
    const turn = this.begin();
    const current = () => turn === this.turn && this.dialog?.open;
    const asking = this.report.contains(document.activeElement);
    fill(this.report, h("p", { class: "hint", t: "import.reading" }));
    try {
      const table = await readTable(this.files, this.asked);
      if (!current()) return;
      this.table = table;
      if (table.saved_request) return this.finish();
      const doubt = table.notes.find(({ ctx }) => ctx.setting);
      const choose = this.offer(table);
      fill(this.report, doubt ? question(doubt.ctx, choose) : findings(table));
      disable(this.use, Boolean(doubt) && t("import.unanswered"));
    } catch (error) {
      const notice = noticeOf(error);
      const [text, { ctx = {} }] = [await inWords(notice), notice];
      if (!current()) return;
      // A refusal that did not come from the reader leaves the controls as they are, for another try.
      const choose = ctx.reading && this.offer(/** @type {Offer} */ (ctx));
      const refusal = h("p", { class: "notice refusal" }, forDialog(text, ctx.file));
      fill(this.report, ctx.setting ? question(ctx, choose) : refusal);
      this.reading.open ||= !ctx.setting && /`(?!label|test)/.test(text);
      // With no table to show, there is room for pasting one instead.
      this.text.hidden &&= this.columns.childElementCount > 0;
    }
    if (asking) (this.report.querySelector("button") ?? this.use).focus();
  }

  /**
   * Shows a reading, and gives the function that changes it.
   * @param {Offer} offer
   */
  offer(offer) {
    /** @type {import("playground/features/import/settings.js").Choose} */
    const choose = (part, value) => {
      this.asked = revised(this.asked, offer, part, value);
      this.read();
    };
    const focused = this.dialog?.querySelector("[name]:focus")?.getAttribute("name");
    const all = usesAll(offer, this.asked);
    const uses = all ? offer.columns.map((column, place) => useOf(column, place, offer, choose)) : undefined;
    const choosers = h("div", { class: "choosers" }, mainChoices(offer, choose, all));
    const shown = [allOrTwo(offer, this.asked, choose), choosers, firstRows(offer, uses)];
    fill(this.columns, offer.columns.length > 0 && shown);
    if ("labels" in this.files)
      this.columns
        .querySelector("[name=label]")
        ?.replaceChildren(h("option", { value: "", t: "import.labels_elsewhere" }));
    fill(this.settings, otherChoices(offer, choose));
    this.brief.textContent = inBrief(offer);
    this.reading.hidden = this.settings.childElementCount < 2;
    const roles = ["labels", "test", ...("test" in this.files ? ["test_labels"] : [])];
    fill(this.further, offer.columns.length ? roles.map((role) => this.furtherFile(role)) : this.formats);
    /** @type {HTMLElement | null | undefined} */ (this.dialog?.querySelector(`[name=${focused}]`))?.focus();
    if (!all) this.columns.querySelector("th.used")?.scrollIntoView({ block: "nearest", inline: "start" });
    return choose;
  }

  /** A button that adds a further file, or else its name and a button that removes it. @param {string} role */
  furtherFile(role) {
    const what = t(`reading.${role}`);
    if (!(role in this.files))
      return h(
        "button",
        { type: "button", class: "small", name: role, onclick: () => this.pick(role) },
        `+ ${what}`,
      );
    const remove = iconButton("import.remove", CLOSE_ICON, () => this.setFurther(role), { name: role });
    return h("span", { class: "file" }, t("import.further", { what, name: this.fileNames[role] }), remove);
  }

  finish() {
    if (this.table) openTable(this.table);
    this.dialog?.close();
    scrollToStage();
  }
}

/** @type {Promise<Importer> | undefined} */
let showing;

async function show() {
  await Promise.all([loadWords("files"), loadStyle("files")]);
  const importer = await new Importer().show();
  importer.dialog?.addEventListener("close", () => {
    showing = undefined;
  });
  return importer;
}

/** @param {File | string} [source] What was dropped or pasted. */
export async function open(source) {
  showing ??= show().catch((error) => {
    showing = undefined;
    throw error;
  });
  const importer = await showing;
  if (source) importer.take(source);
}
