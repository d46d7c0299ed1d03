/** Gives the page's English sentences to tests that run with no browser. */
import { readdirSync, readFileSync } from "node:fs";
import { register } from "node:module";
import { mock } from "node:test";
import { update } from "playground/state/store.js";
import { fetchWords } from "playground/ui/words.js";

const STATIC = new URL("../../static/", import.meta.url);

export async function startWords() {
  // As the page's import map does.
  const hook = `export const resolve = (name, context, next) =>
    next(name.startsWith("strings/") ? ${JSON.stringify(STATIC)} + name : name, context)`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
  mock.method(globalThis, "fetch", async (address) => new Response(readFileSync(new URL(address))));
  update({ lang: "en" });
  await fetchWords(...readdirSync(new URL("strings/en/", STATIC)).map((name) => name.replace(".json", "")));
}
