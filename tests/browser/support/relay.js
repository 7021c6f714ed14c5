// A proxy that can hold back what passes, or go silent without closing anything.

import { once } from "node:events";
import { connect, createServer } from "node:net";

/** @import { AddressInfo, Socket } from "node:net" */

/** @param {string} url The page's. */
export async function startRelay(url) {
  /** @type {Set<Socket>} */
  const sockets = new Set();
  /** @type {Set<Socket>} */
  const lost = new Set();
  /** @type {(() => void)[] | undefined} */
  let held;
  let [isSilent, received] = [false, 0];
  const server = createServer((browser) => {
    const upstream = connect(Number(new URL(url).port), "127.0.0.1");
    for (const [from, to] of [[browser, upstream], [upstream, browser]]) {
      (isSilent ? lost : sockets).add(from.setNoDelay());
      const pass = (/** @type {() => void} */ act) => lost.has(from) || (held ? held.push(act) : act());
      from.on("data", (data) => pass(() => to.write(data))).on("close", () => pass(() => to.end())).on("error", () => {});
    }
    upstream.on("data", (data) => (received += data.length));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}/`,
    /** The bytes that the server has sent. */
    received: () => received,
    /** Delays all until the end of `meanwhile`. @param {() => Promise<unknown>} meanwhile */
    async hold(meanwhile) {
      const waiting = (held = /** @type {(() => void)[]} */ ([]));
      await meanwhile();
      held = undefined;
      for (const act of waiting) act();
    },
    /** As when a phone changes networks: the connections so far carry nothing more, and new ones work. */
    loseConnections() {
      for (const socket of sockets) lost.add(socket);
    },
    /** Connections from before its end never carry anything again. @param {() => Promise<unknown>} meanwhile */
    async silence(meanwhile) {
      isSilent = true;
      this.loseConnections();
      await meanwhile();
      isSilent = false;
    },
    async stop() {
      for (const socket of [...sockets, ...lost]) socket.destroy();
      await once(server.close(), "close");
    },
  };
}
