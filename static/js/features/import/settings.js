/** A control for each part of the reading that the reader reports. */
import { columnName } from "playground/features/import/reading.js";
import { h } from "playground/ui/dom.js";
import { t, wordFor } from "playground/ui/words.js";

/** @import { Offer, Reading, Setting } from "playground/client/reader.js" */
/** @typedef {(part: string, value: Setting | Reading) => void} Choose `uses` sets several parts at once. */

const MAIN = ["x", "y", "label", "target"];
const ROLES = ["id", "weight", "subset"];
/** These follow from the page's language and from the controls at the columns. */
const IMPLIED = ["language", "features", "categorical", "ignore"];
/** A change to one of these may give other columns. */
const LAYOUT = ["format", "encoding", "sheet", "separator", "turned", "header"];

/**
 * What to ask for once the user has set one more part.
 * @param {Reading} asked
 * @param {Offer} offer
 * @param {string} part
 * @param {Setting | Reading} value
 * @returns {Reading}
 */
export function revised(asked, { reading }, part, value) {
  if (typeof value === "object" && !Array.isArray(value)) return { ...asked, ...value, all_features: true };
  const next = { ...asked };
  if (part === "all_features" || LAYOUT.includes(part)) {
    for (const each of ["x", "y", "categorical", "ignore"]) delete next[each];
  }
  // A column has one role.
  for (const each of ["categorical", "ignore"]) {
    const names = next[each];
    if (Array.isArray(names)) next[each] = names.filter((name) => name !== value);
  }
  if (part === "x" || part === "y") {
    // Choosing the other axis's column swaps the two.
    const other = part === "x" ? "y" : "x";
    const kept = value && reading[other] === value ? reading[part] : reading[other];
    if (kept) next[other] = kept;
  }
  const columns = [...MAIN, ...ROLES];
  if (columns.includes(part) || LAYOUT.includes(part)) {
    const freed = columns.filter((each) => LAYOUT.includes(part) || (value && next[each] === value));
    if (freed.includes("x") || freed.includes("y"))
      freed.push(...(part === "x" || part === "y" ? [] : ["x", "y"]));
    for (const each of freed) delete next[each];
  }
  if (part === "sheet" || part === "turned") for (const each of ["header", "skip"]) delete next[each];
  // A table has classes or targets, never both.
  if (part === "label" || part === "target") delete next[part === "label" ? "target" : "label"];
  next[part] = value;
  return next;
}

/** @type {(part: string, value: Setting | null) => string} */
const valueName = (part, value) => wordFor(`reading.${part}.${value}`) ?? String(value);

/** @type {(part: string, control: HTMLElement) => HTMLElement} */
const field = (part, control) => h("label", {}, h("span", { t: `reading.${part}` }), control);

/**
 * @param {string} part
 * @param {Offer} offer
 * @param {Choose} choose
 */
function columnList(part, { columns, reading }, choose) {
  const isAnswer = part === "label" || part === "target";
  const optional = ROLES.includes(part) ? "import.none" : part === "y" && reading.x && "import.no_y";
  const none = optional || (!reading[part] && "import.choose");
  const options = columns.map(({ name, feature, label }) => {
    const fits = isAnswer ? label || feature : ({ x: feature, y: feature, weight: feature }[part] ?? true);
    const text = fits
      ? columnName(name)
      : t(isAnswer ? "import.no_label" : "import.no_feature", { name: columnName(name) });
    return h("option", { value: name, selected: name === reading[part], disabled: !fits }, text);
  });
  function onchange() {
    const { label, feature } = columns.find(({ name }) => name === select.value) ?? {};
    // A column that can only be one of the two decides between classes and targets.
    choose(isAnswer && label !== feature ? (label ? "label" : "target") : part, select.value);
  }
  const select = h("select", { name: part, onchange }, none && h("option", { value: "", t: none }), options);
  return select;
}

/**
 * @param {string} part
 * @param {Setting | null} value
 * @param {Offer} offer
 * @param {Choose} choose
 */
