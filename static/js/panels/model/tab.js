/** The opening screen goes without the Model tab, which appears with the first round or other data, and then stays. */
import { state, watch } from "playground/state/store.js";
import { byId } from "playground/ui/dom.js";

export function offerModelTab() {
  watch(["request", "round", "view", "show"], () => {
    const { request, round, view, show } = state;
    const isOpening = request.dataset === "five-points" && round === 0;
    if (!isOpening || view === "model" || show.includes("explain")) byId("tab-model").hidden = false;
  });
}
