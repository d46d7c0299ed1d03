/** The state as the text of a link, and back. docs/links.md describes the format. */
import { datasetNamed } from "playground/boot.js";
import { VIEW } from "playground/state/store.js";
import { SPEEDS, STEPS } from "playground/state/timeline.js";

/** @import { Notice } from "playground/model/notices.js" */
/** @import { Request } from "playground/model/types.js" */
/** @typedef {{read: (text: string) => any, write: (value: any) => string}} Codec */

const VERSION = 1;

/**
 * @template T
 * @param {T} value
 * @param {unknown} valid
 */
function checked(value, valid) {
  if (!valid) throw new SyntaxError("not a value of this field");
  return value;
}

/** @type {(read: Codec["read"], write?: Codec["write"]) => Codec} */
const codec = (read, write = String) => ({ read, write });
/** @param {string[]} choices */
const oneOf = (...choices) => codec((text) => checked(text, choices.includes(text)));
/** @param {(value: any) => boolean} valid */
const json = (valid) => codec((text) => checked(JSON.parse(text), valid(JSON.parse(text))), JSON.stringify);
/** @param {any} range */
const isRange = (range) => range?.length === 2 && range.every(Number.isFinite) && range[0] < range[1];

const text = codec(String);
const number = codec((text) => checked(Number(text), text.trim() && Number.isFinite(Number(text))));
const count = codec((text) => checked(Number(text), /^\d+$/.test(text)));
const flag = codec((text) => checked(!/^(false|0)$/.test(text), /^(true|false|1|0|)$/.test(text)));
const records = json((list) => list.every((/** @type {unknown} */ item) => item && typeof item === "object"));
const list = codec(
  (text) =>
    json((items) => items.every((/** @type {unknown} */ item) => typeof item !== "object")).read(`[${text}]`),
  (items) => JSON.stringify(items).slice(1, -1),
);
const rows = codec(
  (text) => {
    const points = text ? text.split(";").map((row) => row.split(",").map(number.read)) : [];
    return checked(
      points,
      points.every((point) => point.length === points[0].length),
    );
  },
  (points) => points.join(";"),
);

/** The points come last, so that a link cut short anywhere in its long part is noticed.
 * @type {Record<keyof Request, Codec>} */
const REQUEST_FIELDS = {
  dataset: codec((name) => checked(name, datasetNamed(name))),
  size: count,
  noise: number,
  flip: number,
  test_share: number,
  seed: count,
  rounds: count,
  stop_at_zero_error: flag,
  algorithm: oneOf("discrete", "real", "gentle", "logit"),
  depth: count,
  criterion: oneOf("error", "gini"),
  learning_rate: number,
  grid: count,
  rounding: json((value) => typeof value === "object"),
  picks: records,
  candidates: records,
  classes: list,
  feature_names: list,
  bounds: json((bounds) => isRange(bounds.x) && (!bounds.y || isRange(bounds.y))),
  sample_weights: list,
  test_points: rows,
  test_labels: list,
  points: rows,
  labels: list,
};

/** @type {Record<keyof typeof VIEW, Codec>} */
const VIEW_FIELDS = {
  round: count,
  step: oneOf(...STEPS),
  view: oneOf("round", "why", "table", "theory"),
  theory: oneOf("loss", "margins", "votes", "confusion"),
  shade: oneOf("confidence", "labels"),
  convention: oneOf("textbook", "sklearn"),
  speed: oneOf(...SPEEDS),
  fractions: flag,
  tests: flag,
  log: flag,
  autoplay: flag,
  point: count,
  lang: codec((tag) => checked(tag.slice(0, 2), /^(en|zh)\b/.test(tag))),
  theme: oneOf("light", "dark"),
  hide: text,
  show: text,
  tool: text,
  lesson: text,
  lesson_step: count,
  practice: text,
  answers: text,
  pin: codec(
    (link) => checked(readLink(link).request, !readLink(link).notice),
    (request) => writeLink({ request }),
  ),
};

/**
 * @param {Record<string, Codec>} fields
 * @param {Record<string, any>} values
 * @param {Record<string, any>} defaults
 */
function pairs(fields, values, defaults) {
  return Object.entries(fields)
    .filter(([key]) => values[key] != null && values[key] !== defaults[key])
    .map(([key, { write }]) => {
      const escaped = encodeURIComponent(write(values[key]).toWellFormed());
      return `${key}=${escaped.replace(/%2C|%3B|%3A/g, decodeURIComponent)}`;
    });
}

/** @param {Partial<typeof VIEW> & {request: Request}} moment */
export function writeLink(moment) {
  const view = pairs(VIEW_FIELDS, moment, VIEW);
  return [`v=${VERSION}`, ...view, ...pairs(REQUEST_FIELDS, moment.request, {})].join("&");
}

/**
 * Reads all that can be read, and names the first field that cannot.
 * @param {string[]} sources Queries or fragments; a later one wins.
 * @returns {{request: Request, view: typeof VIEW, notice: Notice | null}}
 */
export function readLink(...sources) {
  // WordPress appends a fragment of its own.
  const given = new Map(
    sources.flatMap((source) => [...new URLSearchParams(source.replace(/^#/, "").split("#")[0])]),
  );
  /** @type {string[]} */
  const damaged = [];
  /** @param {Record<string, Codec>} fields */
  function read(fields) {
    /** @type {Record<string, any>} */
    const values = {};
    for (const [key, value] of given) {
      try {
        if (Object.hasOwn(fields, key) && (value !== "null" || fields[key] === text))
          values[key] = fields[key].read(value);
      } catch {
        damaged.push(key);
      }
    }
    return values;
  }
  if ((given.get("v") ?? `${VERSION}`) !== `${VERSION}`) {
    return {
      ...readLink(),
      notice: { type: "link_version", lasting: true, ctx: { version: given.get("v") } },
    };
  }
  const view = { ...VIEW, ...read(VIEW_FIELDS) };
  if (view.round === 0) view.step = "reweigh";
  /** @type {Request} */
  let request = read(REQUEST_FIELDS);
  const { points, labels, test_points, sample_weights } = request;
  const cutShort = points
    ? points.length !== labels?.length
    : !request.dataset && (labels || test_points || request.bounds);
  if (cutShort || (points?.[0]?.length ?? 0) > 2 || (sample_weights && !points && !request.dataset)) {
    damaged.push("points");
    request = {};
  }
  if (request.points) delete request.dataset;
  else {
    const dataset = request.dataset ?? "five-points";
    request = { dataset, ...datasetNamed(dataset)?.options, ...request };
  }
  return {
    request,
    view,
    notice: damaged.length ? { type: "link_damaged", lasting: true, ctx: { field: damaged[0] } } : null,
  };
}
