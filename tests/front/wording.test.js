/** The page writes numbers, names and rules as Python does: tests/test_wording.py runs the same cases. */
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { coordinate, decimal, notation, percent } from "playground/model/numbers.js";
import { Run } from "playground/model/run.js";
import { className, ruleOf } from "playground/model/wording.js";

const read = (path) => JSON.parse(readFileSync(new URL(path, import.meta.url)));
const CASES = read("../wording.json");

for (const [name, write] of Object.entries({ decimal, coordinate, percent })) {
  test(name, () => {
    const found = CASES[name].map((each) => each.with(-1, write(...each.slice(0, -1))));
    assert.deepEqual(found, CASES[name]);
  });
}

function sentence(run, lang) {
  const strings = read(`../../static/strings/${lang}/core.json`);
  const say = (key, values) => strings[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const { key, labels = {}, ...values } = ruleOf(run, run.rounds[0].learner, { names: run.names, say });
  for (const [side, label] of Object.entries(labels)) values[side] = className(run, label);
  return say(key, values);
}

for (const each of CASES.runs) {
  test(JSON.stringify(each.expect), () => {
    const { features = 2, classes = [-1, 1], feature_names, options = {}, view = {} } = each;
    const run = new Run({}, { classes, features: Array(features).fill({}), feature_names, rounds: [each] });
    const halvesAlpha = (options.algorithm ?? "discrete") === "discrete";
    const write = notation({ ...options, ...view, halvesAlpha });
    const found = {
      names: run.names,
      labels: classes.map((label) => className(run, label)),
      places: write.decimal(1 / 3).length - "0.".length,
      vote_scale: Number(write.vote(1)),
      weight_scale: Number(write.unnormalised(1, Math.LN2)),
      rule: each.learner && sentence(run, view.lang ?? "en"),
    };
    assert.deepEqual({ ...found, ...each.expect }, found);
  });
}
