/** A table may be dropped or pasted anywhere on the page. The dialog that reads it is fetched only then. */
import { loadModule } from "playground/client/files.js";
import { boot } from "playground/state/boot.js";
import { isTyping, partNamed } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";

/** @param {File | string} source */
const read = async (source) => (await loadModule("playground/features/import/index.js")).open(source);

/** Not while another dialog is open, nor in a frame whose author left the Import button out. */
const welcome = () =>
  !document.querySelector("dialog[open]:not(.import)") &&
  (!boot.embed || partNamed("import")?.checkVisibility());

/** @param {DragEvent} event */
function onDrag(event) {
  if (!event.dataTransfer?.types.includes("Files") || !welcome()) return;
  event.preventDefault();
  loadStyle("files");
  document.body.classList.toggle("dropping", event.type === "dragover");
  const [file] = event.dataTransfer.files;
  if (event.type === "drop" && file) read(file);
}

/** @param {ClipboardEvent} event */
function onPaste(event) {
  const { clipboardData } = event;
  if (isTyping(event) || !clipboardData || !welcome()) return;
  // A spreadsheet offers a picture of its cells too, so text goes first. One line is no table, but may be a saved run.
  const text = clipboardData.getData("text/plain");
  const source = /[\r\n]|^\{/.test(text.trim()) ? text : clipboardData.files[0];
  if (!source) return;
  event.preventDefault();
  read(source);
}

export function listen() {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) addEventListener(type, onDrag);
  addEventListener("paste", onPaste);
}
