/** Saves a moment as one HTML file: the player, followed by a recording. */
import { call } from "playground/client/client.js";
import { refusal } from "playground/model/notices.js";
import { writeLink } from "playground/state/link.js";
import { download } from "playground/ui/dialog.js";
import { language, t } from "playground/ui/words.js";

async function player() {
  const response = await fetch("player.html").catch(() => null);
  if (!response?.ok) throw refusal("unreachable");
  return response.blob();
}

/**
 * Fails as `call` does.
 * @param {import("playground/state/store.js").Moment} moment
 * @returns {Promise<string>} A sentence on the views that were too large to record, if any were.
 */
export async function saveHtml(moment) {
  const link = writeLink({ ...moment, lang: language() });
  const [start, { html, left_out }] = await Promise.all([player(), call("record", { link })]);
  download("adaboost.html", new Blob([start, html], { type: "text/html" }));
  const views = left_out.map((/** @type {string} */ view) => t(`view.${view}`)).join(", ");
  return views && t("files.left_out", { views });
}
