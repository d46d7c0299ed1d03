/** The table that a lecturer writes on the board. */

import { methodOf, notationOf } from "playground/methods/index.js";
import { splitsOf } from "playground/model/learners.js";
import { coordinate } from "playground/model/numbers.js";
import { cellText } from "playground/model/wording.js";
import { differences } from "playground/panels/differ.js";
import { heaviestRows, MOST_HEAVY_ROWS } from "playground/panels/heaviest.js";
import { STEP_KEYS, state, update, watch } from "playground/state/store.js";
import { roundInView, stepNames } from "playground/state/timeline.js";
import { partOf } from "playground/state/trainer.js";
import { fill, h } from "playground/ui/dom.js";
import { segments, setting } from "playground/ui/fields.js";
import { showOverflow } from "playground/ui/overflow.js";
import { chip, rule, stopNotice, vocabularyOf } from "playground/ui/phrases.js";
import { rowName } from "playground/ui/point-names.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/model/types.js" */
/** @import { Row } from "playground/panels/heaviest.js" */

/** The service's limit for a worksheet. */
export const MOST_WORKSHEET_ROWS = 500;

/** @typedef {[key: string, step: number, cell: (at: number) => Node | string | (Node | string)[]]} Column */
/** The points that a table lists, and its columns, whose cells are asked for by the place in that list. @typedef {{points: number[], columns: Column[]}} Listing */

/** @type {(text: string, share: number) => HTMLElement} */
const weightBar = (text, share) => h("span", { class: "weight", style: `--share: ${share}` }, text);

/** @type {(right: boolean, kind: string) => HTMLElement} */
const flag = (right, kind) =>
  h("span", {
    class: `key ${kind}${right ? " unset" : ""}`,
    role: "img",
    "aria-label": t(right ? "table.right" : "table.wrong"),
  });

/**
 * The table of a method that has its own.
 * @param {Run} run
 * @param {import("playground/methods/types.js").Sheet} sheet
 * @returns {Listing}
 */
function ownListing(run, { columns, ranks }) {
  const write = notationOf(run);
  const all = [...run.points.keys()];
  const largest = () => all.sort((a, b) => Math.abs(ranks[b]) - Math.abs(ranks[a])).slice(0, MOST_HEAVY_ROWS);
  const selected = run.points[state.point - 1] ? [state.point - 1] : [];
  const points = all.length > MOST_WORKSHEET_ROWS ? [...new Set([...largest(), ...selected])] : all;
  const sizes = columns.flatMap(([key, , cells]) =>
    /weight|count/.test(key) ? points.map((i) => cells[i]) : [],
  );
  const most = Math.max(...sizes);
  /** @type {(key: string, value: number, point: number) => ReturnType<Column[2]>} */
  function cell(key, value, point) {
    if (/weight|count/.test(key))
      return weightBar(key === "count" ? String(value) : write.weight(value), value / most);
    if (key !== "vote" && key !== "says") return write.decimal(value);
    return [
      chip(run, run.classes[value]),
      flag(value === run.truth[point], key === "vote" ? "ring" : "cross"),
    ];
  }
  return {
    points,
    columns: columns.map(([key, step, cells]) => [
      key,
      step,
      (at) => cell(key, cells[points[at]], points[at]),
    ]),
  };
}

/**
 * AdaBoost's table, from the worksheet or the heaviest points.
 * @param {Run} run
 * @param {Round} round
 * @param {number} step
 * @returns {Listing | undefined}
 */
function usualListing(run, round, step) {
  const rows =
    run.points.length > MOST_WORKSHEET_ROWS
      ? heaviestRows(run, round, step === 3, state.point)
      : partOf(run, "worksheet", round.round)?.rows.map(
          (row, point) => /** @type {Row} */ ({ ...row, point }),
        );
  if (!rows) return;
  const columns = columnsOf(run, round, Math.max(...rows.flatMap((row) => [row.weight, row.new_weight])));
  return {
    points: rows.map(({ point }) => point),
    columns: columns.map(([key, from, cell]) => [key, from, (at) => cell(rows[at])]),
  };
}

/**
 * The table of the step on show, once its parts have arrived.
 * @type {(run: Run, round: Round, step: number) => Listing | undefined}
 */
