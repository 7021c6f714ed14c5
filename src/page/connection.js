// The client of the protocol, and the page's only way to the engine: lines over a WebSocket, with a
// heartbeat that finds out when the network has gone silent.

import { probe, socketAddress } from "./probe.js";
import { ConnectionClosed, RequestError } from "./request.js";
import { logLine } from "./traffic.js";

/** In milliseconds. The server breaks every silence of 3 seconds, also while a request waits there. */
const [HEARTBEAT, PATIENCE] = [4000, 8000];

const NO_WEBSOCKET = "The server answers, but no WebSocket gets through: a proxy on the way must pass on the header Upgrade.";

/** @typedef {{resolve(reply: any): void, reject(error: Error): void, isHeartbeat?: boolean}} Pending */

export class Connection {
  /** @type {(event: any) => void} */
  onEvent = () => {};
  /** Replies come in the order of the requests. @type {Pending[]} */
  #pending = [];
  #socket;
  #onBreak;
  #heartbeat = 0;
  #watchdog = 0;

  /** @param {(reason: Promise<string | undefined>) => void} onBreak Not called after `close`. @param {string} [table] */
  constructor(onBreak, table) {
    this.#onBreak = onBreak;
    this.#socket = new WebSocket(socketAddress(table).href.replace("http", "ws"));
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => this.#break(probe(table).then(({ isUp, reason }) => (isUp ? NO_WEBSOCKET : reason)));
  }

  async open() {
    await new Promise((resolve, reject) => {
      this.#pending.push({ resolve, reject });
      this.#watch();
      this.#socket.onopen = () => {
        this.#socket.onclose = () => this.#break();
        this.#heartbeat = window.setInterval(() => this.#beat(), HEARTBEAT);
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
    return new Promise((resolve, reject) => this.#pending.push({ resolve, reject }));
  }

  /** It does not wait for the other end, which may never answer. */
  close() {
    clearInterval(this.#heartbeat);
    clearTimeout(this.#watchdog);
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    for (const { reject } of this.#pending.splice(0)) reject(new ConnectionClosed());
  }

  /** @param {string | Promise<string | undefined>} [reason] */
  #break(reason) {
    this.close();
    this.#onBreak(Promise.resolve(reason));
  }

  #beat() {
    if (this.#pending.length > 0 || this.#socket.readyState !== WebSocket.OPEN) return;
    this.#socket.send("isready");
    this.#pending.push({ resolve() {}, reject() {}, isHeartbeat: true });
  }

  #watch() {
    clearTimeout(this.#watchdog);
    this.#watchdog = window.setTimeout(() => this.#break("It has stopped answering."), PATIENCE);
  }

  /** @param {string} line It is empty for the server's heartbeat. */
  #receive(line) {
    this.#watch();
    if (!line) return;
    // Text comes from a full server, or after `set format=text` was typed. Both need a new connection.
    if (!line.startsWith("{")) {
      logLine("received", line);
      return this.#break(line.startsWith("error busy ") ? `It is busy: ${line.slice("error busy ".length)}.` : undefined);
    }
    const message = JSON.parse(line);
    const pending = "ok" in message ? this.#pending.shift() : undefined;
    if (!pending?.isHeartbeat) logLine("received", line);
    if (message.ok) pending?.resolve(message);
    else if (message.error) pending?.reject(new RequestError(message.error, message.message));
    else if (message.event) this.onEvent(message.event);
  }
}
