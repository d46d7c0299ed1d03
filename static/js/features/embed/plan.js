/** Which cards fit a box, and where they stand. Sizes are in rem; nothing here touches the page. */

/** @typedef {"header" | "guide" | "stage" | "panel" | "curve" | "sum" | "controls"} Card */

/**
 * @typedef {object} Box
 * @property {number} width
 * @property {number} height
 * @property {number} [strip] The height of the controls, when they stand in a row.
 * @property {number} [column] Their height when they stand in a column of their own.
 * @property {boolean} [tools] Whether the drawing tools are out: in the panel, or else under the stage.
 * @property {number} [guide] The height of a lesson's or a problem's card.
 * @property {boolean} [turns] Whether cards take turns. The play controls then stay when the stage has gone.
 */

/** What a frame shows unasked if there is room, in the order in which room is given. @type {Card[]} */
export const OPTIONAL = ["panel", "curve", "sum"];

const GAP = 0.4;
const HEIGHT = { header: 2.8, panel: 28.5, curve: 11, sum: 5.2, tools: 8.5, turns: 2.6, transport: 3.6 };
const WIDTH = { stage: 23, panel: 24, curve: 17, guide: 22, controls: 16.5 };
const SMALLEST_STAGE = 13;
const SMALLEST_STACKED_STAGE = 19;
const SMALLEST_GUIDE = 16;
const LOWEST_STACK = 48;

/**
 * Puts the cards in columns beside the stage as far as the width goes, and the rest in rows.
 * @param {Set<Card>} cards
 * @param {Box} box
 */
export function arrange(cards, { width, column }) {
  const hasSide = cards.has("panel") || cards.has("curve");
  const sideWidth = cards.has("panel") ? WIDTH.panel : WIDTH.curve;
  // The stage gets its width first; without a stage, the panel and the curve do.
  let spare = width - (cards.has("stage") ? WIDTH.stage : hasSide ? sideWidth : 0);
  /** @type {(wanted: unknown, needs: number) => boolean} */
  const beside = (wanted, needs) => {
    const fits = Boolean(wanted) && spare >= needs;
    if (fits) spare -= needs;
    return fits;
  };
  const guide = beside(cards.has("guide"), WIDTH.guide);
  const controls = beside(cards.has("controls") && column, WIDTH.controls);
  const side = cards.has("stage") ? beside(hasSide, sideWidth) : hasSide;
  const sideInRow = hasSide && !side && width >= WIDTH.panel + WIDTH.curve;
  return { guide, controls, side, hasSide, sideInRow };
}

/**
 * The height that these cards need.
 * @param {Set<Card>} cards
 * @param {Box} box
 * @param {number} [stage] The stage's share; by default what looks well at this width.
 */
export function heightOf(cards, box, stage = Math.min(Math.max(0.7 * box.width, 19), 26)) {
  const at = arrange(cards, box);
  /** @type {(card: Card, height?: number) => number} */
  const room = (card, height = 0) => (cards.has(card) ? height + GAP : 0);
  const picture = room("stage", stage + (box.tools && !cards.has("panel") ? HEIGHT.tools : 0));
  const [panel, curve] = [room("panel", HEIGHT.panel), room("curve", HEIGHT.curve)];
  const side = at.sideInRow ? Math.max(panel, curve) : panel + curve;
  const guide = room("guide", box.guide);
  const controls = room("controls", at.controls ? box.column : box.strip);
  /** @type {[boolean, number][]} */
  const movable = [
    [at.side, side],
    [at.guide, guide],
    [at.controls, controls],
  ];
  const row = Math.max(picture, ...movable.map(([beside, height]) => (beside ? height : 0)));
  const rest = movable.reduce((sum, [beside, height]) => sum + (beside ? 0 : height), 0);
  const turns = box.turns ? HEIGHT.turns + (cards.has("stage") ? 0 : HEIGHT.transport) : 0;
  return GAP + turns + room("header", HEIGHT.header) + row + rest + room("sum", HEIGHT.sum);
}

/** Whether the panel, the curve or the controls stand under the stage. @type {(cards: Set<Card>, box: Box) => boolean} */
export function isStacked(cards, box) {
  const at = arrange(cards, box);
  return (at.hasSide && !at.side) || (cards.has("controls") && !at.controls);
}

/** The least that these cards can do with, before their type has to shrink. A guide scrolls instead.
 * @type {(cards: Set<Card>, box: Box) => number} */
export function leastHeightOf(cards, box) {
  const stage = isStacked(cards, box) && !cards.has("guide") ? SMALLEST_STACKED_STAGE : SMALLEST_STAGE;
  return heightOf(cards, { ...box, guide: Math.min(box.guide ?? 0, SMALLEST_GUIDE) }, stage);
}

