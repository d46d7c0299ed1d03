/** The back end that asks the server which sent the page. */

/** Longer than any request that the server admits. */
const PATIENCE_MS = 30_000;

/** @type {import("playground/client/client.js").Backend} */
export async function send(path, body, query) {
  const isFile = body instanceof Blob;
  /** @type {import("playground/model/notices.js").Notice} */
  let cause = { type: "unreachable" };
  const pairs = Object.entries(query ?? {}).flatMap(([name, values]) =>
    [values].flat().map((value) => [name, value]),
  );
  try {
    const response = await fetch(`api/v1/${path}${query ? `?${new URLSearchParams(pairs)}` : ""}`, {
      method: body ? "POST" : "GET",
      headers: body ? { "Content-Type": isFile ? "application/octet-stream" : "application/json" } : {},
      body: isFile ? body : JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    if (response.ok) return answer;
    const [first] = answer.detail;
    if (first.type)
      cause = { ...first, ctx: { ...first.ctx, retry_after: Number(response.headers.get("Retry-After")) } };
  } catch {
    // No answer, or a proxy's own error page: either way the service was not reached.
  }
  throw new Error(cause.type, { cause });
}
