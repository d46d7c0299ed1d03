/** What follows the first picture. */

import { loadMethod } from "playground/methods/index.js";
import { mountCurve } from "playground/panels/curve.js";
import { mountSum } from "playground/panels/sum.js";
import { mountProbe } from "playground/stage/probe.js";
import { boot, canTrain } from "playground/state/boot.js";
import { loadPlotly } from "playground/ui/plotly.js";
import { showReasons } from "playground/ui/reasons.js";
import { followTouch } from "playground/ui/touch.js";
import { loadWords } from "playground/ui/words.js";

export function mount() {
  mountCurve();
  mountSum();
  mountProbe();
  followTouch();
  showReasons();
  if (canTrain()) import("playground/features/import/listen.js").then((module) => module.listen());
  loadPlotly().then(() =>
    // Fetched ahead, so that they still open if the server goes away.
    Promise.allSettled([
      ...["why", "table", "theory", "story"].map((view) => import(`playground/panels/${view}.js`)),
      ...Object.keys(boot.methods).map(loadMethod),
      loadWords("views"),
    ]),
  );
}
