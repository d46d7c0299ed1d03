/** Shows and hides the parts that a link names and, in a frame, fits the rest to the box. */

import { loadModule } from "playground/client/files.js";
import * as plan from "playground/features/embed/plan.js";
import { TurnSwitch } from "playground/features/embed/turns.js";
import { boot, canTrain, choicesOf } from "playground/state/boot.js";
import { namesIn } from "playground/state/spelling.js";
import { state, watch } from "playground/state/store.js";
import { byId, h, partNamed } from "playground/ui/dom.js";
import { readLook } from "playground/ui/look.js";
import { loadStyle } from "playground/ui/styles.js";

/** @import { Box, Card } from "playground/features/embed/plan.js" */

// The Share dialog predicts a frame's layout with these.
export { choose, OPTIONAL } from "playground/features/embed/plan.js";

/** Whether the page has to fit its box. A one-file export in a window of its own is laid out as the playground. */
const isFitted = () => boot.embed || (!canTrain() && parent !== window);

const SMALLEST_TYPE = 10;
/** Cards in a stack are on a phone, where they had better take turns than be this hard to read. */
const SMALLEST_STACKED_TYPE = 12;
/** @type {Card[]} */
const CARDS = ["header", "guide", "stage", "panel", "curve", "sum", "controls"];
/** Controls that are too many for a row. */
const BULKY = ["controls", "data", "model", "more"];
/** What a lesson and a practice problem take off the page. @type {Record<string, Card[]>} */
const PUT_AWAY = { lessons: ["controls"], practice: ["controls", "panel", "curve"] };

/** @type {TurnSwitch} */
let turnSwitch;
/** Whether a link or a host has named a tab other than the first, which asks for the panel. */
let hasChosenTab = false;

const root = () => document.documentElement;
const main = () => /** @type {HTMLElement} */ (document.querySelector("main"));

/** @param {string[]} names */
const selector = (names) => `:is(${names.map((name) => `[data-part="${name}"]`)})`;
/** @param {string} name */
const part = (name) => /** @type {HTMLElement} */ (partNamed(name));
let isModelAsked = false;
/** The parts in `hide`. Where those leave one other tab, it stands alone, unless the Model tab is asked for. */
function hidden() {
  const names = namesIn(state.hide);
  const others = ["steps", "why", "table", "theory"].filter((name) => !names.includes(name));
  isModelAsked ||= state.view === "model" || namesIn(state.show).includes("explain");
  return others.length > 1 || isModelAsked ? names : [...names, "explain"];
}
const shown = () => namesIn(state.show).filter((name) => !hidden().includes(name));
const tabs = () =>
  /** @type {HTMLElement[]} */ ([...byId("panel").querySelectorAll(`[role=tab]:not(${selector(hidden())})`)]);

/** CSS that hides the parts in `hide`. In a frame the header and the controls keep only those in `show`. */
function rulesOf() {
  const named = selector(shown());
  const off = `:is(${[isFitted() && "header", (isFitted() || !canTrain()) && "#controls"].filter(Boolean)})`;
  const gone = [
    selector(hidden()),
    `${off}:not(${named}) :not(${named}, ${named} *, :has(${named}))`,
    ...(tabs().length < 2 ? ["#panel > [role=tablist]"] : []),
  ];
  // Where a point's story is hidden, the curve does not give way to it.
  const curve = hidden().includes("story") ? "#story[data-part] + #curve { display: flex }" : "";
  return `${gone} { display: none !important } ${curve}`;
}

/** Moves off a tab that is hidden, and opens the section of a control that is asked for. */
function revealWanted() {
  if (!tabs().some((tab) => tab.id === `tab-${state.view}`)) tabs()[0]?.click();
  // A folded section makes its controls when it is opened.
  if (shown().some((name) => part(name)?.hidden !== false) && !shown().includes("controls"))
    for (const section of byId("controls").querySelectorAll("details")) section.open = true;
}

