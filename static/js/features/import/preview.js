/** What the reader found: the columns to choose from, the first rows, and its notes. */

import { columnName, dataOf } from "playground/features/import/reading.js";
import { writeLink } from "playground/state/link.js";
import { h } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { Chosen, Offer, Table } from "playground/features/import/reading.js" */

const PARTS = /** @type {const} */ (["x", "y", "label"]);
const MOST_CLASSES_LISTED = 10;
/** Firefox keeps no address past 1 MiB, and Chromium none past 2. */
const LONGEST_LINK = 1_000_000;

/**
 * A list of columns for each part. Choosing one that is in use swaps the two.
 * @param {Offer} offer
 * @param {Chosen} chosen
 * @param {(chosen: Chosen) => void} choose
 */
export function choosers({ columns }, chosen, choose) {
  const fields = PARTS.map((part) => {
    function onchange() {
      const other = PARTS.find((each) => select.value && chosen[each] === select.value);
      choose({ ...chosen, ...(other && { [other]: chosen[part] }), [part]: select.value });
    }
    const options = columns.map(({ name, feature, label }) =>
      h(
        "option",
        { value: name, selected: name === chosen[part], disabled: !(part === "label" ? label : feature) },
        columnName(name),
      ),
    );
    const none = part === "y" && chosen.x ? "import.no_y" : !chosen[part] && "import.choose";
    const select = h(
      "select",
      { name: part, onchange },
      none && h("option", { value: "", t: none }),
      options,
    );
    return h("label", {}, h("span", { t: `import.${part}` }), select);
  });
  return h("div", { class: "choosers" }, fields);
}

/**
 * @param {Offer} offer
 * @param {Chosen} chosen
 */
export function firstRows({ columns, preview }, chosen) {
  const used = columns.map(({ name }) => (Object.values(chosen).includes(name) ? "used" : null));
  const heads = columns.map(({ name }, i) => h("th", { scope: "col", class: used[i] }, columnName(name)));
  const rows = preview.map((cells) =>
    h(
      "tr",
      {},
      cells.map((cell, i) => h("td", { class: used[i] }, cell)),
    ),
  );
  return h(
    "div",
    { class: "scrolls", tabindex: 0, role: "group", tLabel: "import.first_rows" },
    h("table", {}, h("thead", {}, h("tr", {}, heads)), h("tbody", {}, rows)),
  );
}

/** How many points there are of each class, and every note. @param {Table} table */
export function findings(table) {
  const classes = [...Map.groupBy(table.labels, (label) => label)];
  const listed = classes
    .slice(0, MOST_CLASSES_LISTED)
    .map(([label, members]) => t("import.class", { label, count: members.length }));
  if (classes.length > listed.length) listed.push("…");
  const notes = [
    ...table.notes.map(({ type, ctx }) =>
      t(`note.${type}`, { ...ctx, column: columnName(ctx?.column ?? "") }),
    ),
    table.test_points && t("import.test_points", { count: table.test_points.length }),
    table.sample_weights && t("import.weighted"),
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
