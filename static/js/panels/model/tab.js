/** The Model tab appears when the data or a link calls for it, and then stays. */
import { state, watch } from "playground/state/store.js";
import { byId } from "playground/ui/dom.js";

/** A textbook's example of up to so many points opens without it. */
const BY_HAND = 10;

export function offerModelTab() {
  watch(["run", "view", "show"], () => {
    const { run, view, show } = state;
    const isLarge = run && (run.points.length > BY_HAND || !run.drawable);
    if (isLarge || view === "model" || show.includes("explain")) byId("tab-model").hidden = false;
  });
}
