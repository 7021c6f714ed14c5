// Asks for a seat's review a few moves at a time, and shows it as it grows.

import { button, fill, html, write } from "../dom.js";
import { request, unless } from "../wire.js";
import { signed } from "../words.js";
import { plot } from "./plot.js";

/** @import { Verdict } from "../types.d.ts" */
/** @import { Wire } from "../wire.js" */
/** @typedef {{verdicts: Verdict[], sound: number, unit: string, next: number}} Review */

const PLIES_AT_A_TIME = 12;
const BUSY_MILLISECONDS = 1000;
const WORST = 3;

/** A cost below this prints as 0.00. */
export const NEGLIGIBLE = 0.005;

export class Report {
  /** @type {Review[]} */
  #reviews = [1, 2].map(() => ({ verdicts: [], sound: 0, unit: "", next: 1 }));
  #wire;
  #plies;
  #seek;
  #totals = html("dl", { class: "totals" });
  #progress = html("p", { class: "progress" });
  #worst = html("div", { class: "worst" });

  /** @param {Wire} wire It holds the whole game. @param {number} plies @param {(ply: number) => void} seek */
  constructor(wire, plies, seek) {
    this.#wire = wire;
    this.#plies = plies;
    this.#seek = seek;
    this.plot = plot(plies, seek);
    this.element = html("section", { class: "report", "aria-label": "Review" }, this.#totals, this.plot.element, this.#progress, this.#worst);
  }

  /** @param {number} seat */
  of(seat) {
    return this.#reviews[seat - 1];
  }

  /** @param {number} seat */
  isComplete(seat) {
    return this.of(seat).next > this.#plies;
  }

  /** Fetches the next few verdicts, or on a busy server only lets a moment pass. @param {number} seat */
  async extend(seat) {
    const review = this.of(seat);
    const to = review.next + PLIES_AT_A_TIME - 1;
    const reply = await this.#wire.ask(request("review", { seat, from: review.next, to })).catch(unless("busy"));
    if (!reply) {
      await new Promise((resolve) => setTimeout(resolve, BUSY_MILLISECONDS));
      return;
    }
    const { played, preferred, costs, lucks } = reply;
    for (const [at, ply] of reply.plies.entries()) {
      review.verdicts.push({ ply, played: played[at], preferred: preferred[at], cost: costs[at], luck: lucks[at] });
    }
    review.sound += reply.sound;
    review.unit = reply.unit ?? review.unit;
    review.next = reply.resume ?? to + 1;
  }

  /** @param {number} seat */
  show(seat) {
    const { verdicts, sound, unit, next } = this.of(seat);
    const sum = (/** @type {"cost" | "luck"} */ part) => verdicts.reduce((total, verdict) => total + verdict[part], 0);
    const total = (/** @type {string} */ name, /** @type {string} */ value, /** @type {string} */ note) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value, html("small", {}, note)));
    fill(
      this.#totals,
      total("Skill", signed(-sum("cost")), unit),
      total("Luck", signed(sum("luck")), unit),
      total("Sound moves", String(sound), `of ${verdicts.length}`),
    );
    this.plot.draw(verdicts, unit);
    const complete = this.isComplete(seat);
    const meaning = "Skill is what the moves gave up beside the engine’s, on what was known then. Luck is what they brought beyond their promise.";
    write(this.#progress, complete ? meaning : `Judging the moves: ply ${next} of ${this.#plies}…`);
    const worst = verdicts.filter(({ cost }) => complete && cost >= NEGLIGIBLE).sort((one, other) => other.cost - one.cost);
    const entry = (/** @type {Verdict} */ { ply, played, cost }) => button(`Ply ${ply}: ${played} (${signed(-cost)})`, () => this.#seek(ply - 1));
    fill(this.#worst, worst.length > 0 && html("h2", {}, "Costliest moves"), ...worst.slice(0, WORST).map(entry));
  }
}
