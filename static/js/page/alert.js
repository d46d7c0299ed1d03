/** What went wrong, over the stage, with the way out; and the label of a picture that is older than the controls. */
import { isTemporary } from "playground/model/notices.js";
import { openDataset } from "playground/state/edits.js";
import { tryNow } from "playground/state/outage.js";
import { state, update, watch } from "playground/state/store.js";
import { canUndo, undo } from "playground/state/undo.js";
import { button, byId, CLOSE_ICON, fill, h, iconButton } from "playground/ui/dom.js";
import { explain } from "playground/ui/words.js";

/** @import { Notice } from "playground/model/notices.js" */

/** Points that are still being drawn are no error: the panel says what to add. */
const UNFINISHED = ["one_class", "no_points"];
/** @type {Notice} */
const NOT_LOADED = { type: "not_loaded" };

/** Whether the reader has closed the message about missing files. */
let dismissed = false;

/** @param {Notice} notice */
function wayOut(notice) {
  if (notice.undoable) return button("undo", undo);
  if (notice.type === "unreachable" || notice === NOT_LOADED) return button("retry", tryNow);
  if (isTemporary(notice) || notice.lasting) return null;
  return canUndo() ? button("undo", undo) : button("start_over", () => openDataset("five-points"));
}

function noticeToShow() {
  const { notice, missing } = state;
  if (notice && !UNFINISHED.includes(notice.type)) return notice;
  return missing && !dismissed ? NOT_LOADED : null;
}

async function showNotice() {
  const notice = noticeToShow();
  if (!notice) return fill(byId("alert"));
  const text = await explain(notice);
  if (notice !== noticeToShow()) return;
  function close() {
    dismissed = true;
    update({ notice: null });
    showNotice();
  }
  fill(byId("alert"), h("p", {}, text), wayOut(notice), iconButton("close", CLOSE_ICON, close));
}

export function mountAlert() {
  byId("alert").before(h("p", { id: "outdated", t: "outdated" }));
  addEventListener("online", tryNow);
  watch(["missing"], () => {
    dismissed = false;
  });
  watch(["notice", "missing", "language"], showNotice);
}
