/** The real service's answers, for tests that run with no server and no browser. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { boot } from "playground/state/boot.js";

const PYTHON = fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));
const PROGRAM = `
import json, sys
from adaboost_playground.core import operations, requests, responses
from adaboost_playground.pages.markup import catalogue
results = [operations.train(requests.TrainRequest(**request)) for request in json.load(sys.stdin)]
sys.stdout.buffer.write(responses.encode([catalogue(), results]))
`;

/** Fills the boot record as a page would, and gives the engine's result for each request. */
export function startService(...requests) {
  const output = execFileSync(PYTHON, ["-c", PROGRAM], { input: JSON.stringify(requests), maxBuffer: 1e8 });
  const [catalogue, results] = JSON.parse(output);
  Object.assign(boot, catalogue, { backend: "http" });
  return results;
}
