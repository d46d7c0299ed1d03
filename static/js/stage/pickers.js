/** The controls on the stage's axes: which features are drawn, and the switch between the plane and the score view. */
import { titlesOf } from "playground/stage/figure.js";
import { state, update } from "playground/state/store.js";
import { button, fill, h, icon, relabel } from "playground/ui/dom.js";
import { namesOf } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Axes } from "playground/stage/axes.js" */

/** An axis's title that opens the list of features. @param {"across" | "up"} field */
function picker(field) {
  const onchange = () => update({ [field]: Number(select.value) });
  const select = h("select", { tLabel: `stage.${field}`, onchange });
  const title = h("span", { "aria-hidden": "true" });
  const element = h("div", { class: `picker ${field}` }, title, icon("M4 6l4 4 4-4"), select);
  let listed = "";
  /** @type {(text: string, choices: string[], chosen: number) => void} */
  function show(text, choices, chosen) {
    if (title.textContent !== text) title.textContent = text;
    // A list that is open stays as it is while the rounds go by.
    if (listed !== JSON.stringify(choices))
      fill(
        select,
        choices.map((name, value) => name !== "" && h("option", { value }, name)),
      );
    listed = JSON.stringify(choices);
    if (select.value !== String(chosen)) select.value = String(chosen);
  }
  return { element, show };
}

/** Whether there is a feature to choose, across and up. @type {(run: Run, axes: Axes) => boolean[]} */
export const choosable = (run, { whole, up }) => [run.features > 1 && !whole, !whole && !up];

export function pickers() {
  const both = [picker("across"), picker("up")];
  let other = /** @type {typeof state.plot} */ ("score");
  const toggle = button("stage.to_score", () => update({ plot: other }), {
    class: "quiet small",
    "data-part": "plot",
  });
  const element = h("div", { class: "pickers" }, both[1].element, h("div", {}, both[0].element, toggle));
  /** @type {(run: Run, axes: Axes) => void} */
  function show(run, axes) {
    const { x, y, up } = axes;
    const [titles, shown] = [titlesOf(run, axes), choosable(run, axes)];
    const choices = [up ? t("stage.own_feature") : "", ...namesOf(run)];
    const follows = up && state.across !== Number(x.feature) + 1;
    both.forEach((each, axis) => {
      each.element.hidden = !shown[axis];
      if (shown[axis]) each.show(titles[axis], choices, follows ? 0 : Number([x, y][axis].feature) + 1);
    });
    const opensAsPlane = run.drawable;
    other = Boolean(up) === opensAsPlane ? "auto" : up ? "plane" : "score";
    toggle.hidden = run.features < 2 || Boolean(state.tool);
    relabel(toggle, up ? "stage.to_plane" : "stage.to_score");
  }
  return { element, show };
}
