// Finds out whether the server can be reached, and why not. A browser tells a script nothing of why
// a WebSocket was refused, so this asks again in a way that shows the answer.

const TIMEOUT_MILLISECONDS = 2000;

/** @param {string} [table] By its id, a proxy in front of several servers picks the one that has it. */
export function socketAddress(table) {
  const url = new URL("ws", location.href);
  if (table) url.searchParams.set("table", table);
  url.searchParams.set("heartbeat", "yes");
  return url;
}

/**
 * The reason is in the server's own words, or those that its proxy's status stands for.
 * @param {string} [table] @returns {Promise<{isUp: boolean, reason?: string}>}
 */
export async function probe(table) {
  try {
    // Unlike GET, POST sends the Origin that a WebSocket sends.
    const response = await fetch(socketAddress(table), { method: "POST", signal: AbortSignal.timeout(TIMEOUT_MILLISECONDS) });
    if (response.status === 405) return { isUp: true };
    const isOurs = response.headers.get("content-type")?.startsWith("text/plain");
    return { isUp: false, reason: isOurs ? (await response.text()).trim() : `Its proxy answers ${response.status} ${response.statusText}`.trim() + "." };
  } catch {
    return { isUp: false };
  }
}
