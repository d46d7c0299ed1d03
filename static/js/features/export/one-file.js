/** Saves the present moment as one HTML file: the player, followed by a recording. */
import { call } from "playground/client/client.js";
import { refusal } from "playground/model/notices.js";
import { writeLink } from "playground/state/link.js";
import { state } from "playground/state/store.js";
import { download } from "playground/ui/dialog.js";
import { language, t } from "playground/ui/words.js";

async function player() {
  const response = await fetch("player.html").catch(() => null);
  if (!response?.ok) throw refusal("unreachable");
  return response.blob();
}

/**
 * Fails as `call` does.
 * @param {Partial<typeof state>} [changes] What the file should open with, where that is not as on screen.
 * @returns {Promise<string>} A sentence on the views that were too large to record, if any were.
 */
export async function saveHtml(changes = {}) {
  const link = writeLink({ ...state, lang: language(), ...changes });
  const [start, { html, left_out }] = await Promise.all([player(), call("record", { link })]);
  download("adaboost.html", new Blob([start, html], { type: "text/html" }));
  const views = left_out.map((/** @type {string} */ view) => t(`view.${view}`)).join(", ");
  return views && t("files.left_out", { views });
}
