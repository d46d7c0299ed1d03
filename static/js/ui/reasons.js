/** A bubble in which a disabled control says why, when it is pressed, pointed at or tabbed to. See `disable`. */
import { focusedByKeyboard, h } from "playground/ui/dom.js";

/** Pixels between the bubble and its control, or the window's edge. */
const GAP = 6;

export function showReasons() {
  // A popover lies above dialogs too.
  const bubble = document.body.appendChild(h("p", { class: "reason", role: "tooltip", popover: "manual" }));

  /** @param {Event} event */
  function explain(event) {
    bubble.togglePopover(false);
    const target = event.target instanceof Element ? event.target : null;
    const control = target?.closest("label")?.control ?? target?.closest("[aria-disabled]");
    if (!control?.ariaDescription) return;
    if (event.type === "click") {
      event.preventDefault();
      event.stopPropagation();
    }
    bubble.textContent = control.ariaDescription;
    bubble.showPopover();
    const { left, width, top, bottom } = control.getBoundingClientRect();
    const { offsetWidth: across, offsetHeight: down } = bubble;
    const x = Math.min(left + width / 2 - across / 2, document.documentElement.clientWidth - across - GAP);
    bubble.style.translate = `${Math.max(x, GAP)}px ${top > down + GAP ? top - down - GAP : bottom + GAP}px`;
  }

  addEventListener("click", explain, { capture: true });
  addEventListener("pointerover", (event) => event.pointerType === "mouse" && explain(event));
  addEventListener("focusin", (event) => focusedByKeyboard() && explain(event));
  for (const type of ["keydown", "pointerdown", "scroll"])
    addEventListener(type, () => bubble.togglePopover(false), { capture: true });
}
