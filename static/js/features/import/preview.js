/** What the reader found: the first rows, the classes and its notes. */

import { columnName, dataOf, forDialog } from "playground/features/import/reading.js";
import { coordinate } from "playground/model/numbers.js";
import { extentOf } from "playground/model/values.js";
import { writeLink } from "playground/state/link.js";
import { h } from "playground/ui/dom.js";
import { showOverflow } from "playground/ui/overflow.js";
import { t } from "playground/ui/words.js";

/** @import { Offer, Table } from "playground/client/reader.js" */

const MOST_CLASSES_LISTED = 10;
/** Firefox keeps no address past 1 MiB, and Chromium none past 2. */
const LONGEST_LINK = 1_000_000;

/**
 * @param {Offer} offer
 * @param {(Node | string)[]} [uses] What stands under each column's name.
 */
export function firstRows({ columns, preview }, uses) {
  const used = columns.map(({ role }) => (role === "ignored" || role === "id" ? null : "used"));
  const heads = columns.map(({ name }, i) => h("th", { scope: "col", class: used[i] }, columnName(name)));
  const rows = preview.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell, i) => h("td", { class: used[i] }, cell)),
    ),
  );
  const table = h(
    "table",
    {},
    h(
      "thead",
      {},
      h("tr", {}, heads),
      uses &&
        h(
          "tr",
          { class: "uses" },
          uses.map((use) => h("td", {}, use)),
        ),
    ),
    h("tbody", {}, rows),
  );
  return showOverflow(
    h("div", { class: "scrolls", tabindex: 0, role: "group", tLabel: "import.first_rows" }, table),
  );
}

/** How many points there are of each class, and every note that is no question. @param {Table} table */
export function findings(table) {
  const classes = [...Map.groupBy(table.labels, (label) => label)];
  const listed = classes
    .slice(0, MOST_CLASSES_LISTED)
    .map(([label, members]) => t("import.class", { label, count: members.length }));
  if (table.targets) {
    const [low, high] = extentOf(table.targets).map((end) => coordinate(end));
    listed.push(t("import.targets", { low, high }));
  }
  if (classes.length > listed.length) listed.push("…");
  const notes = [
    ...table.notes
      .filter(({ ctx }) => !ctx.setting)
      .map(({ type, ctx }) => forDialog(t(`note.${type}`, ctx), ctx.file)),
    table.reading.features && t("import.feature_count", { count: table.feature_names.length }),
    table.test_points && t("import.test_points", { count: table.test_points.length }),
    table.sample_weights && t("import.weighted", { column: columnName(String(table.reading.weight)) }),
    classes.length === 1 && t("import.one_class"),
    writeLink({ request: dataOf(table) }).length > LONGEST_LINK && t("import.no_link"),
  ].filter(Boolean);
  return [
    h("p", {}, h("b", {}, t("import.count", { count: table.points.length })), listed.join(t("import.comma"))),
    notes.length > 0 &&
      h(
        "ul",
        {},
        notes.map((note) => h("li", {}, note)),
      ),
  ];
}
