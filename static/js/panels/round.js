/** "This round": the step's sentence, its formula, and how the weight is shared. */

import * as formulas from "playground/methods/formulas.js";
import { leafFormula, updateFormula } from "playground/methods/variants.js";
import { decimal, percent, voteScale } from "playground/model/numbers.js";
import { MOMENT, state, watch } from "playground/state/store.js";
import { atEnd, STEPS, seek, weightsRound } from "playground/state/timeline.js";
import { fill, h } from "playground/ui/dom.js";
import { learnerWord, rule, stopNotice } from "playground/ui/phrases.js";
import { pieces, t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/types.js" */

/** @param {ArrayLike<number>} weights */
const heaviestFirst = (weights) => Array.from(weights, (_, i) => i).sort((a, b) => weights[b] - weights[a]);

/**
 * How the round's learner came to be chosen.
 * @param {Run} run
 * @param {number} round
 */
export function reasonFor({ request, options }, round) {
  if (request.picks?.some((pick) => pick.round === round)) return "picked";
  if (request.candidates) return "listed";
  if (options.algorithm !== "discrete") return "squares";
  return options.criterion === "gini" ? "gini" : options.depth > 1 ? "greedy" : "error";
}

/**
 * The present step in one sentence, which is also what a screen reader hears.
 * @param {Run} run
 */
export function sentence(run) {
  const round = run.rounds[state.round - 1];
  const learner = learnerWord(run);
  if (!round)
    return [t(run.request.sample_weights ? "say.start_weighted" : "say.start", { count: run.points.length })];
  const { algorithm } = run.options;
  switch (state.step) {
    case "weigh": {
      const again = algorithm === "logit" ? "say.weigh_logit" : "say.weigh";
      return [t(round.round > 1 ? again : "say.weigh_first", { learner })];
    }
    case "pick": {
      const mistakes = t("say.mistakes", {
        count: run.mistakesOf(round.learner).length,
        total: run.points.length,
      });
      const said = h("b", {}, rule(run, round.learner));
      return pieces(`say.pick_${reasonFor(run, round.round)}`, { learner, rule: said, mistakes });
    }
    case "vote": {
      const key =
        round.alpha === null ? `say.vote_${algorithm}` : round.error === 0 ? "say.vote_perfect" : "say.vote";
      const mistakes = t("say.mistakes", {
        count: run.ensembleMistakes(round.round).length,
        total: run.points.length,
      });
      return [t(key, { learner, alpha: decimal(voteScale() * (round.alpha ?? 0)), mistakes })];
    }
    default: {
      if (round.alpha === null) return [t(algorithm === "logit" ? "say.reweigh_logit" : "say.reweigh_real")];
      if (round.alpha === 0) return [t("say.reweigh_idle")];
      return [t(round.error === 0 ? "say.reweigh_perfect" : "say.reweigh", { learner })];
    }
  }
}

/**
 * @param {Run} run
 * @param {Round | undefined} round
 * @param {ArrayLike<number> | undefined} weights
 */
function formula(run, round, weights) {
  if (!round) return formulas.startFormula(run);
  const { step, fractions } = state;
  if (round.alpha === null && (step === "vote" || step === "reweigh")) {
    if (!weights) return [];
    const row = state.point ? state.point - 1 : heaviestFirst(weights)[0];
    const whose = h(
      "span",
      { class: "hint" },
      t(state.point ? "formula.selected" : "formula.example", { point: row + 1 }),
    );
    return [[whose], ...(step === "vote" ? leafFormula : updateFormula)(run, round, weights, row)];
  }
  if (step === "vote") return formulas.voteFormula(run, round, fractions);
  if (step === "reweigh") return formulas.reweighFormula(round);
  if (step === "pick") {
    return formulas.pickFormula(
      round,
      weights,
      run.mistakesOf(round.learner),
      fractions,
      Boolean(run.options.rounding),
    );
  }
  if (!weights) return [];
  const rows = weights.length <= 10 ? run.points.map((_, i) => i) : heaviestFirst(weights).slice(0, 3);
  const lines = formulas.weighFormula(round, weights, rows, fractions);
  return weights.length > 10 && round.round > 1
    ? [[h("span", { class: "hint" }, t("formula.heaviest"))], ...lines]
    : lines;
}

/** The bar that shows how much of the weight the learner's mistakes hold. */
function shareBar() {
  const [wrong, right] = [h("span", {}), h("span", {})];
  const part = h("div", {});
  const note = h("p", { class: "hint" });
  const element = h(
    "div",
    { class: "share" },
    h("p", {}, wrong, right),
    h("div", { class: "bar" }, part),
    note,
  );
  /** @type {(run: Run, round: Round | undefined, weights: ArrayLike<number> | undefined) => void} */
  const show = (run, round, weights) => {
    element.hidden = !round || state.step === "weigh";
    if (!round || !weights) return;
    const total = Float64Array.from(weights).reduce((sum, weight) => sum + weight, 0);
    const share = run.mistakesOf(round.learner).reduce((sum, i) => sum + weights[i], 0) / total;
    const half = state.step === "reweigh" && run.classes.length === 2 && Math.abs(share - 0.5) < 1e-6;
    wrong.textContent = t("share.wrong", { share: percent(share) });
    right.textContent = t("share.right", { share: percent(1 - share) });
    part.style.scale = `${share} 1`;
    const when = state.step === "reweigh" ? "share.after" : "share.before";
    note.textContent = t(half ? "share.half" : when, { learner: learnerWord(run) });
  };
  return { element, show };
}

/** @param {HTMLElement} host */
export function mount(host) {
  const steps = STEPS.map((step, i) =>
    h(
      "button",
      { type: "button", onclick: () => seek(Math.max(state.round, 1), step) },
      h("i", {}, i + 1),
      h("span", { t: `step.${step}` }),
    ),
  );
  const stepper = h("div", { class: "steps", role: "group", tLabel: "steps" }, steps);
  const said = h("p", { class: "sentence" });
  const written = h("div", { class: "formula" });
  const bar = shareBar();
  const foot = h("div", { class: "foot" });
  fill(host, stepper, said, written, bar.element, foot);

  watch([...MOMENT, "fractions", "view", "point"], () => {
    const { run } = state;
    if (!run || state.view !== "round") return;
    const round = run.rounds[state.round - 1];
    const weights = run.weights(weightsRound());
    stepper.hidden = said.hidden = written.hidden = run.rounds.length === 0;
    steps.forEach((button, i) => {
      button.ariaCurrent = round && STEPS[i] === state.step ? "step" : null;
    });
    fill(said, sentence(run));
    fill(written, run.points.length > 0 && formula(run, round, weights).map((line) => h("div", {}, line)));
    bar.show(run, round, weights);
    fill(foot, atEnd() ? stopNotice(run) : !round && h("p", { class: "notice" }, t("say.invite")));
  });
}
