/** The header's buttons, and what they switch: language, theme and presenting. */
import { boot, canTrain } from "playground/boot.js";
import { state, update, watch } from "playground/state/store.js";
import { button, byId, fill, h, iconButton, label } from "playground/ui/dom.js";
import { isDark, prefersDark, readLook } from "playground/ui/look.js";
import { language, loadWords, t } from "playground/ui/words.js";

const root = document.documentElement;

function refreshLook() {
  root.dataset.theme = state.theme;
  root.toggleAttribute("data-presenting", state.presenting);
  readLook();
  update({ look: state.look + 1 });
}

async function refreshWords() {
  await loadWords();
  root.lang = language() === "zh" ? "zh-Hans" : "en";
  document.title = t("title");
  for (const element of document.querySelectorAll("[data-t], [data-t-label]"))
    label(/** @type {HTMLElement} */ (element));
  refreshLook();
}

function togglePresenting() {
  update({ presenting: !state.presenting });
  // Where a frame or a phone refuses the full screen, the larger layout is still worth having.
  if (state.presenting) root.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
  // A clicker's keys must reach the page, not this button.
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

/** @param {() => Promise<{open: () => unknown}>} load */
const opens = (load) => () => load().then((module) => module.open());

export function mountHeader() {
  /** @type {(name: string, onclick: () => void) => HTMLElement} */
  const entry = (name, onclick) => button(name, onclick, { class: "quiet", "data-part": name });
  const otherLanguage = () => update({ lang: language() === "zh" ? "en" : "zh" });
  fill(
    byId("places"),
    canTrain && [
      entry(
        "lessons",
        opens(() => import("playground/features/lessons/index.js")),
      ),
      entry(
        "practice",
        opens(() => import("playground/features/practice/index.js")),
      ),
    ],
    boot.backend === "http" && h("a", { href: "docs", target: "_blank", "data-part": "api" }, "API"),
    canTrain && [
      entry(
        "share",
        opens(() => import("playground/features/share/index.js")),
      ),
      entry(
        "export",
        opens(() => import("playground/features/export/index.js")),
      ),
    ],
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
  addEventListener("resize", refreshLook);
  prefersDark.addEventListener("change", refreshLook);
  watch(["theme", "presenting"], refreshLook);
  watch(["lang"], refreshWords);
}
