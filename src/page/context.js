// The lifetime of one screen. It owns the screen's connections and timers, and closes them all.

import { Connection } from "./connection.js";
import { byId, html, setChildren } from "./dom.js";
import { focusPlace } from "./focus.js";
import { ConnectionClosed } from "./request.js";
import { inWords } from "./wording.js";

/** @import { RequestError } from "./request.js" */

/** The address of the screen that is drawn. */
let drawn = "";

export class ScreenContext {
  /** Called after a request typed by hand, which may have changed what the screen shows. @type {(reply: any) => void} */
  onManualRequest = () => {};
  /** @type {Connection[]} */
  #connections = [];
  #abort = new AbortController();
  #onBreak;
  #table;

  /**
   * @param {(reason: Promise<string | undefined>) => void} onBreak Called when a connection breaks.
   * @param {string} [table] The table that the screen is about.
   */
  constructor(onBreak, table) {
    this.#table = table;
    this.#onBreak = onBreak;
  }

  /** Aborts when the screen is left. */
  get signal() {
    return this.#abort.signal;
  }

  async connect(table = this.#table, onBreak = this.#onBreak) {
    if (this.signal.aborted) throw new ConnectionClosed();
    const connection = new Connection(onBreak, table);
    this.#connections.push(connection);
    await connection.open();
    return connection;
  }

  /**
   * Lends a connection for one task.
   * @template T @param {(connection: Connection) => Promise<T>} task @param {string} [table]
   * @param {() => void} [onBreak] For one without which the screen can go on.
   */
  async briefly(task, table, onBreak) {
    const connection = await this.connect(table, onBreak);
    return task(connection).finally(() => connection.close());
  }

  /** Sends a line that was typed by hand. @param {string} line */
  async type(line) {
    const reply = await (this.#connections[0] ?? (await this.connect())).send(line);
    this.onManualRequest(reply);
    return reply;
  }

  /** A screen that is drawn again, as after a lost connection, keeps its place. @param {string} title @param {HTMLElement} content */
  show(title, content) {
    if (this.signal.aborted) return;
    const [screen, isAgain] = [byId("screen"), drawn === location.href];
    const [top, refocus] = [isAgain ? scrollY : 0, focusPlace(screen)];
    drawn = location.href;
    document.title = `${title} – Fogline`;
    byId("offline").hidden = true;
    screen.ariaBusy = null;
    setChildren(screen, content);
    screen.focus({ preventScroll: true });
    if (isAgain) refocus();
    scrollTo(0, top);
  }

  /** Changes the address, and keeps the screen. @param {string} address */
  relink(address) {
    // Without a connection too, so that what is done meanwhile is there afterwards.
    const isDrawn = drawn === location.href;
    if (this.signal.aborted && !isDrawn) return;
    history.replaceState(null, "", address);
    if (isDrawn) drawn = location.href;
  }

  /** Builds the screen anew from its address. */
  restart() {
    if (!this.signal.aborted) dispatchEvent(new HashChangeEvent("hashchange"));
  }

  /** Shows only why the screen cannot go on, unless it can later. @param {RequestError} error */
  fail(error) {
    if (error.code === "busy") return this.#onBreak(Promise.resolve(inWords(error)));
    const back = html("a", { class: "button primary", href: link() }, "Back to the start");
    const title = "This cannot be shown";
    this.show(title, html("section", { class: "card lone" }, html("h1", {}, title), html("p", {}, inWords(error)), back));
    this.end();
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
