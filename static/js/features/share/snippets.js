/** The HTML that embeds a link, and whether others could reach its address. */

/** @param {string} text */
const quoted = (text) =>
  `"${text.replaceAll("&", "&amp;").replaceAll('"', "&quot;").replaceAll("<", "&lt;")}"`;

/**
 * @param {string} address
 * @param {number} height
 * @param {string} title
 */
export const frameSnippet = (address, height, title) =>
  `<iframe src=${quoted(address)} title=${quoted(title)} width="100%" height="${height}" style="border:0" loading="lazy" allow="fullscreen; clipboard-write"></iframe>`;

/**
 * @param {string} script
 * @param {string} link
 */
export function elementSnippet(script, link) {
  const attributes = [...new URLSearchParams(link)].map(
    ([key, value]) => ` ${key.replaceAll("_", "-")}=${quoted(value)}`,
  );
  return `<script src=${quoted(script)}></script>\n<adaboost-playground${attributes.join("")}></adaboost-playground>`;
}

/**
 * @param {string} hostname
 * @returns {"local" | "private" | "public"}
 */
export function reachOf(hostname) {
  if (/^(127(\.\d+){3}|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(hostname)) return "local";
  const numbered = /^((10\.\d+|192\.168|169\.254|172\.(1[6-9]|2\d|3[01]))(\.\d+){2}|\[f[cde]\w\w:.*)$/;
  return numbered.test(hostname) || /^[^.[]+$|\.local$/.test(hostname) ? "private" : "public";
}
