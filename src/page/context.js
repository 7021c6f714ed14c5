// The lifetime of one screen. It owns the screen's connections and timers, and closes them all.

import { Connection, ConnectionClosed } from "./connection.js";
import { byId, setChildren } from "./dom.js";
import { logLine } from "./traffic.js";

export class ScreenContext {
  /** Called after a request typed by hand, which may have changed what the screen shows. */
  onManualRequest = () => {};
  /** @type {Connection[]} */
  #connections = [];
  #abort = new AbortController();
  #onDisconnect;
  #table;

  /**
   * @param {(reason: Promise<string | undefined>) => void} onDisconnect Called when a connection breaks.
   * @param {string} [table] The table that the screen is about.
   */
  constructor(onDisconnect, table) {
    this.#table = table;
    this.#onDisconnect = onDisconnect;
  }

  /** Aborts when the screen is left. */
  get signal() {
    return this.#abort.signal;
  }

  async connect() {
    if (this.signal.aborted) throw new ConnectionClosed();
    const connection = new Connection(logLine, (reason) => this.signal.aborted || this.#onDisconnect(reason), this.#table);
    this.#connections.push(connection);
    await connection.open();
    return connection;
  }

  /** Sends a line that was typed by hand. @param {string} line */
  async type(line) {
    const reply = await (this.#connections[0] ?? (await this.connect())).send(line);
    this.onManualRequest();
    return reply;
  }

  /** @param {string} title @param {HTMLElement} content */
  show(title, content) {
    if (this.signal.aborted) return;
    document.title = `${title} – Fogline`;
    byId("offline").hidden = true;
    setChildren(byId("screen"), content);
    byId("screen").focus({ preventScroll: true });
    scrollTo(0, 0);
  }

  /** @param {number} milliseconds @param {() => void} tick */
  every(milliseconds, tick) {
    if (this.signal.aborted) return;
    const timer = setInterval(tick, milliseconds);
    this.signal.addEventListener("abort", () => clearInterval(timer));
  }

  end() {
    this.#abort.abort();
    for (const connection of this.#connections) connection.close();
  }
}

/** The address of a screen. It never holds a token. @param {(string | number)[]} parts */
export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
