/** The real service's answers, for tests that run with no server and no browser. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { boot } from "playground/state/boot.js";

const PYTHON = fileURLToPath(new URL("../../.venv/bin/python", import.meta.url));

/** The value of a Python expression in which `bodies` are these. */
function answer(expression, bodies) {
  const program = `
import json, sys
from adaboost_playground.core import operations, requests, responses
from adaboost_playground.pages.markup import catalogue
bodies = json.load(sys.stdin)
sys.stdout.buffer.write(responses.encode(${expression}))
`;
  return JSON.parse(execFileSync(PYTHON, ["-c", program], { input: JSON.stringify(bodies), maxBuffer: 1e8 }));
}

/** Fills the boot record as a page would, and gives the engine's result for each request. */
export function startService(...requests) {
  const [catalogue, results] = answer(
    "[catalogue(), [operations.train(requests.TrainRequest(**body)) for body in bodies]]",
    requests,
  );
  Object.assign(boot, catalogue, { backend: "http" });
  return results;
}

export const explained = (...bodies) =>
  answer("[operations.explain(requests.ExplainRequest(**body)) for body in bodies]", bodies);
