/** The selected point's story, in the error curve's place. */

import { notationOf } from "playground/methods/index.js";
import { bandsOf, ownNumber, storyFigure, storyOf } from "playground/panels/story-figure.js";
import { loadRest } from "playground/stage/stage.js";
import { state, update, watch } from "playground/state/store.js";
import { weightsRound } from "playground/state/timeline.js";
import { Chart } from "playground/ui/chart.js";
import { byId, CLOSE_ICON, fill, h, iconButton } from "playground/ui/dom.js";
import { chip } from "playground/ui/phrases.js";
import { answerOf, placeText, pointName } from "playground/ui/point-names.js";
import { loadWords, t } from "playground/ui/words.js";

export async function mount() {
  await Promise.all([loadWords("views"), loadRest()]);
  const host = byId("story");
  const chart = Chart.timeline();
  const title = h("h2", {});
  const legend = h("p", { class: "legend" });
  /** @param {number} move */
  const turn = (move) => {
    const count = state.run?.points.length ?? 1;
    update({ point: ((state.point - 1 + move + count) % count) + 1 });
  };
  const buttons = [
    iconButton("story.previous", "M10 4L6 8l4 4", () => turn(-1)),
    iconButton("story.next", "M6 4l4 4-4 4", () => turn(1)),
    iconButton("close", CLOSE_ICON, () => update({ point: 0 })),
  ];
  fill(host, h("div", { class: "heading" }, title, buttons), legend, chart.element);

  /** @type {ReturnType<typeof storyOf>} */
  let story = [];
  watch(["run", "point", "fetching", "look", "language"], () => {
    const { run, point } = state;
    const row = point - 1;
    host.hidden = !run?.points[row];
    if (!run || host.hidden) return;
    story = storyOf(run, row);
    fill(
      title,
      pointName(run, row),
      " ",
      answerOf(run, row),
      run.features <= 2 && ` · ${placeText(run, run.points[row], [...run.names.keys()])}`,
    );
    const titles = bandsOf(run).map((key) => t(`story.${key}`));
    chart.draw(() => storyFigure(run, row, story, titles));
  });
  watch(["run", "point", "fetching", "look", "language", "round", "step"], () => {
    const { run, point } = state;
    const round = weightsRound();
    if (!run || host.hidden) return;
    const { decimal, weight } = notationOf(run);
    const now = story[round - 1];
    const mass = (now ? now.weight : ownNumber(run, 0, point - 1, run.start)) ?? undefined;
    const [own, vote, total] = bandsOf(run);
    /** @type {(key: string, value: Node | string) => HTMLElement} */
    const fact = (key, value) => h("span", {}, `${t(`story.${key}`)} `, h("b", {}, value), " ");
    fill(
      legend,
      h("span", {}, `${round ? t("story.after", { round }) : t("story.start")} `),
      fact(own, mass === undefined ? "–" : (own === "weight" ? weight : decimal)(mass)),
      now && [fact(vote, chip(run, now.leaf.label ?? now.leaf.score)), fact(total, decimal(now.margin))],
    );
    chart.mark(legend.textContent, round);
  });
}
