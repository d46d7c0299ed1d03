/** The header's buttons, and what they switch: language, theme and presenting. */
import { boot, canTrain } from "playground/state/boot.js";
import { state, update } from "playground/state/store.js";
import { button, byId, fill, h, iconButton } from "playground/ui/dom.js";
import { isDark } from "playground/ui/look.js";
import { language } from "playground/ui/words.js";

/** @typedef {(feature: "lessons" | "practice" | "share" | "export" | "import" | "tables") => unknown} Open Opens its dialog. */

function togglePresenting() {
  update({ presenting: !state.presenting });
  // Where a frame or a phone refuses the full screen, the larger layout is still worth having.
  if (state.presenting) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  // A clicker's keys must reach the page, not this button.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {Open} open */
export function mountHeader(open) {
  /** @type {(name: string, onclick: () => void) => HTMLElement} */
  const entry = (name, onclick) => button(name, onclick, { class: "quiet", "data-part": name });
  const otherLanguage = () => update({ lang: language() === "zh" ? "en" : "zh" });
  /** @type {(...names: Parameters<Open>[0][]) => HTMLElement[]} */
  const openers = (...names) => (canTrain() ? names.map((name) => entry(name, () => open(name))) : []);
  fill(
    byId("places"),
    openers("lessons", "practice"),
    boot.backend === "http" && h("a", { href: "docs", target: "_blank", "data-part": "api" }, "API"),
    openers("share", "export"),
  );
  fill(
    byId("switches"),
    entry("language", otherLanguage),
    iconButton(
      "theme",
      "M8 2a6 6 0 100 12A6 6 0 008 2v12M10 3v10M12 4v8",
      () => update({ theme: isDark() ? "light" : "dark" }),
      { "data-part": "theme" },
    ),
    iconButton("present", "M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4", togglePresenting, {
      "data-part": "present",
    }),
  );
  addEventListener("fullscreenchange", () => document.fullscreenElement || update({ presenting: false }));
  addEventListener("keydown", (event) => event.key === "Escape" && update({ presenting: false }));
}
