/** "Why this stump": every candidate's weighted error, and going on with another one. */
import { canTrain } from "playground/boot.js";
import { button, fill, h } from "playground/dom.js";
import { candidatesFigure, panelAt } from "playground/figures/candidates.js";
import { errorText } from "playground/figures/formulas.js";
import { learnerOf } from "playground/figures/scene.js";
import { coordinate, decimal } from "playground/numbers.js";
import { change } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { goTo } from "playground/state/timeline.js";
import { partOf } from "playground/state/trainer.js";
import { Chart } from "playground/views/chart.js";
import { chip, className, rule, stopNotice } from "playground/views/phrases.js";
import { reasonFor } from "playground/views/round.js";
import { pieces, t } from "playground/words.js";

/** @import { Run } from "playground/state/run.js" */
/** @import { CandidateErrors, Curve, Stump } from "playground/types.js" */
/** @typedef {Stump & {error: number}} Candidate */

const roundShown = () => Math.max(state.round, 1);

/**
 * With more than two classes, each side takes its heaviest class.
 * @param {Run} run
 * @param {Curve} curve
 * @param {number} at
 * @returns {Candidate}
 */
function candidateOf(run, { feature, left, right, thresholds, errors, lefts, rights }, at) {
  const sides = {
    left: left ?? lefts?.[at] ?? run.classes[0],
    right: right ?? rights?.[at] ?? run.classes[0],
  };
  return { feature, threshold: thresholds[at], ...sides, error: errors[at] };
}

/**
 * The candidates in families that differ only in their threshold.
 * @param {Run} run
 * @param {CandidateErrors} found
 * @returns {{name: string, members: Candidate[]}[]}
 */
function familiesOf(run, { curves, stumps }) {
  const byThreshold = curves
    .filter((curve) => curve.thresholds.length)
    .map((curve) => ({
      name:
        curve.left === null
          ? t("why.any_sides", { feature: run.names[curve.feature] })
          : t("why.family", { feature: run.names[curve.feature], left: className(run, curve.left) }),
      members: curve.thresholds.map((_, at) => candidateOf(run, curve, at)),
    }));
  const single = stumps.map((stump) => ({
    name: h("p", {}, rule(run, learnerOf(stump))).textContent,
    members: [stump],
  }));
  return [...byThreshold, ...single];
}

/** @param {Stump} stump */
const asPick = ({ feature, threshold, left, right, label }) =>
  feature == null ? { label } : { feature, threshold, left, right };

/**
 * Goes on from this round with the student's stump, or with the search's own. Later picks met other weights, and go.
 * @param {Stump | null} stump
 */
function choose(stump) {
  const round = roundShown();
  const picks = (state.request.picks ?? []).filter((pick) => pick.round < round);
  if (stump) picks.push({ round, ...asPick(stump) });
  goTo(round, "pick");
  change({ picks: picks.length ? picks : undefined });
}

/**
 * Keeps a stump among the only ones allowed, as homework often prescribes.
 * @param {Stump[]} stumps
 */
const allowOnly = (stumps) =>
  change({
    candidates: stumps.length ? stumps.map(asPick) : undefined,
    grid: undefined,
    criterion: undefined,
  });

/** @param {Run} run */
function unavailable(run) {
  if (!run.rounds.length) return stopNotice(run);
  const toStumps = () => change({ algorithm: undefined, depth: undefined });
  return h(
    "div",
    { class: "notice" },
    h("p", { t: "why.only_stumps" }),
    canTrain && button("why.use_stumps", toStumps),
  );
}

