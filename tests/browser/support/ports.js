// Ports for programs that cannot be asked to take any, or that must come back to theirs.

import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:net";

/** It is below those that the system hands out, so that nobody else is given it meanwhile. @returns {Promise<number>} */
export async function freePort() {
  // Browsers refuse some ports up to 10080.
  const port = randomInt(11_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  return once(server, "listening").then(() => once(server.close(), "close").then(() => port), freePort);
}
