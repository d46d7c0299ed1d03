/** The dialog that asks for a seed. */

import { OWN } from "playground/state/shown.js";
import { state } from "playground/state/store.js";
import { enterGuide } from "playground/state/undo.js";
import { openDialog } from "playground/ui/dialog.js";
import { button, h } from "playground/ui/dom.js";
import { makeWayFor } from "playground/ui/guide.js";
import { keep, recall } from "playground/ui/storage.js";

/** The value of `practice` in a link that opens this dialog. */
export const ASK = "new";

/** As long as the checker accepts. */
const LONGEST_SEED = 100;

export async function askForSeed() {
  /** @param {string} practice */
  function begin(practice) {
    dialog.close();
    makeWayFor("practice");
    if (practice !== state.practice) enterGuide({ practice, answers: "" });
  }
  function useSeed() {
    const seed = input.value.trim();
    input.value = seed;
    if (!input.reportValidity()) return;
    keep("localStorage", "seed", seed);
    // Case makes no difference to a seed.
    begin(seed === OWN || seed === ASK ? seed.toUpperCase() : seed);
  }
  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    // Closing the dialog returns the focus to the Practice button, which this Enter would then press.
    event.preventDefault();
    useSeed();
  }
  const input = h("input", {
    type: "text",
    id: "seed",
    // The last seed may be another student's, so it is only suggested.
    list: "last-seed",
    required: true,
    autofocus: true,
    autocomplete: "off",
    maxlength: LONGEST_SEED,
    onkeydown,
  });
  const dialog = await openDialog(
    "practice",
    "seed",
    h("p", { t: "practice.intro" }),
    h("label", { for: "seed", t: "practice.seed" }),
    h("div", { class: "heading" }, input, button("practice.start", useSeed, { class: "primary" })),
    h("datalist", { id: "last-seed" }, h("option", { value: recall("localStorage", "seed") })),
    h("p", { class: "hint", t: "practice.not_exam" }),
    !state.practice &&
      !state.lesson &&
      h(
        "div",
        { class: "notice" },
        h("p", { t: "practice.own_note" }),
        button("practice.own", () => begin(OWN)),
      ),
  );
}
