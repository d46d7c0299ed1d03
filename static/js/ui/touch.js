/** Tells a finger that works a chart or a slider from one that scrolls the page past it. */

/** How far a finger goes sideways, in pixels, before that is a drag. */
const DRAG = 10;

/**
 * A touch that is neither a tap nor a drag so far. If it is on a slider, `value` is where that stood, and `wanted` where
 * the finger is.
 * @type {{x: number, y: number, slider: HTMLInputElement | null, value: string, wanted?: string} | null}
 */
let touch = null;

/** Whether the finger that is down may be scrolling. */
export const mayScroll = () => touch !== null;

/** Lets a touch act, now that it is known to be a tap or a drag. */
function accept() {
  const { slider, wanted } = touch ?? {};
  touch = null;
  if (!slider || !wanted) return;
  slider.value = wanted;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
}

export function followTouch() {
  /** @type {<K extends keyof WindowEventMap>(type: K, react: (event: WindowEventMap[K]) => unknown) => void} */
  const on = (type, react) => addEventListener(type, react, { capture: true });
  on("pointerdown", ({ pointerType, target, screenX: x, screenY: y }) => {
    const slider = target instanceof HTMLInputElement && target.type === "range" ? target : null;
    touch = pointerType === "mouse" ? null : { x, y, slider, value: slider?.value ?? "" };
  });
  on("pointermove", ({ screenX, screenY }) => {
    if (touch && Math.abs(screenX - touch.x) > Math.max(DRAG, Math.abs(screenY - touch.y))) accept();
  });
  on("pointerup", accept);
  on("pointercancel", () => {
    touch = null;
  });
  // Chromium moves a slider to the finger as it lands, even if the page then scrolls.
  on("input", (event) => {
    if (!touch?.slider || event.target !== touch.slider) return;
    event.stopPropagation();
    [touch.wanted, touch.slider.value] = [touch.slider.value, touch.value];
  });
}
