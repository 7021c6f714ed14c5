// Finds out why the server cannot be used. A browser tells a script nothing of why a WebSocket
// was refused, so this asks again in a way that shows the answer.

const NO_WEBSOCKET = "The server answers, but no WebSocket gets through: a proxy on the way must pass on the header Upgrade.";

/** The server's own words, or those that its proxy's status stands for. @returns {Promise<string | undefined>} */
export async function refusalReason(/** @type {URL} */ url) {
  // Unlike GET, POST sends the Origin that a WebSocket sends.
  const response = await fetch(url, { method: "POST" }).catch(() => undefined);
  if (!response) return undefined;
  if (response.status === 405) return NO_WEBSOCKET;
  const isOurs = response.headers.get("content-type")?.startsWith("text/plain");
  return isOurs ? (await response.text()).trim() : `Its proxy answers ${response.status} ${response.statusText}`.trim() + ".";
}
