// Asks for a seat's review a few moves at a time, and shows it as it grows.

import { button, html, setChildren, setText } from "../../dom.js";
import { percent, signed } from "../../format.js";
import { ignoring, request } from "../../request.js";
import { sleep } from "../../sequencing.js";
import { Plot } from "./plot.js";

/** @import { Connection } from "../../connection.js" */
/** @import { Draft } from "../../storage.js" */
/** @import { ReviewedMove, State } from "../../types.d.ts" */
/** @import { Point } from "./plot.js" */
/** @typedef {{reviewed: ReviewedMove[], sound: number, unit: string, next: number}} Review */

/** `tell` has the gist of the plies after `from`, up to `to`. @typedef {{last: State, names: string[], tell(from: number, to: number): string}} Story */

const PLIES_AT_A_TIME = 12;
const BUSY_MILLISECONDS = 1000;

/** As in the engine's own text. Its `turning` cannot be used, since it covers one request. */
const [FEW, LEAST_SWING] = [3, 0.05];

/** A cost below this prints as 0.00. */
export const NEGLIGIBLE = 0.005;

export class Report {
  /** @type {Review[]} */
  #reviews;
  #connection;
  #story;
  #last;
  #draft;
  #seek;
  #chances;
  #totalsPlot;
  #turning = html("div", { class: "moments turning-points" });
  #whose = html("h2");
  #totals = html("dl", { class: "totals" });
  #progress = html("p", { class: "progress" });
  #worst = html("div", { class: "moments" });

  /** @param {Connection} connection It holds the whole game. @param {Story} story @param {Draft} draft @param {(ply: number) => void} seek */
  constructor(connection, story, draft, seek) {
    const { last } = (this.#story = story);
    this.#connection = connection;
    this.#last = last;
    this.#draft = draft;
    this.#seek = seek;
    this.#reviews = draft.get("reviews") ?? [1, 2].map(() => ({ reviewed: [], sound: 0, unit: "", next: 1 }));
    this.#chances = new Plot(last.ply, seek);
    this.#totalsPlot = new Plot(last.ply, seek);
    const parts = [this.#turning, this.#whose, this.#chances.element, this.#totals, this.#totalsPlot.element, this.#progress, this.#worst];
    this.element = html("section", { class: "report", "aria-label": "Review" }, ...parts);
  }

  /** @param {number} seat */
  of(seat) {
    return this.#reviews[seat - 1];
  }

  /** @param {number} seat */
  isComplete(seat) {
    return this.of(seat).next > this.#last.ply;
  }

  /** @param {number} ply */
  mark(ply) {
    for (const plot of [this.#chances, this.#totalsPlot]) plot.mark(ply);
  }

  /** Fetches the review of the next few plies, or backs off if the server is busy. @param {number} seat */
  async fetchMore(seat) {
    const review = this.of(seat);
    const to = review.next + PLIES_AT_A_TIME - 1;
    const reply = await this.#connection.send(request("review", { seat, from: review.next, to })).catch(ignoring("busy"));
    if (!reply) return sleep(BUSY_MILLISECONDS);
    const { played, preferred, costs, lucks, wins } = reply;
    for (const [at, ply] of reply.plies.entries()) {
      review.reviewed.push({ ply, played: played[at], preferred: preferred[at], cost: costs[at], luck: lucks[at], win: wins?.[at] ?? 0.5 });
    }
    review.sound += reply.sound;
    review.unit = reply.unit ?? review.unit;
    review.next = reply.resume ?? to + 1;
    this.#draft.set("reviews", this.#reviews);
  }

  /** @param {number} seat */
  show(seat) {
    const { reviewed, sound, unit, next } = this.of(seat);
    const isComplete = this.isComplete(seat);
    this.#showChances(seat, isComplete);
    const sum = (/** @type {"cost" | "luck"} */ part) => reviewed.reduce((total, move) => total + move[part], 0);
    const total = (/** @type {string} */ name, /** @type {string} */ value, /** @type {string} */ note) =>
      html("div", {}, html("dt", {}, name), html("dd", {}, value, html("small", {}, note)));
    setChildren(this.#totals, total("Skill", signed(-sum("cost")), unit), total("Luck", signed(sum("luck")), unit), total("Sound moves", String(sound), `of ${reviewed.length}`));
    this.#totalsPlot.drawTotals(reviewed, unit);
    const meaning = "Skill is what the moves gave up beside the engine’s, on what was known then. Luck is how much better or worse than expected they turned out.";
    setText(this.#progress, isComplete ? meaning : `Judging the moves: ply ${next} of ${this.#last.ply}…`);
    const worst = reviewed.filter(({ cost }) => isComplete && cost >= NEGLIGIBLE).sort((one, other) => other.cost - one.cost);
    const entries = worst.slice(0, FEW).map((move) => this.#moment(move, ` (${signed(-move.cost)})`));
    setChildren(this.#worst, worst.length > 0 && html("h2", {}, "Costliest moves"), ...entries);
  }

  /** @param {number} seat @param {boolean} isComplete */
  #showChances(seat, isComplete) {
    const [{ reviewed }, { state, winner, ply }] = [this.of(seat), this.#last];
    /** @type {Point[]} */
    const chances = reviewed.map((move) => [move.ply - 1, move.win]);
    if (isComplete && state === "over") chances.push([ply, winner ? Number(winner === seat) : 0.5]);
    const swings = chances.slice(1).map(([until, after], index) => ({ move: reviewed[index], until, after, size: Math.abs(after - reviewed[index].win) }));
    const largest = swings.filter(({ size }) => isComplete && size >= LEAST_SWING).sort((one, other) => other.size - one.size).slice(0, FEW);
    const entries = largest.sort((one, other) => one.move.ply - other.move.ply).map(({ move, until, after }) => {
      const entry = this.#moment(move, `, from ${percent(move.win)}% to ${percent(after)}%`);
      entry.append(html("small", {}, this.#story.tell(move.ply - 1, until)));
      return entry;
    });
    setText(this.#whose, `${this.#story.names[seat - 1]}’s chance of winning`);
    const none = html("p", { class: "none" }, isComplete ? "No move changed the chances much." : "They follow when every move is judged.");
    setChildren(this.#turning, html("h2", {}, "Turning points"), ...(entries.length > 0 ? entries : [none]));
    this.#chances.drawChances(chances, largest.map(({ move }) => [move.ply - 1, move.win]));
  }

  /** @param {ReviewedMove} move @param {string} note */
  #moment({ ply, played }, note) {
    return button(`Ply ${ply}: ${played}${note}`, () => this.#seek(ply - 1));
  }
}
