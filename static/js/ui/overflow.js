/** Keeps a scrolling box from passing off part of a table as the whole, or part of a number as a number. */
import { t } from "playground/ui/words.js";

/** @param {HTMLElement} box */
function mark(box) {
  const edge = box.getBoundingClientRect();
  const rows = [...box.querySelectorAll("tr, .row")];
  /** @param {number} line */
  const below = (line) => rows.filter((row) => row.getBoundingClientRect().bottom > line + 1).length;
  const overflows = box.scrollWidth > box.clientWidth + 1;
  let moreColumns = false;
  for (const cell of box.querySelectorAll(overflows ? "td, th" : ".cut-off")) {
    const { left, right } = cell.getBoundingClientRect();
    const beyond = right > edge.left + box.clientWidth + 2;
    cell.classList.toggle("cut-off", beyond || left < edge.left - 2);
    moreColumns ||= beyond;
  }
  const foot = edge.top + box.clientHeight;
  // The note itself covers the last line of the box.
  const count = below(foot) && below(foot - 1.1 * Number.parseFloat(getComputedStyle(box).fontSize));
  const note = [count && t("more.rows", { count }), moreColumns && t("more.columns")]
    .filter(Boolean)
    .join(" · ");
  if (note) box.dataset.more = note;
  else delete box.dataset.more;
}

/**
 * Has a box say at its foot how much of its tables is out of sight, and blank the cells that its sides cut.
 * @param {HTMLElement} box
 */
export function showOverflow(box) {
  let frame = 0;
  function update() {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(() => mark(box));
  }
  new ResizeObserver(update).observe(box);
  new MutationObserver(update).observe(box, { childList: true, subtree: true });
  box.addEventListener("scroll", update);
  return box;
}
