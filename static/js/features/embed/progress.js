/** The bar that shows how far a static site's engine has loaded. */
import { state, watch } from "playground/state/store.js";
import { byId, h } from "playground/ui/dom.js";
import { loadStyle } from "playground/ui/styles.js";
import { loadWords } from "playground/ui/words.js";

export async function mount() {
  await Promise.all([loadWords("embed"), loadStyle("embed")]);
  const bar = h("progress", {});
  const status = h("label", { id: "engine" }, h("span", { t: "engine.loading" }), bar);
  byId("alert").after(status);
  watch(["engine"], () => {
    status.hidden = state.engine === null;
    // With every byte here, Python still has to start, for a time that nobody knows.
    if (state.engine !== null && state.engine < 1) bar.value = state.engine;
    else bar.removeAttribute("value");
  });
}
