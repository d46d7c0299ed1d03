/** A modal dialog, and the two ways in which one hands text over: the clipboard and a download. */
import { isTemporary } from "playground/model/notices.js";
import { update } from "playground/state/store.js";
import { CLOSE_ICON, h, iconButton } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";
import { explain, t } from "playground/ui/words.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Child } from "playground/ui/dom.js" */

/**
 * Shows a dialog, which is removed when it closes. Back and Forward close it, since it was made for the moment that they leave.
 * @param {string} title A string's key.
 * @param {string} kind Its CSS class.
 * @param {(Child | Child[])[]} content
 */
export async function openDialog(title, kind, ...content) {
  await loadStyle("dialog");
  const close = () => dialog.close();
  function onclose() {
    dialog.remove();
    removeEventListener("popstate", close);
  }
  const dialog = h(
    "dialog",
    { class: kind, tLabel: title, closedby: "any", onclose },
    h("div", { class: "heading" }, h("h2", { t: title }), iconButton("close", CLOSE_ICON, close)),
    ...content,
  );
  // The page's keys, such as Undo, would change what lies behind the dialog.
  dialog.onkeydown = (event) => event.stopPropagation();
  update({ playing: false });
  document.body.append(dialog);
  dialog.showModal();
  addEventListener("popstate", close);
  return dialog;
}

/** A notice in a dialog's words. The page's own promise another try, which a dialog does not make. @param {Notice} notice */
export const inWords = async (notice) => (isTemporary(notice) ? t(`files.${notice.type}`) : explain(notice));

/**
 * A button that copies a field's text. Where a frame may not use the clipboard, the text is left selected.
 * @param {HTMLInputElement | HTMLTextAreaElement} field
 */
export function copyButton(field) {
  async function onclick() {
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      element.textContent = t("copied");
    } catch {
      element.textContent = t("copy_by_hand");
    }
    setTimeout(() => element.replaceChildren(t("copy")), 2500);
  }
  const element = h("button", { type: "button", t: "copy", "aria-live": "polite", onclick });
  return element;
}

/**
 * @param {string} filename
 * @param {Blob} content
 */
export function download(filename, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: filename }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
