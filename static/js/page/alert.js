/** What went wrong, over the stage, with the way out. */
import { canUndo, openDataset, undo } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { retrain } from "playground/state/trainer.js";
import { button, byId, CLOSE_ICON, fill, h, iconButton } from "playground/ui/dom.js";
import { explain } from "playground/ui/words.js";

/** Points that are still being drawn are no error: the panel says what to add. */
const UNFINISHED = ["one_class", "no_points"];

/** @param {import("playground/model/notices.js").Notice} notice */
function wayOut({ type, lasting }) {
  if (type === "unreachable") return button("retry", retrain);
  if (type === "busy" || type === "not_loaded" || lasting) return null;
  return canUndo() ? button("undo", undo) : button("start_over", () => openDataset("five-points"));
}

export function mountAlert() {
  const host = byId("alert");
  // Code is fetched when it is first wanted. Browsers word that failure differently, but all name a module.
  addEventListener("unhandledrejection", ({ reason }) => {
    if (reason instanceof TypeError && /module/.test(reason.message))
      update({ notice: { type: "not_loaded" } });
  });
  watch(["notice", "language"], async () => {
    const { notice } = state;
    if (!notice || UNFINISHED.includes(notice.type)) return fill(host);
    const text = await explain(notice);
    if (notice !== state.notice) return;
    fill(
      host,
      h("p", {}, text),
      wayOut(notice),
      iconButton("close", CLOSE_ICON, () => update({ notice: null })),
    );
  });
}
