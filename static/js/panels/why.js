/** "Why this stump": every candidate's weighted error, and going on with another one. */
import { methodOf, notationOf, reasonFor } from "playground/methods/index.js";
import { learnerOf, TIE } from "playground/model/learners.js";
import { coordinate } from "playground/model/numbers.js";
import { categoriesFigure, ranking } from "playground/panels/why-features.js";
import { candidatesFigure, panelAt } from "playground/panels/why-figure.js";
import { canTrain } from "playground/state/boot.js";
import { allowOnly, asPick, candidatesOn, choose, isChosen, isSame } from "playground/state/choosing.js";
import { change } from "playground/state/edits.js";
import { state, update, watch } from "playground/state/store.js";
import { roundInView } from "playground/state/timeline.js";
import { offerOf, partOf } from "playground/state/trainer.js";
import { Chart } from "playground/ui/chart.js";
import { button, byId, disable, fill, h } from "playground/ui/dom.js";
import { chip, classText, namesOf, rule, ruleText, stopNotice } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Candidate } from "playground/state/choosing.js" */
/** @import { Run } from "playground/model/run.js" */
/** @import { CandidateErrors, Round, Stump } from "playground/model/types.js" */

const elements = () => ({
  family: h("select", { tLabel: "why.rule", oninput: tryChosen }),
  threshold: h("input", { type: "range", min: 0, tLabel: "why.threshold", oninput: tryChosen }),
  verdict: h("div", { class: "verdict" }),
  chart: new Chart(tryNearest),
  ranking: ranking((trial) => update({ trial, playing: false })),
});
/** @type {ReturnType<typeof elements>} */
let ui;

/** The candidates, in families that differ only in their threshold. @type {{name: string, members: Candidate[]}[]} */
let families = [];
/** What the families were made from. @type {unknown[]} */
let source = [];
/** The features that the chart shows. */
let features = [0];
/** Stumps gathered for a list of the only ones allowed, by their JSON. @type {Map<string, Stump>} */
const gathered = new Map();

/**
 * @param {Run} run
 * @param {CandidateErrors} found
 * @param {ArrayLike<number>} weights
 * @param {Candidate[]} [bests] A recording may have a feature's best stump and not its thresholds.
 */
function familiesOf(run, { curves, stumps }, weights, bests = []) {
  const byThreshold = curves.map((curve) => {
    const feature = namesOf(run)[curve.feature];
    const name =
      curve.left === null
        ? t("why.any_sides", { feature })
        : t("why.family", { feature, left: classText(run, curve.left) });
    return {
      name: curve.missing === "left" ? `${name}${t("rule.comma")}${t("why.missing_below")}` : name,
      members: candidatesOn(run, curve, weights),
    };
  });
  const alone = curves.length ? [] : bests.filter((best) => !stumps.some((stump) => isSame(stump, best)));
  const single = [...alone, ...stumps].map((stump) => ({
    name: ruleText(run, learnerOf(stump)),
    members: [stump],
  }));
  return [...byThreshold, ...single].filter(({ members }) => members.length);
}

function tryChosen() {
  const { members } = families[ui.family.selectedIndex];
  update({ trial: members[Math.min(ui.threshold.valueAsNumber, members.length - 1)], playing: false });
}

/**
 * @param {number} x
 * @param {number} y
 */
function tryNearest(x, y) {
  if (!state.run || !ui.chart.figure) return;
  if (state.run.columns[features[0]].categories)
    return update({
      trial: families.flatMap(({ members }) => members).find(({ categories }) => categories),
      playing: false,
    });
  const { feature, distance } = panelAt(state.run, features, ui.chart.figure, x, y);
  const near = families.flatMap(({ members }) =>
    members.filter((stump) => (stump.feature ?? feature) === feature),
  );
  if (!near.length) return;
  update({ trial: near.reduce((a, b) => (distance(b) < distance(a) ? b : a)), playing: false });
}

/** Sets the two controls to a candidate. @type {(run: Run, shown: Candidate) => void} */
function pointControlsAt(run, shown) {
  fill(
    ui.family,
    families.map(({ name, members }) => h("option", { selected: members.includes(shown) }, name)),
  );
  const { members } = families[ui.family.selectedIndex];
  Object.assign(ui.threshold, {
    max: members.length - 1,
    value: members.indexOf(shown),
  });
  disable(ui.threshold, members.length < 2 && t("why.one_threshold"));
  ui.threshold.ariaValueText = `${coordinate(shown.threshold ?? 0)}, ε ${notationOf(run).decimal(shown.error)}`;
}

/**
 * @param {Run} run
 * @param {number} round
 * @param {Candidate} [trial]
 */
function showVerdict(run, round, trial) {
  const useful = trial && trial.error < 1 - 1 / run.classes.length - TIE;
  const listed = run.request.candidates;
  /** @type {(key: string, act: () => void, kind?: string) => HTMLElement} */
  const action = (key, act, kind = "") => {
    const onclick = () => {
      act();
      // This button is about to be replaced.
      byId("tab-why").focus();
    };
    return h("button", { type: "button", class: `small ${kind}`, onclick }, t(key, { count: gathered.size }));
  };
  function gather() {
    if (trial) gathered.set(JSON.stringify(asPick(trial)), trial);
    showVerdict(run, round, trial);
  }
  const { decimal } = notationOf(run);
  const error = trial?.error ?? 0;
  const useless = run.classes.length === 2 && error > 0.5 + TIE ? "why.backwards" : "why.useless";
  const numbers = { error: decimal(error), opposite: decimal(1 - error) };
  const said = trial ? t(useful ? "why.trial" : useless, numbers) : t("why.invite");
  fill(
    ui.verdict,
    h("p", { class: trial ? "" : "hint" }, said),
    canTrain() && [
      useful && action("why.use", () => choose(round, trial), "primary"),
      !trial && reasonFor(run, round) === "picked" && action("why.undo", () => choose(round, null)),
      trial && !listed && action("why.gather", gather),
      gathered.size > 0 && action("why.allow_only", () => allowOnly([...gathered.values()])),
      !trial && listed && action("stop.any_stump", () => allowOnly([])),
    ],
  );
}