/** The cards that must be there, and those that may be. */
function wishes() {
  // What a lesson points at has to be in sight.
  const named = `${selector(shown())}, .watched`;
  const hasFigure = byId("figure")?.hidden === false;
  const barred = [...hidden(), ...(PUT_AWAY[state.guide] ?? []), ...(tabs().length ? [] : ["panel"])];
  const allowed = CARDS.filter((card) => !barred.includes(card));
  /** @type {Partial<Record<Card, boolean>>} */
  const anyway = {
    stage: true,
    guide: !byId("guide").hidden,
    panel: hasFigure || (hasChosenTab && !state.guide),
    header: !isFitted(),
    controls: !isFitted() && canTrain(),
  };
  /** @param {string} name */
  const isNamed = (name) => part(name).matches(`${named}, :has(${named})`);
  const asked = allowed.filter(
    // A point's story stands in the curve's place.
    (card) => anyway[card] || (card !== "guide" && isNamed(card)) || (card === "curve" && isNamed("story")),
  );
  // A comparison needs its chart more than one run's steps.
  const optional = new Set(/** @type {Card[]} */ ([...(state.pin ? ["curve"] : []), ...plan.OPTIONAL]));
  return { asked, offered: [...optional].filter((card) => allowed.includes(card) && !asked.includes(card)) };
}

/**
 * @param {Set<Card>} cards
 * @param {Box} box
 */
function place(cards, box) {
  for (const card of CARDS) part(card).toggleAttribute("data-off", !cards.has(card));
  const keepsTransport = Boolean(box.turns) && !cards.has("stage");
  part("stage").classList.toggle("transport-only", keepsTransport);
  if (keepsTransport) part("stage").removeAttribute("data-off");
  const { hasSide, sideInRow, controls } = plan.arrange(cards, box);
  byId("side").toggleAttribute("data-off", !hasSide);
  byId("side").classList.toggle("in-row", sideInRow);
  byId("controls").classList.toggle("in-row", !controls);
  const tools = byId("panel").querySelector(selector(["tools"]));
  if (tools && !cards.has("panel")) byId("picture").append(tools);
  // Without the stage, a refusal and the engine's progress still have to be seen.
  const home = cards.has("stage") ? byId("picture") : main();
  for (const notice of main().querySelectorAll("#alert, #engine"))
    if (notice.parentNode !== home) home.append(notice);
  main().style.gridTemplate = plan.gridOf(cards, box);
}

/** The height of a card's content in pixels, whatever room it has been given. @param {HTMLElement} card */
function contentHeight(card) {
  card.classList.add("measured");
  const height = card.offsetHeight;
  card.classList.remove("measured");
  return height;
}

/** The height in pixels that the frame asks its host for, at this width. `report` hears of each new one. */
const wanted = { width: 0, height: 0, report: () => {} };

/**
 * @param {Card[]} asked
 * @param {number} rem
 * @returns {Box}
 */
function measure(asked, rem) {
  const bulky = shown().some((name) => BULKY.includes(name));
  const box = {
    width: innerWidth / rem,
    height: innerHeight / rem,
    column: Number(bulky),
    tools: Boolean(state.tool),
  };
  if (!asked.includes("controls") && !asked.includes("guide")) return box;
  place(new Set(asked), box);
  const [controls, guide] = ["controls", "guide"].map((id) => contentHeight(byId(id)) / rem);
  return { ...box, strip: controls, column: bulky ? controls : 0, guide };
}

/**
 * The turns that these cards have to take, or none if they fit together.
 * @param {Card[]} cards
 * @param {(size: number) => Box} boxAt By the size of the type.
 */
function turnsFor(cards, boxAt) {
  const all = new Set(cards);
  const box = boxAt(plan.isStacked(all, boxAt(SMALLEST_TYPE)) ? SMALLEST_STACKED_TYPE : SMALLEST_TYPE);
  if (all.has("guide") || !all.has("stage") || plan.leastHeightOf(all, box) <= box.height) return [];
  const turns = plan.turnsOf(cards, boxAt(SMALLEST_STACKED_TYPE));
  return turns.length > 1 ? turns : [];
}

