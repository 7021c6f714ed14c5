// One stay on one screen. It owns the screen's connections and timers, and ends them all.

import { byId, fill } from "./dom.js";
import { logLine } from "./traffic.js";
import { Closed, Wire } from "./wire.js";

export class Visit {
  /** Called after a request typed by hand, which may have changed what the screen shows. */
  onTyped = () => {};
  /** @type {Wire[]} */
  #wires = [];
  #ending = new AbortController();
  #onLost;

  /** @param {() => void} onLost Called when a connection breaks. */
  constructor(onLost) {
    this.#onLost = onLost;
  }

  /** Aborts when the visit ends. */
  get signal() {
    return this.#ending.signal;
  }

  async connect() {
    if (this.signal.aborted) throw new Closed();
    const wire = new Wire(logLine, () => this.signal.aborted || this.#onLost());
    this.#wires.push(wire);
    await wire.open();
    return wire;
  }

  /** Sends a line that was typed by hand. @param {string} line */
  async type(line) {
    const reply = await (this.#wires[0] ?? (await this.connect())).ask(line);
    this.onTyped();
    return reply;
  }

  /** @param {string} title @param {HTMLElement} content */
  show(title, content) {
    if (this.signal.aborted) return;
    document.title = `${title} – Fogline`;
    byId("offline").hidden = true;
    fill(byId("screen"), content);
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
    this.#ending.abort();
    for (const wire of this.#wires) wire.close();
  }
}

/** The address of a screen. It never holds a token. @param {(string | number)[]} parts */
export const link = (...parts) => `#/${parts.map(encodeURIComponent).join("/")}`;