/** @param {HTMLElement} host */
export function mount(host) {
  /** @type {ReturnType<typeof familiesOf>} */
  let families = [];
  /** Stumps gathered for a list of the only ones allowed. @type {Stump[]} */
  let gathered = [];
  const family = h("select", { tLabel: "why.rule", oninput: tryChosen });
  const threshold = h("input", { type: "range", min: 0, tLabel: "why.threshold", oninput: tryChosen });
  const said = h("p", { class: "sentence" });
  const legend = h("p", { class: "legend" });
  const verdict = h("div", { class: "verdict" });
  const chart = new Chart(tryNearest);
  const body = h(
    "div",
    { class: "stack" },
    said,
    legend,
    chart.element,
    h("div", { class: "pair" }, family, threshold),
    verdict,
  );
  const instead = h("div", {});
  fill(host, body, instead);

  function tryChosen() {
    const { members } = families[family.selectedIndex];
    update({ trial: members[Math.min(threshold.valueAsNumber, members.length - 1)], playing: false });
  }

  /** @type {(x: number, y: number) => void} */
  function tryNearest(x, y) {
    if (!state.run || !chart.figure) return;
    const { feature, distance } = panelAt(state.run, chart.figure, x, y);
    const near = families.flatMap(({ members }) =>
      members.filter((stump) => (stump.feature ?? feature) === feature),
    );
    if (near.length)
      update({ trial: near.reduce((a, b) => (distance(b) < distance(a) ? b : a)), playing: false });
  }

  /** @param {Run} run */
  function showChoice(run) {
    const round = run.rounds[roundShown() - 1];
    const { learner } = round;
    const [low, high] = round.threshold_range ?? [];
    /** @param {Candidate} stump */
    const isChosen = (stump) =>
      "feature" in learner
        ? stump.feature === learner.feature &&
          "label" in learner.left &&
          stump.left === learner.left.label &&
          (stump.threshold ?? 0) >= (low ?? learner.threshold) &&
          (stump.threshold ?? 0) < (high ?? Infinity)
        : stump.label === learner.label;
    const all = families.flatMap(({ members }) => members);
    const trial = all.find((stump) => stump === state.trial);
    const shown = trial ?? all.find(isChosen) ?? all[0];
    family.selectedIndex = families.findIndex(({ members }) => members.includes(shown));
    const { members } = families[family.selectedIndex];
    Object.assign(threshold, {
      max: members.length - 1,
      value: members.indexOf(shown),
      disabled: members.length < 2,
    });
    threshold.ariaValueText = `${coordinate(shown.threshold ?? 0)}, ε ${decimal(shown.error)}`;

    const useful = trial && trial.error < 1 - 1 / run.classes.length - 1e-12;
    const picked = reasonFor(run, round.round) === "picked";
    /** @param {Stump} stump */
    const gather = (stump) => {
      gathered = [
        ...gathered.filter((other) => JSON.stringify(other) !== JSON.stringify(asPick(stump))),
        asPick(stump),
      ];
      showChoice(run);
    };
    const applyList = () => allowOnly(gathered.splice(0));
    fill(
      verdict,
      h(
        "p",
        { class: trial ? "" : "hint" },
        trial ? t(useful ? "why.trial" : "why.useless", { error: decimal(trial.error) }) : t("why.invite"),
      ),
      canTrain && [
        useful && button("why.use", () => choose(trial), { class: "small primary" }),
        !trial && picked && button("why.undo", () => choose(null), { class: "small" }),
        trial && !run.request.candidates && button("why.gather", () => gather(trial), { class: "small" }),
        gathered.length > 0 &&
          h(
            "button",
            { type: "button", class: "small", onclick: applyList },
            t("why.allow_only", { count: gathered.length }),
          ),
        !trial && run.request.candidates && button("stop.any_stump", () => allowOnly([]), { class: "small" }),
      ],
    );
    return trial;
  }

  /** @type {CandidateErrors | null | undefined} */
  let drawn;
  watch(["run", "round", "parts", "look", "view", "trial", "fractions"], () => {
    const { run } = state;
    if (!run || state.view !== "why") return;
    const round = run.rounds[roundShown() - 1];
    const possible = round && run.options.algorithm === "discrete" && run.options.depth === 1;
    const found = possible ? partOf(run, "candidate_errors", round.round) : null;
    body.hidden = !possible;
    body.inert = !found;
    fill(instead, !possible && unavailable(run));
    if (!found) return;
    if (found !== drawn || !state.trial) families = familiesOf(run, found);
    drawn = found;
    fill(
      family,
      families.map(({ name }) => h("option", {}, name)),
    );
    const trial = showChoice(run);
    const tied = found.curves.reduce(
      (sum, curve) => sum + curve.ties.length,
      found.stumps.filter((stump) => stump.tied).length,
    );
    const reason = reasonFor(run, round.round);
    const values = {
      round: round.round,
      rule: h("b", {}, rule(run, round.learner)),
      error: errorText(round, state.fractions),
      lowest: decimal(found.lowest),
    };
    fill(
      said,
      pieces(`why.${reason}`, values),
      tied > 1 && (reason === "error" || reason === "listed") && t(`why.ties_${reason}`, { count: tied - 1 }),
    );
    fill(
      legend,
      run.classes.length === 2 &&
        found.curves.length > 0 &&
        run.classes.map((label) => h("span", {}, pieces("why.below", { label: chip(run, label) }))),
      h("span", { class: "key line dot", t: "why.constants" }),
      h("span", {}, `★ ${t("why.winner")}`),
      h("span", {}, `○ ${t("why.tie")}`),
    );
    chart.draw(() => candidatesFigure(run, round, found, trial));
    chart.mark(said.textContent);
  });
}
