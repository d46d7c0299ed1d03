/** What follows the first picture. */
import { canTrain } from "playground/boot.js";
import { loadPlotly } from "playground/plotly.js";
import { mountCurve } from "playground/views/curve.js";
import { mountProbe } from "playground/views/probe.js";
import { mountSum } from "playground/views/sum.js";
import { loadWords } from "playground/words.js";

mountCurve();
mountSum();
mountProbe();
if (canTrain) import("playground/import/listen.js").then((module) => module.listen());
loadPlotly().then(() =>
  // Fetched ahead, so that they still open if the server goes away.
  Promise.allSettled([
    ...["why", "table", "theory", "story"].map((view) => import(`playground/views/${view}.js`)),
    loadWords("views"),
  ]),
);
