/** What follows the first picture. */

import { fetchModule, loadModule } from "playground/client/files.js";
import { mountCompare } from "playground/features/compare/index.js";
import { fetchMethod } from "playground/methods/index.js";
import { keepHistory } from "playground/page/history.js";
import { mountCurve } from "playground/panels/curve.js";
import { offerModelTab } from "playground/panels/model/tab.js";
import { mountSum } from "playground/panels/sum.js";
import { mountProbe } from "playground/stage/probe.js";
import { loadRest } from "playground/stage/stage.js";
import { boot, canTrain } from "playground/state/boot.js";
import { loadPlotly } from "playground/ui/plotly.js";
import { showReasons } from "playground/ui/reasons.js";
import { followTouch } from "playground/ui/touch.js";
import { fetchWords } from "playground/ui/words.js";

export async function mount() {
  keepHistory();
  await loadRest();
  mountCurve();
  mountCompare();
  mountSum();
  offerModelTab();
  mountProbe();
  followTouch();
  showReasons();
  if (canTrain()) loadModule("playground/features/import/listen.js").then((module) => module.listen());
  loadPlotly().then(() =>
    // Fetched ahead, so that they still open if the server goes away.
    Promise.allSettled([
      ...["why", "table", "theory", "story", "model/index"].map((view) =>
        fetchModule(`playground/panels/${view}.js`),
      ),
      ...Object.keys(boot.methods).map((name) => fetchMethod(name, true)),
      fetchWords("methods", "views", "model", "problems"),
    ]),
  );
}
