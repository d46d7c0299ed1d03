/** A comparison as one Plotly figure, for export: the stages in rows, over the chart of their errors. */
import { chartTitle, comparedFigure, comparedSeries } from "playground/features/compare/measures.js";
import { axesBeside, errorsAt, sceneBeside } from "playground/features/compare/scenes.js";
import { state } from "playground/state/store.js";
import { look } from "playground/ui/look.js";
import { plain } from "playground/ui/plotly.js";
import { t } from "playground/ui/words.js";

/** @import { Figure } from "playground/model/types.js" */
/** @import { Axes } from "playground/stage/axes.js" */
/** @import { Scene } from "playground/stage/scene.js" */

const STAGE_SCALE = 0.6;
/** In rem: the chart's height, and the room between plots for their titles and axes. */
const [CHART, GAP_ACROSS, GAP_DOWN] = [13, 6.5, 7.5];

/**
 * A figure as subplot `n` of a larger one, under a title.
 * @param {Figure} figure
 * @param {number} n From 1.
 * @param {number[][]} domains Across and up.
 * @param {string} title
 */
function subplot({ data, layout }, n, domains, title) {
  const suffix = n > 1 ? n : "";
  const [x, y] = [`x${suffix}`, `y${suffix}`];
  /** @param {Record<string, any>} item A shape or an annotation. */
  const moved = (item) => ({
    ...item,
    xref: item.xref === "paper" ? `${x} domain` : x,
    yref: item.yref === "paper" ? `${y} domain` : y,
  });
  const corner = { xref: "paper", yref: "paper", x: 0, y: 1, xanchor: "left", yanchor: "bottom" };
  const font = { size: look.rem, color: look.ink };
  return {
    data: data.map((trace) => ({ ...trace, xaxis: x, yaxis: y })),
    axes: [
      [`xaxis${suffix}`, { ...layout.xaxis, anchor: y, domain: domains[0] }],
      [`yaxis${suffix}`, { ...layout.yaxis, anchor: x, domain: domains[1] }],
    ],
    shapes: (layout.shapes ?? []).map(moved),
    images: (layout.images ?? []).map(moved),
    annotations: [
      ...(layout.annotations ?? []),
      { ...corner, text: title, align: "left", font, showarrow: false },
    ].map(moved),
  };
}

/** The chart, with a key for each run and a rule at the round on show. @returns {Figure} */
function chart() {
  const series = comparedSeries();
  const { data, layout } = comparedFigure(series);
  const x = state.round;
  const rule = {
    type: "line",
    yref: "paper",
    x0: x,
    x1: x,
    y0: 0,
    y1: 1,
    line: { color: look.muted, width: 1 },
  };
  return {
    data: data.map((trace, i) => ({ ...trace, name: plain(series[i].name), legend: "legend2" })),
    layout: { ...layout, xaxis: { ...layout.xaxis, title: { text: t("round") } }, shapes: x ? [rule] : [] },
  };
}

/**
 * @param {Axes} own Those of the moment's own run.
 * @param {(scene: Scene, axes: Axes, scale: number) => Promise<Figure>} figureOf One stage's figure.
 * @returns {Promise<Figure>}
 */
export async function comparisonFigure(own, figureOf) {
  const { rem } = look;
  const stages = await Promise.all(
    state.compared
      .flatMap(({ run, ...rest }) => (run ? { ...rest, scene: sceneBeside(run) } : []))
      .map(async ({ scene, name, colour, pin }) => {
        const errors = errorsAt(scene).map((fact) => fact.join(" "));
        const title = `<span style="color:${colour}">■</span> <b>${plain(name)}</b><br>${errors.join("  ·  ")}`;
        return { pin, title, figure: await figureOf(scene, axesBeside(scene, own), STAGE_SCALE) };
      }),
  );
  const { layout } = (stages.find(({ pin }) => !pin) ?? stages[0]).figure;
  const margin = { ...layout.margin, r: 14 * rem, t: 7 * rem };
  const across = layout.width - layout.margin.l - layout.margin.r;
  const down = layout.height - layout.margin.t - layout.margin.b;
  const columns = stages.length === 4 ? 2 : stages.length;
  const width = columns * (across + GAP_ACROSS * rem) - GAP_ACROSS * rem;
  const height = (stages.length / columns) * (down + GAP_DOWN * rem) + CHART * rem;
  const chartTop = (CHART * rem) / height;

  const keyed = new Set();
  const plots = stages.map(({ figure, title }, i) => {
    const left = (i % columns) * (across + GAP_ACROSS * rem);
    const top = height - Math.floor(i / columns) * (down + GAP_DOWN * rem);
    const domains = [[left, left + across].map((x) => x / width), [top - down, top].map((y) => y / height)];
    // Each key stands in the legend once, however many stages have it.
    const data = figure.data.map((trace) => {
      const showlegend = trace.showlegend !== false && !keyed.has(trace.name);
      if (showlegend) keyed.add(trace.name);
      return { ...trace, showlegend };
    });
    return subplot({ ...figure, data }, i + 1, domains, title);
  });
  const caption = `<b>${chartTitle()}</b>`;
  plots.push(
    subplot(
      chart(),
      plots.length + 1,
      [
        [0, 1],
        [0, chartTop],
      ],
      caption,
    ),
  );

  const place = state.round ? t("round_n", { round: state.round }) : t("export.start");
  return {
    data: plots.flatMap(({ data }) => data),
    layout: {
      ...layout,
      ...Object.fromEntries(plots.flatMap(({ axes }) => axes)),
      width: Math.round(width + margin.l + margin.r),
      height: Math.round(height + margin.t + margin.b),
      margin,
      title: { ...layout.title, text: place, y: 1, yanchor: "top", pad: { t: 1.5 * rem } },
      legend2: { ...layout.legend, y: chartTop, yanchor: "top" },
      images: plots.flatMap(({ images }) => images),
      shapes: plots.flatMap(({ shapes }) => shapes),
      annotations: plots.flatMap(({ annotations }) => annotations),
    },
  };
}
