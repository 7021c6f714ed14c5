// The client of the protocol, and the page's only way to the engine: lines over a WebSocket.

import { refusalReason } from "./refusal.js";

/** How long the line may be quiet before the page shows that it is there. Proxies close it after a minute. */
const KEEP_ALIVE_MILLISECONDS = 20_000;
const KEEP_ALIVE_ID = "fogline-keep-alive";

/** An `error` reply, or input that the page rejects itself. */
export class RequestError extends Error {
  /** @param {string} code @param {string} message */
  constructor(code, message) {
    super(message);
    this.code = code;
  }
}

/** The connection ended before the reply came. */
export class ConnectionClosed extends Error {}

/** For `catch`: makes one error code an absent reply. @param {string} code */
export const ignoring = (code) => (/** @type {unknown} */ error) => {
  if (error instanceof RequestError && error.code === code) return undefined;
  throw error;
};

/**
 * Writes a request. Each value becomes one word, whatever it holds; an undefined key is left out.
 * @param {string} command
 * @param {(string | number | Record<string, string | number | undefined>)[]} parts
 */
export function request(command, ...parts) {
  const words = parts.flatMap((part) =>
    typeof part === "object"
      ? Object.entries(part).flatMap(([key, value]) => (value === undefined ? [] : `${key}=${quote(value)}`))
      : quote(part),
  );
  return [command, ...words].join(" ");
}

/** @param {string | number} value */
function quote(value) {
  const text = String(value).replace(/\p{Cc}/gu, " ");
  return /^[\w.,:/+-]+$/.test(text) ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

export class Connection {
  /** @type {(event: any) => void} */
  onEvent = () => {};
  /** Replies come in the order of the requests. @type {{resolve(reply: any): void, reject(error: Error): void}[]} */
  #pending = [];
  #socket;
  #log;
  #keepAlive = 0;
  #isAbandoned = false;
  /** Why the server has refused this connection, in its own words. @type {string | undefined} */
  #refusal;

  /**
   * @param {(direction: "sent" | "received", line: string) => void} log
   * @param {(reason: Promise<string | undefined>) => void} onClose
   * @param {string} [table] By its id, a proxy in front of several servers picks the one that has it.
   */
  constructor(log, onClose, table) {
    const url = new URL("ws", location.href);
    if (table) url.searchParams.set("table", table);
    let wasOpen = false;
    this.#log = log;
    this.#socket = new WebSocket(url.href.replace("http", "ws"));
    this.#socket.onopen = () => (wasOpen = true);
    this.#socket.onmessage = ({ data }) => this.#receive(data);
    this.#socket.onclose = () => {
      clearTimeout(this.#keepAlive);
      for (const promise of this.#pending.splice(0)) promise.reject(new ConnectionClosed());
      onClose(wasOpen || this.#isAbandoned ? Promise.resolve(this.#refusal) : refusalReason(url));
    };
  }

  async open() {
    await new Promise((resolve, reject) => {
      this.#socket.addEventListener("open", resolve);
      this.#socket.addEventListener("close", () => reject(new ConnectionClosed()));
    });
    await this.send("set format=json");
  }

  /** Sends one line, which is neither blank nor a comment. @param {string} line @returns {Promise<any>} */
  send(line) {
    if (this.#socket.readyState !== WebSocket.OPEN) return Promise.reject(new ConnectionClosed());
    this.#log("sent", line);
    this.#transmit(line);
    return new Promise((resolve, reject) => this.#pending.push({ resolve, reject }));
  }

  close() {
    this.#isAbandoned = true;
    this.#socket.close();
  }

  /** @param {string} line */
  #transmit(line) {
    this.#socket.send(line);
    clearTimeout(this.#keepAlive);
    this.#keepAlive = window.setTimeout(() => this.#transmit(`@${KEEP_ALIVE_ID} isready`), KEEP_ALIVE_MILLISECONDS);
  }

  /** @param {string} line */
  #receive(line) {
    if (line.startsWith(`{"id":"${KEEP_ALIVE_ID}"`)) return;
    this.#log("received", line);
    if (line.startsWith("error busy ")) this.#refusal = `It is busy: ${line.slice("error busy ".length)}.`;
    // Text comes from a full server, or after `set format=text` was typed. Both need a new connection.
    if (!line.startsWith("{")) return this.close();
    const message = JSON.parse(line);
    if (message.ok) this.#pending.shift()?.resolve(message);
    else if (message.error) this.#pending.shift()?.reject(new RequestError(message.error, message.message));
    else if (message.event) this.onEvent(message.event);
  }
}

/**
 * Makes `work` run one at a time. Calls that come while it runs cause one more run after it.
 * @param {() => Promise<void>} work
 */
export function coalesced(work) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await work();
      }
    } finally {
      running = false;
    }
  };
}
