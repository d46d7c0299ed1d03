/**
 * The worker that runs the operations in Pyodide. A worker has no import map, so this file stands alone.
 * Its first message says where the runtime is; each later one is a call.
 */

/** @type {{base: string, home: string, packs: Record<string, string>, sizes: Record<string, number>}} */
let runtime;
/** @type {any} */
let python;
/** @type {(path: string, body: any, query: string) => string} */
let respond;
const bytes = { expected: 0, arrived: 0 };

class Unreachable extends Error {}

const plainFetch = fetch;

// Pyodide fetches its own files and reports no progress, so the bytes are counted here.
self.fetch = async (address, options) => {
  const response = await plainFetch(address, options).catch(() => null);
  if (!response?.ok) {
    // Pyodide itself would only log this, and then wait for ever.
    postMessage({ failure: "unreachable" });
    throw new Unreachable();
  }
  /** @param {Uint8Array} chunk */
  const write = (chunk) => {
    bytes.arrived += chunk.length;
    if (bytes.expected) postMessage({ progress: bytes.arrived / bytes.expected });
  };
  response
    .clone()
    .body?.pipeTo(new WritableStream({ write }))
    .catch(() => postMessage({ failure: "unreachable" }));
  // Browsers compile WebAssembly only under its own media type, which some hosts do not know.
  const headers = { "Content-Type": "application/wasm" };
  const mistyped =
    response.url.endsWith(".wasm") && response.headers.get("Content-Type") !== headers["Content-Type"];
  return mistyped ? new Response(response.body, { headers }) : response;
};

/**
 * Shows progress while `work` fetches these files.
 * @param {string[]} paths
 * @param {() => Promise<unknown>} work
 */
async function loading(paths, work) {
  Object.assign(bytes, { arrived: 0, expected: paths.reduce((sum, path) => sum + runtime.sizes[path], 0) });
  await work();
  bytes.expected = 0;
  postMessage({ progress: null });
}

/** @param {string} path */
const download = async (path) => (await fetch(runtime.base + path)).arrayBuffer();

/** @param {ArrayBuffer} pack */
function install(pack) {
  python.unpackArchive(pack, "zip", {
    extractDir: python.runPython("import site; site.getsitepackages()[0]"),
  });
  python.runPython("import importlib; importlib.invalidate_caches()");
}

async function startPython() {
  const indexURL = runtime.base + runtime.home;
  const [{ loadPyodide }, core] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(indexURL + name)),
  ).catch(() => Promise.reject(new Unreachable()));
  python = await loadPyodide({ indexURL, createPyodideModule: core.default });
}

/** @param {typeof runtime} settings */
function start(settings) {
  runtime = settings;
  const packs = ["numpy", "pydantic", "adaboost"].map((name) => runtime.packs[name]);
  const own = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"].map(
    (name) => runtime.home + name,
  );
  return loading([...own, ...packs], async () => {
    const [archives] = await Promise.all([Promise.all(packs.map(download)), startPython()]);
    archives.forEach(install);
    respond = python.pyimport("adaboost_playground.offline.worker").respond;
  });
}

/** @param {{path: string, body: string | Blob, query: string}} call */
async function answer(call) {
  const { path, body, query } = call;
  const content = typeof body === "string" ? body : new Uint8Array(await body.arrayBuffer());
  try {
    postMessage({ reply: respond(path, content, query) });
  } catch (error) {
    // The readers of files are fetched when Python first misses them.
    const name = String(error).match(/No module named '(\w+)'/)?.[1] ?? "";
    const pack = runtime.packs[name];
    if (!pack) throw error;
    delete runtime.packs[name];
    await loading([pack], async () => install(await download(pack)));
    await answer(call);
  }
}

let turn = Promise.resolve();

self.onmessage = ({ data }) => {
  turn = turn
    .then(() => (runtime ? answer(data) : start(data)))
    .catch((error) => {
      console.error(error);
      postMessage({ failure: error instanceof Unreachable ? "unreachable" : "engine_failed" });
    });
};

export {};
