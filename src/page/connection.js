// The client of the protocol, and the page's only way to the engine: lines over a WebSocket, with a
// heartbeat that finds out when the network has gone silent.

import { probe, socketAddress } from "./probe.js";
import { ConnectionClosed, RequestError } from "./request.js";
import { logLine } from "./traffic.js";

/** In milliseconds. A silence is noticed after the first two together. */
const [HEARTBEAT, PATIENCE, LONG_PATIENCE] = [2000, 5500, 30_000];

/** For any other request, a sound server may queue and then think. */
const PROMPT = /^(set|status|ready|resign|draw|leave|move .* ply=\d+)( |$)/;

const NO_WEBSOCKET = "The server answers, but no WebSocket gets through: a proxy on the way must pass on the header Upgrade.";

/** @typedef {{resolve(reply: any): void, reject(error: Error): void, isSlow?: boolean, isHeartbeat?: boolean}} Pending */

export class Connection {
  /** @type {(event: any) => void} */
  onEvent = () => {};
  /** Replies come in the order of the requests. @type {Pending[]} */
  #pending = [];
  #socket;
  #table;
  #onBreak;
  #timer = 0;

  /** @param {(reason: Promise<string | undefined>) => void} onBreak Not called after `close`. @param {string} [table] */
  constructor(onBreak, table) {
    this.#onBreak = onBreak;
    this.#table = table;
    this.#socket = new WebSocket(socketAddress(table).href.replace("http", "ws"));
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.#break(probe(table).then(({ isUp, reason }) => (isUp ? NO_WEBSOCKET : reason)));
  }

  async open() {
    await new Promise((resolve, reject) => {
      this.#expect({ resolve, reject });
      this.#socket.onopen = () => {
        this.#socket.onclose = () => this.#break();
        this.#pending.shift()?.resolve(undefined);
      };
    });
    await this.send("set format=json");
  }

  /** Sends one line, which is neither blank nor a comment. @param {string} line @returns {Promise<any>} */
  send(line) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(new ConnectionClosed());
    logLine("sent", line);
    this.#socket.send(line);
    return new Promise((resolve, reject) => this.#expect({ resolve, reject, isSlow: !PROMPT.test(line) }));
  }

  /** It does not wait for the other end, which may never answer. */
  close() {
    clearTimeout(this.#timer);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const { reject } of this.#pending.splice(0)) reject(new ConnectionClosed());
  }

  /** @param {string | Promise<string | undefined>} [reason] */
  #break(reason) {
    this.close();
    this.#onBreak(Promise.resolve(reason));
  }

  /** @param {Pending} pending */
  #expect(pending) {
    if (this.#pending.push(pending) === 1) this.#watch();
  }

  /** Waits for the next reply, or with none due for the next heartbeat. */
  #watch() {
    const [next] = this.#pending;
    const after = (/** @type {number} */ milliseconds, /** @type {() => void} */ act) => {
      clearTimeout(this.#timer);
      this.#timer = window.setTimeout(act, milliseconds);
    };
    if (!next) {
      after(HEARTBEAT, () => {
        this.#socket.send("isready");
        this.#expect({ resolve() {}, reject() {}, isHeartbeat: true });
      });
      return;
    }
    after(PATIENCE, async () => {
      const mayBeAtWork = next.isSlow && (await probe(this.#table)).isUp;
      if (this.#pending[0] === next) after(mayBeAtWork ? LONG_PATIENCE - PATIENCE : 0, () => this.#break("It has stopped answering."));
    });
  }

  /** @param {string} line */
  #receive(line) {
    // Text comes from a full server, or after `set format=text` was typed. Both need a new connection.
    if (!line.startsWith("{")) {
      logLine("received", line);
      return this.#break(line.startsWith("error busy ") ? `It is busy: ${line.slice("error busy ".length)}.` : undefined);
    }
    const message = JSON.parse(line);
    const pending = "ok" in message ? this.#pending.shift() : undefined;
    if (!pending?.isHeartbeat) logLine("received", line);
    if (pending) this.#watch();
    if (message.ok) pending?.resolve(message);
    else if (message.error) pending?.reject(new RequestError(message.error, message.message));
    else if (message.event) this.onEvent(message.event);
  }
}