function listingOf(run, round, step) {
  const { sheet } = methodOf(run);
  const own = sheet?.(run, round);
  const listing = sheet ? own && ownListing(run, own) : usualListing(run, round, step);
  const { counts } = round;
  if (!listing || !counts || listing.columns.some(([key]) => key === "count")) return listing;
  const { points, columns } = listing;
  return { points, columns: [["count", 0, (at) => String(counts[points[at]])], ...columns] };
}

/**
 * The columns, each with the step that fills it in.
 * @param {Run} run
 * @param {Round} round
 * @param {number} heaviest The weight that fills a bar.
 * @returns {[key: string, step: number, cell: (row: Row) => Node | string | (Node | string)[]][]}
 */
function columnsOf(run, round, heaviest) {
  const write = notationOf(run);
  const exact = run.points.length <= MOST_WORKSHEET_ROWS;
  /** @type {(weight: number, fraction?: string | null) => HTMLElement} */
  const bar = (weight, fraction) =>
    weightBar(exact ? write.tidy(weight, fraction) : write.weight(weight), weight / heaviest);
  /** @type {ReturnType<typeof columnsOf>} */
  const columns = [
    ["weight", 0, (row) => bar(row.weight, row.weight_fraction)],
    ["vote", 1, (row) => [chip(run, row.vote), flag(row.correct, "ring")]],
    ["unnormalised", 3, (row) => write.unnormalised(row.unnormalised ?? 0, round.alpha)],
    ["new_weight", 3, (row) => bar(row.new_weight, row.new_weight_fraction)],
    [run.classes.length > 2 ? "total" : "score", 2, (row) => write.vote(row.score)],
  ];
  return columns.filter(([key]) => key !== "unnormalised" || round.worksheet?.rows[0].unnormalised != null);
}

/**
 * @param {Run} run
 * @param {Round} round
 * @param {Listing} listing
 * @param {number} step
 */
function tableOf(run, round, { points, columns }, step) {
  const words = vocabularyOf(run);
  // Of many features, the one that the round splits first.
  const features =
    run.features <= 2
      ? [...run.names.keys()]
      : splitsOf(round.learner)
          .slice(0, 1)
          .map(({ feature }) => feature);
  const placeClass = run.drawable ? "place" : "place name";
  const named = points.some((point) => rowName(run, point));
  /** @type {(text: string, kind?: string) => HTMLElement} */
  const heading = (text, kind) => h("th", { scope: "col", class: kind }, text);
  const places = features.map((feature) => heading(words.names[feature], placeClass));
  const others = [run.hasTargets ? "target" : "label", ...columns.map(([key]) => key)].map((key) =>
    heading(t(`table.${key}`)),
  );
  const body = points.map((i, at) =>
    h(
      "tr",
      {
        "data-point": i + 1,
        onpointerenter: () => update({ hover: i + 1 }),
        onpointerleave: () => update({ hover: 0 }),
        onclick: () => update({ point: state.point === i + 1 ? 0 : i + 1 }),
      },
      h(
        "th",
        { scope: "row" },
        h("button", { type: "button", class: "quiet", "aria-label": t("point_n", { point: i + 1 }) }, i + 1),
      ),
      named && h("td", { class: "name", title: rowName(run, i) }, rowName(run, i)),
      features.map((feature) => h("td", { class: placeClass }, cellText(run.points[i][feature], words))),
      h("td", {}, chip(run, run.labels[i])),
      columns.map(([, from, cell]) => h("td", {}, step >= from && cell(at))),
    ),
  );
  return [
    h("thead", {}, h("tr", {}, heading("#"), named && heading(t("table.name")), places, others)),
    h("tbody", {}, body),
  ];
}

/**
 * @param {Run} run
 * @param {Round} round
 * @param {number} step
 */
