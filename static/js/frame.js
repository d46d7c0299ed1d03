/** Starts /embed and a one-file export: the playground, fitted to its box and in touch with its host. */
import "playground/main.js";

// A one-file export's stand-in for where scripts are blocked.
document.getElementById("rounds")?.remove();
const { fitted, wanted } = await import("playground/features/embed/parts.js");
if (fitted && parent !== window) (await import("playground/features/embed/host.js")).meetHost(wanted);
