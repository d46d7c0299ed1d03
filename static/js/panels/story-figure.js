/** One point through the rounds: its weight or what stands for that, each learner's vote on it, and its margin or its prediction. */
import { methodOf } from "playground/methods/index.js";
import { lead, leafAt } from "playground/model/learners.js";
import { valuesAfter } from "playground/model/values.js";
import { chartMargin, roundAxis, seriesTrace } from "playground/ui/curves.js";
import { classColour, look } from "playground/ui/look.js";
import { axis, layout } from "playground/ui/plotly.js";

/** @import { Run } from "playground/model/run.js" */
/** @import { Figure } from "playground/model/types.js" */

/** A point's weight after a round, or what its method follows instead. @type {(run: Run, round: number, row: number, score: number) => number | undefined} */
export function ownNumber(run, round, row, score) {
  const { story } = methodOf(run);
  return story ? story.of(run, round, row, score) : run.weights(round)?.[row];
}

/** The names of a story's three bands: the ends of strings' keys. @param {Run} run */
export const bandsOf = (run) => [
  methodOf(run).story?.name ?? "weight",
  ...(run.hasTargets ? ["tree", "fit"] : ["vote", "margin"]),
];

/**
 * @param {Run} run
 * @param {number} row
 */
export function storyOf(run, row) {
  const alone = [run.points[row]];
  const totals = run.totals(0, alone);
  let most = Math.abs(run.start);
  return run.rounds.map(({ round, learner }) => {
    const leaf = leafAt(learner, run.points[row]);
    if (run.hasTargets) {
      const [value] = valuesAfter(run, round, alone);
      return { leaf, margin: value, weight: ownNumber(run, round, row, value) ?? null };
    }
    totals[run.indexOf(leaf.label)] += Math.abs(leaf.score);
    most += run.reach(round);
    const margin = most ? lead(totals, 0, totals.length, run.truth[row]) / most : 0;
    return { leaf, margin, weight: ownNumber(run, round, row, totals[1] - totals[0]) ?? null };
  });
}

/**
 * Votes for the point's own class stand above the line, the others below.
 * @param {Run} run
 * @param {number} row
 * @param {ReturnType<typeof storyOf>} story
 * @param {string[]} titles For the three bands, from the top.
 * @returns {Figure}
 */
export function storyFigure(run, row, story, titles) {
  /** @type {(key: "weight" | "margin") => object} */
  const line = (key) => seriesTrace({ values: story.map((round) => round[key]), dash: "solid" });
  const votes = {
    type: "bar",
    x0: 1,
    dx: 1,
    y: story.map(({ leaf }) =>
      run.hasTargets ? leaf.score : Math.abs(leaf.score) * (leaf.label === run.labels[row] ? 1 : -1),
    ),
    marker: { color: story.map(({ leaf }) => classColour(run.indexOf(leaf.label))), line: { width: 0 } },
    width: story.length > 10 ? 0.8 : 0.25,
  };
  const domains = [
    [0.71, 1],
    [0.36, 0.64],
    [0, 0.29],
  ];
  /** @type {(at: number, own: object) => object} */
  const band = (at, own) =>
    axis({
      domain: domains[at],
      showgrid: false,
      showticklabels: false,
      zeroline: true,
      zerolinecolor: look.line,
      rangemode: "tozero",
      ...own,
    });
  return {
    data: [line("weight"), { ...votes, yaxis: "y2" }, { ...line("margin"), yaxis: "y3" }],
    layout: layout({
      margin: { ...chartMargin(), l: 3.6 * look.rem },
      xaxis: { ...roundAxis(story.length), anchor: "y3" },
      yaxis: band(0, {}),
      yaxis2: band(1, {}),
      yaxis3: band(2, run.hasTargets ? { rangemode: "normal" } : {}),
      annotations: titles.map((text, at) => ({
        text,
        xref: "paper",
        yref: "paper",
        x: 0,
        y: (domains[at][0] + domains[at][1]) / 2,
        xanchor: "right",
        yanchor: "middle",
        showarrow: false,
      })),
    }),
  };
}
