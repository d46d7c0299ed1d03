/** The import dialog: a file or pasted text in, a preview, and the points onto the stage. */
import { choosers, findings, firstRows } from "playground/features/import/preview.js";
import { bytesOf, openTable, readTable } from "playground/features/import/reading.js";
import { noticeOf } from "playground/model/notices.js";
import { scrollToStage } from "playground/stage/stage.js";
import { inWords, openDialog } from "playground/ui/dialog.js";
import { button, fill, h } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords, t } from "playground/ui/words.js";

/** @import { Chosen, Offer, Table } from "playground/features/import/reading.js" */

const TYPING_MS = 350;
/** Laying out more text than this in a field would hold the page up. */
const LONGEST_SHOWN = 100_000;

class Importer {
  /** Counts readings, so that a late answer never replaces a newer one. */
  turn = 0;
  timer = 0;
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
  use = button("import.use", () => this.finish(), { class: "primary", disabled: true });

  async show() {
    const choose = button("import.choose_file", () => this.picker.click(), { autofocus: true });
    this.dialog = await openDialog(
      "import",
      "import",
      h("div", { class: "source" }, choose, this.name, this.picker),
      this.text,
      this.columns,
      this.report,
      h("div", { class: "heading" }, h("p", { class: "hint", t: "import.formats" }), this.use),
    );
    return this;
  }

  takePicked() {
    const file = this.picker.files?.[0];
    if (file) this.take(file);
    // The same file may be chosen again after it has been corrected.
    this.picker.value = "";
  }

  takeTyped() {
    this.begin();
    this.name.textContent = t("import.drop");
    if (this.text.value.trim()) this.timer = setTimeout(() => this.read(this.text.value, {}), TYPING_MS);
    else for (const part of [this.columns, this.report]) fill(part);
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
    this.text.hidden = false;
    this.text.value = isText && source.length <= LONGEST_SHOWN ? source : "";
    this.name.textContent = isText ? t("import.pasted") : source.name;
    fill(this.columns);
    this.read(source, {});
  }

  /** Withdraws what was read before. */
  begin() {
    clearTimeout(this.timer);
    this.table = null;
    this.use.disabled = true;
    return ++this.turn;
  }

  /**
   * @param {Blob | string} source
   * @param {Chosen} chosen
   */
  async read(source, chosen) {
    const turn = this.begin();
    const current = () => turn === this.turn && this.dialog?.open;
    fill(this.report, h("p", { class: "hint", t: "import.reading" }));
    let bytes = new Blob();
    try {
      bytes = await bytesOf(source);
      const table = await readTable(bytes, chosen);
      if (!current()) return;
      this.table = table;
      if (table.saved_request) return this.finish();
      this.text.hidden ||= source instanceof File;
      this.offer(bytes, table, table.chosen);
      fill(this.report, findings(table));
      this.use.disabled = false;
    } catch (error) {
      const notice = noticeOf(error);
      const text = await inWords(notice);
      if (!current()) return;
      if (notice.ctx?.columns) this.offer(bytes, /** @type {Offer} */ (notice.ctx), chosen);
      else fill(this.columns);
      fill(this.report, h("p", { class: "notice refusal" }, text));
    }
  }

  /**
   * @param {Blob} bytes
   * @param {Offer} offer
   * @param {Chosen} chosen
   */
  offer(bytes, offer, chosen) {
    const focused = [...this.columns.querySelectorAll("select")].findIndex((list) => list.matches(":focus"));
    fill(
      this.columns,
      choosers(offer, chosen, (other) => this.read(bytes, other)),
      firstRows(offer, chosen),
    );
    this.columns.querySelectorAll("select")[focused]?.focus();
    this.columns.querySelector("th.used")?.scrollIntoView({ block: "nearest", inline: "start" });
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