function summary(run, round, step) {
  const { learner, threshold_range: range, alpha, z, train_loss: loss, oob_error: outOfBag } = round;
  const write = notationOf(run);
  const numbers = [
    step >= 1 && round.error !== null && `ε = ${write.error(round)}`,
    step >= 2 && alpha !== null && `α = ${write.vote(alpha)}`,
    step >= 3 && z !== null && `Z = ${write.unnormalised(z, alpha)}`,
    run.options.start &&
      run.options.learning_rate !== 1 &&
      step >= 2 &&
      `${t("option.learning_rate")} ${write.decimal(run.options.learning_rate)}`,
    step >= 3 && loss !== null && `${t("rounds.train_loss")} ${write.decimal(loss)}`,
    step >= 3 && outOfBag !== null && `${t("rounds.oob_error")} ${write.decimal(outOfBag)}`,
  ];
  const note = range
    ? t("table.range", { low: coordinate(range[0]), high: coordinate(range[1]) })
    : "feature" in learner
      ? ""
      : t("table.constant");
  return [
    h(
      "p",
      { class: "facts" },
      h("b", {}, t("round_n", { round: round.round })),
      step >= 1 && h("span", {}, rule(run, learner)),
      h(
        "span",
        { class: "facts numbers" },
        numbers.map((text) => text && h("span", {}, text)),
      ),
    ),
    h("p", { class: "hint" }, step >= 1 ? note : t("table.fills")),
  ];
}

/** @param {HTMLElement} host */
export function mount(host) {
  const head = h("div", {});
  const table = h("table", { class: "sheet", tLabel: "view.table" });
  const scroller = h("div", { class: "scrolls", tabindex: 0, role: "group", tLabel: "view.table" }, table);
  let fitted = { run: state.run, width: 0 };
  /** Where the weights would not fit beside them, the coordinates are left to the plot, for the rest of that run. */
  function fit() {
    const width = scroller.clientWidth;
    if (fitted.run !== state.run || fitted.width !== width) table.classList.remove("narrow");
    if (table.offsetWidth > width + 1) table.classList.add("narrow");
    fitted = { run: state.run, width };
  }
  new ResizeObserver(fit).observe(showOverflow(scroller));
  const differ = differences();
  const onclick = () => {
    differ.hidden = !differ.hidden;
    toggle.ariaExpanded = String(!differ.hidden);
  };
  const toggle = h("button", {
    type: "button",
    class: "small",
    t: "differ",
    "aria-expanded": "false",
    "aria-controls": "differ",
    onclick,
  });
  const numbers = {
    ...setting("fractions", () => state.run && !methodOf(state.run).sheet),
    choices: ["true", "false"],
    get: () => String(state.fractions),
    set: (/** @type {string} */ on) => update({ fractions: on === "true" }),
  };
  fill(host, head, scroller, h("div", { class: "heading" }, segments(numbers), toggle), differ);

  function highlight() {
    for (const row of table.tBodies[0]?.rows ?? [])
      row.classList.toggle("chosen", [state.point, state.hover].includes(Number(row.dataset.point)));
  }

  watch([...STEP_KEYS, "view", "fractions"], render);
  function render() {
    const { run } = state;
    if (!run || state.view !== "table") return;
    const round = roundInView();
    scroller.hidden = !round;
    const large = run.points.length > MOST_WORKSHEET_ROWS;
    if (!round) return fill(head, stopNotice(run));
    const step = state.round ? stepNames().indexOf(state.step) : 0;
    fill(
      head,
      summary(run, round, step),
      large &&
        h(
          "p",
          { class: "hint" },
          t(`table.${methodOf(run).story?.name ?? "weight"}_first`, {
            count: MOST_HEAVY_ROWS,
            total: run.points.length,
          }),
        ),
    );
    const listing = listingOf(run, round, step);
    table.ariaBusy = String(!listing);
    if (listing) {
      fill(table, tableOf(run, round, listing, step));
      fit();
    }
    highlight();
  }
  /** @type {(point: number) => HTMLElement | null} */
  const rowOf = (point) => table.querySelector(`[data-point="${point}"]`);
  watch(["point"], () => state.point && !rowOf(state.point) && render());
  watch(["point", "hover"], () => {
    highlight();
    const row = rowOf(state.hover || state.point);
    // Only the table scrolls, never the page, and not under the pointer that is reading it.
    if (row && !table.matches(":hover")) scroller.scrollTop = row.offsetTop - scroller.clientHeight / 2;
  });
}
