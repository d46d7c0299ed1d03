/** "This round": the step's sentence, its formula, and how the weight is shared. */
import { methodOf, notationOf, reasonFor, titleOf } from "playground/methods/index.js";
import { percent } from "playground/model/numbers.js";
import { STEP_KEYS, state, watch } from "playground/state/store.js";
import { atEnd, seek, stepNames, weightsRound } from "playground/state/timeline.js";
import { fill, h, relabel } from "playground/ui/dom.js";
import { learnerWord, stopNotice } from "playground/ui/phrases.js";
import { t } from "playground/ui/words.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Round } from "playground/model/types.js" */

/**
 * The step on show, as the run's method tells it. The sentence is also what a screen reader hears.
 * @param {Run} run
 */
export function telling(run) {
  const [method, write, round] = [methodOf(run), notationOf(run), run.rounds[state.round - 1]];
  if (!round) return method.start(run, write);
  const weights = run.weights(weightsRound());
  const facts = { run, round, weights, write, point: state.point, reason: reasonFor(run, round.round) };
  const step = method.steps[state.step];
  return { sentence: step.sentence(facts), formula: step.formula(facts) };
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
    // Only AdaBoost on classes weighs a learner's mistakes.
    element.hidden = round?.error == null || run.hasTargets || state.step === "weigh";
    if (element.hidden || !round || !weights) return;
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
  const titles = stepNames().map((step) => h("span", { t: `step.${step}` }));
  const steps = stepNames().map((step, i) =>
    h(
      "button",
      { type: "button", onclick: () => seek(Math.max(state.round, 1), step) },
      h("i", {}, i + 1),
      titles[i],
    ),
  );
  const stepper = h("div", { class: "steps", role: "group", tLabel: "steps" }, steps);
  const said = h("p", { class: "sentence" });
  const written = h("div", { class: "formula" });
  const bar = shareBar();
  const foot = h("div", { class: "foot" });
  fill(host, stepper, said, written, bar.element, foot);

  watch([...STEP_KEYS, "fractions", "view", "point"], () => {
    const { run } = state;
    if (!run || state.view !== "round") return;
    const round = run.rounds[state.round - 1];
    const weights = run.weights(weightsRound());
    stepper.hidden = said.hidden = written.hidden = run.rounds.length === 0;
    steps.forEach((button, i) => {
      button.ariaCurrent = round && stepNames()[i] === state.step ? "step" : null;
      relabel(titles[i], titleOf(run, stepNames()[i]));
    });
    const { sentence, formula } = telling(run);
    fill(said, sentence);
    fill(written, run.points.length > 0 && formula.map((line) => h("div", {}, line)));
    bar.show(run, round, weights);
    fill(foot, atEnd() ? stopNotice(run) : !round && h("p", { class: "notice" }, t("say.invite")));
  });
}
