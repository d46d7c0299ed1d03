/** Points at what a lesson wants watched: an outline round a part of the page, a halo round a point. */
import { stage } from "playground/stage/stage.js";
import { STEP_KEYS, state, watch } from "playground/state/store.js";
import { byId, fill, h } from "playground/ui/dom.js";
import { prefersStill } from "playground/ui/look.js";
import { radiiOf } from "playground/ui/markers.js";

const GAP = 6;

/** @type {HTMLElement} */
let halos;
/** @type {number[]} */
let rows = [];

function placeHalos() {
  const { scene, places, frame } = stage;
  if (!scene || !rows.length) return;
  const radii = radiiOf(scene.weights ?? scene.run.result.initial_weights, frame.width, frame.height);
  rows.forEach((row, i) => {
    const [x, y] = places[row] ?? [];
    halos.children[i].setAttribute("style", `left: ${x}px; top: ${y}px; --radius: ${radii[row]}px`);
  });
}

/** Scrolls this document alone: scrollIntoView would also move the page around a frame. @param {Element} part */
function bringIntoView(part) {
  const { top, bottom, left } = part.getBoundingClientRect();
  const card = byId("guide").getBoundingClientRect();
  const floor = (card.right > left && card.top > 0 ? Math.min(card.top, innerHeight) : innerHeight) - GAP;
  const down = Math.min(Math.max(bottom - floor, 0), top - GAP);
  if (Math.abs(down) > GAP) scrollBy({ top: down, behavior: prefersStill() ? "instant" : "smooth" });
}

/** @param {string[]} targets Names of parts, or "point 3". */
export function spotlight(targets) {
  for (const part of document.querySelectorAll(".watched")) part.classList.remove("watched");
  rows = targets.filter((name) => name.startsWith("point ")).map((name) => Number(name.slice(6)) - 1);
  fill(
    halos,
    rows.map((row) => h("div", { class: "halo", "data-point": row + 1 })),
  );
  placeHalos();
  const parts = targets.map((name) => document.querySelector(`main [data-part="${name}"]`));
  for (const part of parts) part?.classList.add("watched");
  if (state.guide) requestAnimationFrame(() => bringIntoView(parts[0] ?? byId("picture")));
}

export function mountSpotlight() {
  halos = h("div", { class: "halos" });
  // Beneath the markers, above the regions.
  byId("stage").querySelector(".regions")?.after(halos);
  new ResizeObserver(placeHalos).observe(byId("stage"));
  watch([...STEP_KEYS, "solo", "trial"], placeHalos);
}
