// Asks for a seat's review a few moves at a time, and shows it as it grows.

import { ignoring, request } from "../connection.js";
import { button, html, setChildren, setText } from "../dom.js";
import { signed } from "../format.js";
import { plot } from "./plot.js";

/** @import { ReviewedMove } from "../types.d.ts" */
/** @import { Connection } from "../connection.js" */
/** @typedef {{reviewed: ReviewedMove[], sound: number, unit: string, next: number}} Review */

const PLIES_AT_A_TIME = 12;
const BUSY_MILLISECONDS = 1000;
const WORST = 3;

/** A cost below this prints as 0.00. */
export const NEGLIGIBLE = 0.005;

export class Report {
  /** @type {Review[]} */
  #reviews = [1, 2].map(() => ({ reviewed: [], sound: 0, unit: "", next: 1 }));
  #connection;
  #plies;
  #seek;
  #totals = html("dl", { class: "totals" });
  #progress = html("p", { class: "progress" });
  #worst = html("div", { class: "worst" });

  /** @param {Connection} connection It holds the whole game. @param {number} plies @param {(ply: number) => void} seek */
  constructor(connection, plies, seek) {
    this.#connection = connection;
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

  /** Fetches the review of the next few plies, or backs off if the server is busy. @param {number} seat */
  async fetchMore(seat) {
    const review = this.of(seat);
    const to = review.next + PLIES_AT_A_TIME - 1;
    const reply = await this.#connection.send(request("review", { seat, from: review.next, to })).catch(ignoring("busy"));
    if (!reply) {
      await new Promise((resolve) => setTimeout(resolve, BUSY_MILLISECONDS));
      return;
    }
    const { played, preferred, costs, lucks } = reply;
    for (const [at, ply] of reply.plies.entries()) {
      review.reviewed.push({ ply, played: played[at], preferred: preferred[at], cost: costs[at], luck: lucks[at] });
    }
    review.sound += reply.sound;
    review.unit = reply.unit ?? review.unit;
    review.next = reply.resume ?? to + 1;
  }

  /** @param {number} seat */
  show(seat) {
    const { reviewed, sound, unit, next } = this.of(seat);
    const sum = (/** @type {"cost" | "luck"} */ part) => reviewed.reduce((total, move) => total + move[part], 0);
    const total = (/** @type {string} */ name, /** @type {string} */ value, /** @type {string} */ note) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value, html("small", {}, note)));
    setChildren(
      this.#totals,
      total("Skill", signed(-sum("cost")), unit),
      total("Luck", signed(sum("luck")), unit),
      total("Sound moves", String(sound), `of ${reviewed.length}`),
    );
    this.plot.draw(reviewed, unit);
    const complete = this.isComplete(seat);
    const meaning = "Skill is what the moves gave up beside the engine’s, on what was known then. Luck is what they brought beyond their promise.";
    setText(this.#progress, complete ? meaning : `Judging the moves: ply ${next} of ${this.#plies}…`);
    const worst = reviewed.filter(({ cost }) => complete && cost >= NEGLIGIBLE).sort((one, other) => other.cost - one.cost);
    const entry = (/** @type {ReviewedMove} */ { ply, played, cost }) => button(`Ply ${ply}: ${played} (${signed(-cost)})`, () => this.#seek(ply - 1));
    setChildren(this.#worst, worst.length > 0 && html("h2", {}, "Costliest moves"), ...worst.slice(0, WORST).map(entry));
  }
}