function fit() {
  root().style.fontSize = "";
  const rem = Number.parseFloat(getComputedStyle(root()).fontSize);
  const { asked, offered } = wishes();
  const box = measure(asked, rem);
  /** @type {(size: number) => Box} */
  const boxAt = (size) => ({ ...box, width: innerWidth / size, height: innerHeight / size });
  const kept = asked.filter(
    (card) => card !== "stage" || !plan.crowdsOutStage(new Set(asked), boxAt(SMALLEST_TYPE)),
  );
  const turns = turnsFor(kept, boxAt);
  const turn = turnSwitch.offer(turns);
  /** @type {(size: number) => Box} */
  const roomAt = (size) => ({ ...boxAt(size), turns: Boolean(turn) });
  /** @param {number} size */
  const fitsAt = (size) =>
    (turn ? turns : [kept]).every(
      (cards) => plan.leastHeightOf(new Set(cards), roomAt(size)) <= innerHeight / size,
    );
  // Type shrinks only for the sake of what was asked for.
  let size = rem;
  while (size > (turn ? SMALLEST_STACKED_TYPE : SMALLEST_TYPE) && !fitsAt(size)) size -= 0.5;
  place(turn ? new Set(turn) : plan.choose(kept, size < rem ? [] : offered, box), roomAt(size));
  if (size < rem) root().style.fontSize = `${size}px`;
  readLook();
  let height = Math.ceil(rem * plan.wantedHeight(asked, offered, box));
  // A guide keeps the room of its tallest step, so that the host's page does not jump at every one.
  if (asked.includes("guide") && innerWidth === wanted.width) height = Math.max(height, wanted.height);
  wanted.width = innerWidth;
  if (innerWidth && height !== wanted.height) {
    wanted.height = height;
    wanted.report();
  }
}

/** Lays out the full page with parts hidden. Its own grid closes up unless a whole column is gone. */
function closeGaps() {
  const { asked, offered } = wishes();
  const cards = new Set([...asked, ...offered]);
  const box = {
    width: innerWidth / Number.parseFloat(getComputedStyle(root()).fontSize),
    height: 0,
    column: 1,
  };
  const whole =
    cards.has("guide") || (cards.has("controls") && cards.has("stage") && plan.arrange(cards, box).hasSide);
  place(cards, box);
  const regrid = !whole && innerWidth >= 640;
  root().toggleAttribute("data-regrid", regrid);
  if (regrid) return;
  main().style.gridTemplate = "";
  for (const id of ["side", "controls"]) byId(id).classList.remove("in-row");
}

export async function mount() {
  const fitted = isFitted();
  const layOut = fitted ? fit : closeGaps;
  if (canTrain() && !boot.embed) await loadStyle("embed");
  root().toggleAttribute("data-embed", fitted);
  root().toggleAttribute("data-regrid", fitted);
  const rules = document.head.appendChild(h("style"));
  watch(["hide", "show", "view"], () => {
    rules.textContent = rulesOf();
    revealWanted();
  });
  turnSwitch = new TurnSwitch(layOut);
  main().before(turnSwitch.element);
  watch(["view"], () => {
    // A tab that the reader opens in the panel asks for nothing.
    if (state.view === choicesOf("view")[0] || part("panel").contains(document.activeElement)) return;
    hasChosenTab = true;
    turnSwitch.chosen = "panel";
  });
  watch(["hide", "show", "view", "presenting", "tool", "pin"], layOut);
  addEventListener("resize", layOut);

  let frame = 0;
  const layOutSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(layOut);
  };
  // The layout depends on the height of these two cards' content, and on what a lesson's scene points at.
  const changes = new MutationObserver(layOutSoon);
  for (const id of ["guide", "controls"])
    changes.observe(byId(id), { subtree: true, childList: true, attributeFilter: ["hidden", "open"] });
  watch(["covered"], layOutSoon);
  if (fitted && parent !== window) (await loadModule("playground/features/embed/host.js")).meetHost(wanted);
}
