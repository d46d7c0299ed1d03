/** Reads a link as a moment. docs/links.md describes the format. */

import { boot, fieldsIn, viewFields, withUsual } from "playground/state/boot.js";
import { only } from "playground/state/store.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Cell, Request } from "playground/model/types.js" */
/** @import { Field } from "playground/types.js" */
/** @import { Moment } from "playground/state/store.js" */

export const VERSION = "1";
export const MOST_PINS = 3;

/**
 * @template T
 * @param {T} value
 * @param {unknown} valid
 */
function checked(value, valid) {
  if (!valid) throw new SyntaxError("not a value of this field");
  return value;
}

/** @param {any} range */
const isRange = (range) => range?.length === 2 && range.every(Number.isFinite) && range[0] < range[1];

/** @param {string} text */
const readNumber = (text) => checked(Number(text), text.trim() && Number.isFinite(Number(text)));

/** @param {string} text */
function readList(text) {
  /** @type {unknown[]} */
  const items = JSON.parse(`[${text}]`);
  return checked(items, !items.some((item) => typeof item === "object"));
}

export const MISSING = "NA";

/** @param {string} text */
const readCell = (text) => (text === MISSING ? null : text[0] === '"' ? JSON.parse(text) : readNumber(text));

/** @param {string} text */
function readRows(text) {
  /** @type {Cell[][]} */
  const rows = [[]];
  const next = /("(?:[^"\\]|\\.)*"|[^",;]*)([,;])/y;
  const ended = text && `${text};`;
  while (next.lastIndex < ended.length) {
    const found = next.exec(ended) ?? [];
    const [, cell = "", end] = checked(found, found.length);
    rows[rows.length - 1].push(readCell(cell));
    if (end === ";") rows.push([]);
  }
  rows.pop();
  return checked(rows, !rows.some((row) => row.length !== rows[0].length));
}

/**
 * The runs of `pin`. A field written as @N is that of run N, where 0 is the link's own.
 * @type {(text: string, choices: string[], own: Map<string, string>) => Request[]}
 */
function readPins(text, _, own) {
  const runs = [own];
  const pins = text.split(/\|(?=\w+=)/).map((link) => {
    const fields = fieldsOf(link);
    for (const [name, value] of fields)
      if (/^@\d$/.test(value)) fields.set(name, runs[Number(value[1])].get(name) ?? value);
    runs.push(fields);
    const { moment, notice } = readLink(String(new URLSearchParams([...fields])));
    const request = checked(moment.request, !notice);
    const options = fieldsIn("model").filter((name) => fields.has(name) && name in request);
    return fields.get("data") === "same" ? only(request, options) : request;
  });
  return checked(pins, pins.length <= MOST_PINS);
}

/** @type {(valid: (value: any) => boolean) => (text: string) => any} */
const json = (valid) => (text) => checked(JSON.parse(text), valid(JSON.parse(text)));

/**
 * By a field's kind. A reader also gets the link's other fields, and throws on what it cannot read.
 * @type {Record<string, (text: string, choices: string[], own: Map<string, string>) => any>}
 */
const READERS = {
  count: (text) => checked(Number(text), /^\d+$/.test(text)),
  number: readNumber,
  flag: (text) => checked(!/^(false|0)$/.test(text), /^(true|false|1|0|)$/.test(text)),
  choice: (text, choices) => checked(text, choices.includes(text)),
  text: String,
  language: (tag, choices, own) => READERS.choice(tag.split(/\W/)[0], choices, own),
  list: readList,
  rows: readRows,
  object: json((value) => typeof value === "object"),
  records: json((list) => list.every((/** @type {unknown} */ item) => item && typeof item === "object")),
  bounds: json((bounds) => isRange(bounds.x) && (!bounds.y || isRange(bounds.y))),
  runs: readPins,
};

/** The view's fields at their defaults. @param {(field: Field) => boolean} [which] */
export const defaultView = (which = () => true) =>
  Object.fromEntries(viewFields().flatMap((field) => (which(field) ? [[field.name, field.default]] : [])));

/** Whether a request's points are missing or cut short. @param {Request} request */
function hasBrokenPoints({
  dataset,
  points,
  targets,
  labels = targets,
  test_points,
  sample_weights,
  bounds,
}) {
  if (points) return points.length !== labels?.length;
  return !dataset && Boolean(labels || test_points || sample_weights || bounds);
}

/** The fields of queries or fragments, as text; a later one wins. WordPress appends a fragment of its own.
 * @param {string[]} sources */
export const fieldsOf = (...sources) =>
  new Map(sources.flatMap((source) => [...new URLSearchParams(source.replace(/^#/, "").split("#")[0])]));

/**
 * Reads all that can be read, and names the first field that cannot.
 * @param {string[]} sources Queries or fragments; a later one wins.
 * @returns {{moment: Moment, notice: Notice | null}}
 */
export function readLink(...sources) {
  const given = fieldsOf(...sources);
  const version = given.get("v") ?? VERSION;
  if (version !== VERSION)
    return { ...readLink(), notice: { type: "link_version", lasting: true, ctx: { version } } };

  if (given.has("too_large")) return { ...readLink(), notice: { type: "link_too_large", lasting: true } };

  const moment = /** @type {Moment} */ ({ ...defaultView(), request: {} });
  const damaged = [];
  for (const { name, kind, choices, in_request } of boot.fields) {
    const text = given.get(name);
    if (text === undefined || (text === "null" && kind !== "text")) continue;
    try {
      Reflect.set(in_request ? moment.request : moment, name, READERS[kind](text, choices, given));
    } catch {
      damaged.push(name);
    }
  }
  if (moment.round === 0) moment.step = "reweigh";
  if (hasBrokenPoints(moment.request)) {
    damaged.push("points");
    moment.request = {};
  }
  const { dataset = "five-points", ...own } = moment.request;
  moment.request = own.points ? own : withUsual({ dataset, ...own });
  const [field] = damaged;
  return { moment, notice: field ? { type: "link_damaged", lasting: true, ctx: { field } } : null };
}
