/** The choice between all of a table's columns and two, and what each column is used as. */
import { columnName } from "playground/features/import/reading.js";
import { h } from "playground/ui/dom.js";
import { t } from "playground/ui/words.js";

/** @import { Column, Offer, Reading, Table } from "playground/client/reader.js" */
/** @import { Choose } from "playground/features/import/settings.js" */

/** A column's roles as a feature. */
const USES = ["feature", "category", "ignored"];

/** @type {(offer: Offer, asked: Reading) => boolean} */
export const usesAll = ({ reading }, asked) => Boolean(asked.all_features ?? reading.features);

/**
 * The two buttons, unless all columns and two come to the same.
 * @param {Offer & Partial<Pick<Table, "notes">>} offer
 * @param {Reading} asked
 * @param {Choose} choose
 */
export function allOrTwo(offer, asked, choose) {
  const all = usesAll(offer, asked);
  const loses =
    offer.columns.some(({ role }) => role === "ignored") ||
    offer.notes?.some(({ type }) => type === "rows_left_out");
  const buttons = [true, false].map((value) =>
    h("button", {
      type: "button",
      name: `all_${value}`,
      t: value ? "import.all" : "import.two",
      "aria-pressed": String(value === all),
      onclick: () => choose("all_features", value),
    }),
  );
  const shown = all || loses || "all_features" in asked;
  return shown && h("div", { class: "segments", role: "group", tLabel: "import.features" }, buttons);
}

/**
 * A list that makes a column a number or a category, or leaves it out. Other columns say what they are.
 * @param {Column} column
 * @param {number} place
 * @param {Offer} offer
 * @param {Choose} choose
 */
export function useOf({ name, role, feature }, place, { columns }, choose) {
  if (!USES.includes(role)) return t(`reading.${role}`);
  /** @param {string} use */
  function namesAs(use) {
    const others = columns.filter((column) => column.role === use && column.name !== name);
    return [...others.map((column) => column.name), ...(select.value === use ? [name] : [])];
  }
  const onchange = () => choose("uses", { categorical: namesAs("category"), ignore: namesAs("ignored") });
  const options = USES.map((value) =>
    h("option", {
      value,
      t: `import.as.${value}`,
      selected: value === role,
      disabled: value === "feature" && !feature,
    }),
  );
  const label = t("import.as", { column: columnName(name) });
  const select = h("select", { name: `use_${place}`, "aria-label": label, onchange }, options);
  return select;
}
