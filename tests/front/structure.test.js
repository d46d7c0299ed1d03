/** The front end's folders import one way, and a module does nothing until it is called. */
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { choicesOf } from "playground/state/boot.js";
import { startService } from "./service.js";

/** Each may import those before it. */
const LAYERS = "types.js model state client ui methods stage panels features page main.js".split(" ");
/** The page's entry and the worker's. */
const ENTRIES = ["main.js", "client/python.js"];

const ROOT = new URL("../../static/js/", import.meta.url);
const files = readdirSync(ROOT, { recursive: true }).filter((path) => path.endsWith(".js"));
const source = (file) => readFileSync(new URL(file, ROOT), "utf8");
/** Imports at the top, on demand and of types alike. */
const imports = files.flatMap((file) =>
  [...source(file).matchAll(/["`]playground\/([^"`]+)/g)].map(([, target]) => [file, target]),
);
const layerOf = (path) => LAYERS.indexOf(path.split("/")[0]);
const featureOf = (path) => path.match(/^features\/([^/]+)/)?.[1];

test("no folder imports one above it", () => {
  assert.deepEqual(
    files.filter((file) => layerOf(file) < 0 || /["`]\.\.?\//.test(source(file))),
    [],
  );
  assert.deepEqual(
    imports.filter(([file, target]) => layerOf(target) > layerOf(file)),
    [],
  );
});

test("a feature uses only the index.js of another, and of one that uses no other", () => {
  const across = imports.filter(([a, b]) => featureOf(a) && featureOf(b) && featureOf(a) !== featureOf(b));
  const users = across.map(([file]) => featureOf(file));
  assert.deepEqual(
    across.filter(([, target]) => !target.endsWith("/index.js") || users.includes(featureOf(target))),
    [],
  );
});

test("code is fetched later only through client/files.js, which recovers from a failure", () => {
  const importing = files.filter((file) => /\bimport\(/.test(source(file).replace(/\/\*\*.*?\*\//gs, "")));
  assert.deepEqual(importing.sort(), ["client/files.js", "client/python.js"]);
  const named = imports.map(([, target]) => target).filter((name) => !/\$|^types\.js/.test(name));
  assert.deepEqual(
    named.filter((name) => !files.includes(name)),
    [],
  );
});

test("every module but the entries loads with no page and no boot record", async () => {
  for (const file of files.filter((file) => !ENTRIES.includes(file))) await import(`playground/${file}`);
});

test("each method has its file, and nothing outside methods/ names one", async () => {
  startService();
  const { fetchMethod, methodOf } = await import("playground/methods/index.js");
  for (const algorithm of choicesOf("algorithm")) {
    await fetchMethod(algorithm);
    assert.deepEqual(Object.keys(methodOf({ options: { algorithm } }).steps), choicesOf("step"));
    const naming = files.filter((file) => source(file).includes(`"${algorithm}"`));
    assert.deepEqual(
      naming.filter((file) => !file.startsWith("methods/")),
      [],
    );
  }
});
