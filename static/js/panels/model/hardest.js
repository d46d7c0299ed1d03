/** The points that boosting finds hardest. */

import { notationOf } from "playground/methods/index.js";
import { explanationOf } from "playground/model/explanation.js";
import { valuesAfter } from "playground/model/values.js";
import { state, update } from "playground/state/store.js";
import { fill, h, relabel } from "playground/ui/dom.js";
import { showOverflow } from "playground/ui/overflow.js";
import { chip } from "playground/ui/phrases.js";
import { pointName, rowName } from "playground/ui/point-names.js";
import { t } from "playground/ui/words.js";

/** A value as a bar from the middle of its track, whose ends are −1 and 1. @param {number} value */
const marginBar = (value) =>
  h("i", { class: "margin", style: `--from: ${Math.min(value, 0)}; --size: ${Math.abs(value)}` });

/** @returns {import("playground/panels/model/index.js").Topic} */
export function hardest() {
  const rows = h("tbody", {});
  const head = ["model.point", "table.label", "model.says", "model.mean_margin"].map((key) =>
    h("th", { scope: "col", t: key }),
  );
  const table = h("table", { class: "sheet" }, h("thead", {}, h("tr", {}, head)), rows);
  return {
    body: [showOverflow(h("div", { class: "scrolls" }, table))],
    show(run, round, say) {
      const { decimal } = notationOf(run);
      const { hasTargets } = run;
      const [found, said] = [
        explanationOf(run).hardest(round),
        hasTargets ? valuesAfter(run, round) : run.predictions(round),
      ];
      say(t(hasTargets ? "model.most_missed" : "model.hardest", { count: round }));
      relabel(head[1], hasTargets ? "table.target" : "table.label");
      relabel(head[3], hasTargets ? "model.mean_miss" : "model.mean_margin");
      const longest = Math.max(...found.map(({ mean }) => Math.abs(mean))) || 1;
      // The rows stay in place and are refilled, so that a click or the focus is not lost to a new round.
      while (rows.rows.length > found.length) rows.deleteRow(-1);
      found.forEach(({ row, mean }, place) => {
        const line = rows.rows[place] ?? rows.appendChild(emptyLine());
        const [name, label, verdict, margin] = line.cells;
        const choose = name.children[0];
        line.onclick = () => update({ point: state.point === row + 1 ? 0 : row + 1 });
        line.classList.toggle("chosen", state.point === row + 1);
        choose.ariaPressed = String(state.point === row + 1);
        choose.ariaLabel = pointName(run, row);
        const known = rowName(run, row);
        fill(choose, h("b", {}, row + 1), known && [" ", h("span", {}, `(${known})`)]);
        fill(label, chip(run, run.labels[row]));
        const mark = hasTargets || said[row] === run.truth[row] ? "unset" : "cross";
        fill(
          verdict,
          h("span", { class: `key ${mark}` }),
          chip(run, hasTargets ? said[row] : run.classes[said[row]]),
        );
        fill(margin, decimal(mean), marginBar(mean / longest));
      });
    },
  };
}

const emptyLine = () =>
  h("tr", {}, h("th", { scope: "row" }, h("button", { type: "button" })), h("td"), h("td"), h("td"));