/**
 * @param {Run} run
 * @param {Round} round
 * @param {CandidateErrors} found
 * @param {CandidateErrors["stumps"] | null} bests Each feature's, where `found` has only one feature's thresholds.
 */
function sentence(run, round, { curves, stumps, lowest }, bests) {
  const ties = curves.reduce(
    (sum, { ties }) => sum + ties.length,
    stumps.filter((stump) => stump.tied).length,
  );
  const reason = reasonFor(run, round.round);
  const byFeature = bests && reason === "error";
  const own = "feature" in round.learner ? round.learner.feature : null;
  const tied = byFeature ? 1 + bests.filter((best) => best.tied && best.feature !== own).length : ties;
  const write = notationOf(run);
  // Beside the lowest error, which has no fraction, the round's own is a decimal too.
  const error = reason === "error" || reason === "listed" ? write.error(round) : write.decimal(round.error);
  const key = reason === "error" && tied > 1 && round.error < TIE ? "tiny" : reason;
  return [
    ...pieces(`why.${key}`, {
      round: round.round,
      rule: h("b", {}, rule(run, round.learner)),
      error,
      lowest: write.decimal(lowest),
    }),
    tied > 1 &&
      (reason === "error" || reason === "listed") &&
      t(`why.ties_${byFeature ? "features" : reason}`, { count: tied - 1 }),
  ];
}

/** @param {Run} run */
function keys(run) {
  if (run.columns[features[0]].categories) return t("why.categories");
  const directions = run.classes.length === 2 && !run.request.candidates ? run.classes : [];
  return [
    ...directions.map((label) => h("span", {}, pieces("why.below", { label: chip(run, label) }))),
    run.columns[features[0]].missing && h("span", { class: "key line dash" }, t("why.missing_below")),
    h("span", { class: "key line dot" }, t("why.constants")),
    run.drawable && h("span", {}, `★ ${t("why.winner")}`),
    run.drawable && h("span", {}, `○ ${t("why.tie")}`),
  ];
}

/** @param {Run} run */
function unavailable(run) {
  if (!run.rounds.length) return stopNotice(run);
  const toStumps = () => change({ algorithm: undefined, depth: undefined, resample: undefined });
  return h(
    "div",
    { class: "notice" },
    h("p", { t: run.hasTargets ? "why.only_classes" : "why.only_stumps" }),
    canTrain() && !run.hasTargets && button("why.use_stumps", toStumps),
  );
}

/** @param {HTMLElement} host */
export function mount(host) {
  ui = elements();
  const said = h("p", { class: "sentence" });
  const legend = h("p", { class: "legend" });
  const controls = h("div", { class: "pair" }, ui.family, ui.threshold);
  const body = h(
    "div",
    { class: "stack" },
    said,
    ui.ranking.element,
    legend,
    ui.chart.element,
    controls,
    ui.verdict,
  );
  const instead = h("div", {});
  fill(host, body, instead);

  watch(["request"], () => gathered.clear());
  watch(["run", "round", "fetching", "look", "language", "view", "trial", "fractions"], () => {
    const { run } = state;
    if (!run || state.view !== "why") return;
    const round = roundInView();
    const possible = round && methodOf(run).comparesStumps && run.options.depth === 1;
    const weights = possible && run.weights(round.round - 1);
    const own = round && "feature" in round.learner ? round.learner.feature : 0;
    const feature = state.trial?.feature ?? (state.trial ? features[0] : own);
    const offer = possible && !run.drawable ? offerOf(run, round.round, feature) : null;
    const whole =
      possible && run.drawable ? partOf(run, "candidate_errors", round.round) : offer?.candidate_errors;
    body.hidden = !possible;
    body.ariaBusy = String(!whole || !weights);
    // The list of features stays in reach while the thresholds of one are on their way.
    for (const part of [ui.chart.element, controls, ui.verdict]) part.inert = !whole || !weights;
    fill(instead, !possible && unavailable(run));
    if (!whole || !weights) return;
    features = run.drawable ? [...run.names.keys()] : [feature];
    /** @param {{feature?: number}} each */
    const shown = (each) => features.includes(each.feature ?? features[0]);
    const found = { ...whole, curves: whole.curves.filter(shown), stumps: whole.stumps.filter(shown) };
    const bests = offer?.feature_errors ?? null;
    const now = [whole, String(features), state.language];
    if (now.some((part, i) => part !== source[i]))
      families = familiesOf(run, found, weights, bests?.filter(shown));
    source = now;
    const all = families.flatMap(({ members }) => members);
    const trial = all.find((stump) => state.trial && isSame(stump, state.trial));
    ui.ranking.element.hidden = !bests;
    if (bests) ui.ranking.show(run, round, bests, feature);
    pointControlsAt(run, trial ?? all.find((stump) => isChosen(round, stump)) ?? all[0]);
    showVerdict(run, round.round, trial);
    fill(said, sentence(run, round, whole, bests));
    fill(legend, keys(run));
    const drawn = features;
    ui.chart.draw(() =>
      run.columns[feature]?.categories
        ? categoriesFigure(run, feature, weights)
        : candidatesFigure(run, drawn, round, found, trial),
    );
    ui.chart.mark(said.textContent);
  });
}
