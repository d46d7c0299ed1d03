/** A moment as the text of a link, and back. The first picture only reads links, and imports that half alone. */
import { boot, fieldsIn } from "playground/state/boot.js";
import { MISSING, VERSION } from "playground/state/link-reading.js";

export { defaultView, fieldsOf, MOST_PINS, readLink } from "playground/state/link-reading.js";

/** @import { Cell, Request } from "playground/model/types.js" */
/** @import { Field } from "playground/types.js" */
/** @import { Moment } from "playground/state/store.js" */

/** @param {unknown} value */
const plainly = (value) => (typeof value === "object" ? JSON.stringify(value) : String(value));

/** @param {Cell} cell */
const writeCell = (cell) => (typeof cell === "string" ? JSON.stringify(cell) : (cell ?? MISSING));

/** @type {(pins: Request | Request[], own?: Request) => string} */
function writePins(pins, own = {}) {
  const runs = [own, ...[pins].flat()].map((request) =>
    `${keyOf(request)}${request.dataset || request.points ? "" : "&data=same"}`.split("&"),
  );
  /** @type {(pair: string, run: number) => string} */
  function brief(pair, run) {
    const [name] = pair.split("=");
    const first = runs.findIndex((pairs) => pairs.includes(pair));
    return first < run && fieldsIn("points").includes(name) ? `${name}=@${first}` : pair;
  }
  const links = runs.slice(1).map((pairs, i) => pairs.map((pair) => brief(pair, i + 1)).join("&"));
  return links.join("|");
}

/** For the kinds of field that are not written plainly. @type {Record<string, (value: any, own?: Request) => string>} */
const WRITERS = {
  list: (items) => JSON.stringify(items).slice(1, -1),
  rows: (rows) => rows.map((/** @type {Cell[]} */ row) => row.map(writeCell)).join(";"),
  runs: writePins,
};

/** A value as a link holds it, before percent-encoding.
 * @type {(field: Field, value: unknown, own?: Request) => string} */
export const writeValue = (field, value, own) => (WRITERS[field.kind] ?? plainly)(value, own).toWellFormed();

/** @param {Partial<Moment> & Pick<Moment, "request">} moment */
export function writeLink(moment) {
  const pairs = boot.fields.flatMap((field) => {
    const value = Reflect.get(field.in_request ? moment.request : moment, field.name);
    if (value == null || value === field.default) return [];
    const escaped = encodeURIComponent(writeValue(field, value, moment.request));
    return `${field.name}=${escaped.replace(/%2C|%3B|%3A/g, decodeURIComponent)}`;
  });
  return [`v=${VERSION}`, ...pairs].join("&");
}

/** Requests that are written as the same link give the same run. @param {Request} request */
export const keyOf = (request) => writeLink({ request });