function control(part, value, offer, choose) {
  if (ROLES.includes(part)) return columnList(part, offer, choose);
  const menu = typeof value === "boolean" ? ["false", "true"] : offer.menus[part];
  if (menu) {
    const names = [...new Set([...menu, String(value ?? "")])];
    const options = names.map((name) =>
      h(
        "option",
        { value: name, selected: name === String(value ?? ""), disabled: !name },
        valueName(part, name),
      ),
    );
    const select = h("select", { name: part, onchange: () => choose(part, select.value) }, options);
    return select;
  }
  const isList = part !== "header";
  function onchange() {
    const items = input.value.split(/[,，、]/).map((item) => item.trim());
    const rows = (input.value.match(/\d+/g) ?? ["0"]).map(Number);
    choose(part, part === "missing" ? items : isList ? rows : rows[0]);
  }
  const text = [value || []].flat().join(", ");
  const looks = { value: text, placeholder: t("import.none"), autocomplete: "off", spellcheck: "false" };
  const input = h("input", { type: "text", name: part, ...looks, onchange });
  return input;
}

/**
 * The lists for x and y, unless all columns are in use, and for the label or the target. Whole numbers may be either.
 * @param {Offer} offer
 * @param {Choose} choose
 * @param {boolean} all
 */
export function mainChoices(offer, choose, all) {
  const answer = offer.reading.target ? "target" : "label";
  const lists = [...(all ? [] : ["x", "y"]), answer].map((part) =>
    field(part, columnList(part, offer, choose)),
  );
  const column = offer.columns.find(({ name }) => name === offer.reading[answer]);
  if (!column?.label || !column.feature) return lists;
  const options = ["label", "target"].map((value) =>
    h("option", { value, t: `import.task.${value}`, selected: value === answer }),
  );
  const select = h("select", { name: "task", onchange: () => choose(select.value, column.name) }, options);
  return [...lists, field("task", select)];
}

/**
 * Every other part that the file's format has.
 * @param {Offer} offer
 * @param {Choose} choose
 */
export function otherChoices(offer, choose) {
  const { reading, columns } = offer;
  const tabular = reading.format === "text" || reading.format === "workbook";
  /** The reader leaves a part open if the format lacks it, or if it stopped before it. @param {string} part */
  const applies = (part) =>
    ROLES.includes(part)
      ? columns.length > 0
      : reading[part] !== null || (tabular && ["decimal", "header", "skip"].includes(part));
  return Object.keys(reading)
    .filter((part) => !MAIN.includes(part) && !IMPLIED.includes(part) && applies(part))
    .map((part) => field(part, control(part, reading[part], offer, choose)));
}

/** The reading in a few words, for while its controls are folded away. @param {Offer} offer */
export function inBrief({ reading }) {
  const parts = reading.format === "text" ? ["separator", "encoding"] : ["format", "sheet"];
  const words = parts.filter((part) => reading[part]).map((part) => valueName(part, reading[part]));
  if (reading.header !== null)
    words.push(t(reading.header ? "import.header" : "import.no_header", { row: reading.header }));
  return words.join(" · ");
}

/**
 * Two readings that both fit, as a question with a button for each.
 * @param {Record<string, any>} ctx A note's or a refusal's.
 * @param {Choose} choose
 */
export function question(ctx, choose) {
  const { setting, choices: all } = ctx;
  // Of many columns, those at the table's edges are the likeliest labels. The menu has the rest.
  const choices = all.length > 8 ? [...new Set([...all.slice(0, 3), ctx.column, ...all.slice(-3)])] : all;
  const answers = choices.map((/** @type {Setting} */ choice, /** @type {number} */ place) => {
    const text =
      setting === "label" ? columnName(String(choice)) : t(`ask.${setting}.${place}`, answerValues(ctx));
    return h("button", { type: "button", onclick: () => choose(setting, choice) }, text);
  });
  const asking = t(`ask.${setting}`, { ...ctx, column: columnName(ctx.column ?? "") });
  const text = ctx.file ? t(`note.about.${ctx.file}`, { message: asking }) : asking;
  return h("fieldset", { class: "question" }, h("legend", {}, text), answers);
}

/** What a number such as 1,234 is with a decimal point, and with a decimal comma. @param {Record<string, any>} ctx */
const answerValues = ({ value = "", small, large }) =>
  /[,，]/.test(value) ? { point: large, comma: small } : { point: small, comma: large };