/**
 * Deals out cards that do not fit together. The stage's turn is first, and keeps the controls and the sum if they fit.
 * @param {Card[]} cards With the stage, and no guide.
 * @param {Box} box
 * @returns {Card[][]} Each turn's own card comes first.
 */
export function turnsOf(cards, box) {
  const header = cards.filter((card) => card === "header");
  /** @type {Card[]} */
  const first = ["stage", ...header];
  for (const card of /** @type {const} */ (["controls", "sum"])) {
    const fits = leastHeightOf(new Set([...first, card]), { ...box, turns: true }) <= box.height;
    if (cards.includes(card) && fits) first.push(card);
  }
  return [first, ...cards.filter((card) => !first.includes(card)).map((card) => [card, ...header])];
}

/** Whether a guide and what it points at, stacked under the stage, would leave the plot a mere sliver.
 * @type {(cards: Set<Card>, box: Box) => boolean} */
export function crowdsOutStage(cards, box) {
  const at = arrange(cards, box);
  return cards.has("guide") && at.hasSide && !at.side && box.height < LOWEST_STACK;
}

/**
 * The cards that are asked for, and as many of those on offer as the box holds.
 * @param {Card[]} asked
 * @param {Card[]} offered
 * @param {Box} box
 */
export function choose(asked, offered, box) {
  const cards = new Set(asked);
  // A guide under the stage takes all the room that is left, so no optional card is added.
  if (cards.has("guide") && !arrange(cards, box).guide) return cards;
  for (const card of offered) {
    const more = new Set([...cards, card]);
    // Beside a column the stage takes whatever height there is; above a row it keeps its share.
    const beside = card !== "sum" && arrange(more, box).side;
    if ((beside ? leastHeightOf : heightOf)(more, box) <= box.height + 0.1 || cards.size === 0)
      cards.add(card);
  }
  return cards;
}

/**
 * The height to ask a host for. It does not depend on the height that the frame has, so the two cannot chase each other.
 * @param {Card[]} asked
 * @param {Card[]} offered
 * @param {Box} box
 */
export function wantedHeight(asked, offered, box) {
  const all = new Set([...asked, ...offered]);
  // On a narrow page all cards would stack, so ask only for the height of the stage and the panel.
  const enough = arrange(all, box).side
    ? all
    : new Set([...asked, ...offered.filter((card) => card === "panel")]);
  return heightOf(enough.size ? enough : all, box);
}

/**
 * The cards' places, as the value of `grid-template`.
 * @param {Set<Card>} cards
 * @param {Box} box
 */
export function gridOf(cards, box) {
  const at = arrange(cards, box);
  const free = "minmax(0, 1fr)";
  const sideWidth = cards.has("panel") ? `minmax(${WIDTH.panel}rem, 0.75fr)` : "minmax(0, 0.7fr)";
  /** @type {[string, unknown, string][]} */
  const everyColumn = [
    ["controls", at.controls, cards.has("stage") || at.side || at.guide ? `${WIDTH.controls}rem` : free],
    ["guide", at.guide, cards.has("stage") || at.side ? `minmax(${WIDTH.guide}rem, 0.75fr)` : free],
    ["picture", cards.has("stage"), free],
    ["side", at.side, cards.has("stage") ? sideWidth : free],
  ];
  const columns = everyColumn.filter(([, shown]) => shown);
  const below = cards.has("panel")
    ? HEIGHT.panel + (cards.has("curve") && !at.sideInRow ? HEIGHT.curve : 0)
    : HEIGHT.curve;
  /** @type {(name: string, shown: unknown, height: string) => string} */
  const row = (name, shown, height) =>
    shown ? `"${`${name} `.repeat(columns.length || 1)}" ${height} ` : "";
  const sideBelow = at.hasSide && !at.side;
  // In a box too low for them all, each row still keeps a share.
  const [stageShare, guideShare] = sideBelow ? [27, 30] : [40, 45];
  const stageRow = `minmax(min(${sideBelow ? SMALLEST_STAGE : 17}rem, ${stageShare}%), 1fr)`;
  const guideRow = `minmax(min(${SMALLEST_GUIDE}rem, ${guideShare}%), ${box.guide ?? 0}rem)`;
  return [
    columns.length ? `"${columns.map(([name]) => name).join(" ")}" ${stageRow} ` : "",
    row("side", sideBelow, columns.length ? `minmax(min(${below}rem, 38%), ${below}rem)` : free),
    row("sum", cards.has("sum"), "auto"),
    row("guide", cards.has("guide") && !at.guide, guideRow),
    row("controls", cards.has("controls") && !at.controls, "minmax(0, auto)"),
    row("picture", box.turns && !cards.has("stage"), "auto"),
    `/ ${columns.map(([, , width]) => width).join(" ") || free}`,
  ].join("");
}
