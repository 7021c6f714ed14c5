// Ending a table and playing again: what a player may ask for, and what the other side has.

import { link } from "../../context.js";
import { button, html, setChildren, setText } from "../../dom.js";
import { keepingFocus } from "../../focus.js";
import { clockTime } from "../../format.js";
import { forgetSeat } from "../../seats.js";
import { askForRematch, rematchStanding, takeRematchSeat } from "../rematch.js";

/** @import { Sitting } from "./sitting.js" */

/** @typedef {[text: string, ...buttons: HTMLElement[]]} Prompt */

export class Offers {
  #text = html("p", { role: "status" });
  #countdown = html("span", { role: "timer" });
  #answers = html("div", { class: "actions" });
  /** What waits for an answer. */
  banner = html("section", { class: "offer", "aria-label": "Offer", hidden: true }, this.#text, this.#countdown, this.#answers);
  #isResigning = false;
  /** When the other seat may be claimed against, on `performance.now()`. @type {number | undefined} */
  #claimAt;
  /** The table of the rematch, for a watcher. @type {string | undefined} */
  #next;
  /** @type {string[]} */
  #names = [];
  #sitting;
  #buttons;
  #rescueFocus;

  /** @param {Sitting} sitting @param {() => void} rescueFocus */
  constructor(sitting, rescueFocus) {
    const { notice, connection, refresh } = (this.#sitting = sitting);
    this.#rescueFocus = rescueFocus;
    const sender = (/** @type {string} */ label, /** @type {string} */ line, kind = "") =>
      notice.button(label, () => connection.send(line).then(refresh), kind);
    this.#buttons = {
      undo: sender("Take back", "undo", "quiet"),
      draw: sender("Offer a draw", "draw", "quiet"),
      resign: button("Resign", () => this.#askToResign(true), "quiet"),
      cancel: notice.button("", () => this.#cancel(), "quiet"),
      rematch: notice.button("Rematch", () => this.#rematch(), "primary"),
      confirm: sender("Yes, resign", "resign", "primary"),
      playOn: button("Play on", () => this.#askToResign(false)),
      accept: sender("Accept the draw", "draw", "primary"),
      decline: sender("Decline", "draw no"),
      withdraw: sender("Withdraw it", "draw no"),
      claim: sender("", "claim", "primary"),
      again: notice.button("Play the rematch", () => this.#rematch(), "primary"),
      follow: button("Watch the rematch", () => (location.hash = link("watch", this.#next ?? "")), "primary"),
    };
    const { undo, draw, resign, cancel, rematch } = this.#buttons;
    this.requests = [undo, draw, resign, cancel];
    this.rematch = rematch;
  }

  /** @param {string[]} names @param {boolean} hasMoved Whether this seat has. @param {number} at When the table was so. */
  show(names, hasMoved, at) {
    const { seat, state, opponent, base, offer, host, claim, rematch, name1, name2 } = this.#sitting.table;
    const [isPlaying, isEngine] = [seat !== undefined && state === "playing", opponent === "engine"];
    const { undo, draw, resign, cancel, claim: claimer } = this.#buttons;
    undo.hidden = !(isPlaying && isEngine && !base && hasMoved);
    draw.hidden = !(isPlaying && !isEngine && !offer);
    resign.hidden = !isPlaying;
    cancel.hidden = !(seat && state === "setup");
    this.rematch.hidden = !(seat && state === "over" && !rematch && name1 !== undefined && name2 !== undefined);
    setText(cancel, host === seat ? "Cancel the table" : "Give up your seat");
    setText(claimer, state === "setup" ? "Free the seat" : "Claim the win");
    [this.#names, this.#claimAt] = [names, claim === undefined ? undefined : at + claim];
    this.tick();
  }

  /** Follows the opening of a rematch. @param {{table: string, seat?: number, token?: string}} opened */
  rematchOpened(opened) {
    const { saved } = this.#sitting;
    const address = saved && takeRematchSeat(saved, opened);
    if (address) location.hash = address;
    else this.#next = opened.table;
  }

  tick() {
    const [text, ...buttons] = this.#prompt() ?? [""];
    const wait = buttons.length === 0 ? (this.#claimAt ?? 0) - performance.now() : 0;
    setText(this.#countdown, wait > 0 ? clockTime(wait) : "");
    if (text === this.#text.textContent) return;
    const change = () => {
      this.banner.hidden = !text;
      setText(this.#text, text);
      setChildren(this.#answers, ...buttons);
    };
    keepingFocus(change, this.#rescueFocus);
    if (buttons.length > 0) this.banner.scrollIntoView({ block: "nearest" });
  }

  /** @returns {Prompt | undefined} */
  #prompt() {
    const { seat, state, offer } = this.#sitting.table;
    const [names, buttons] = [this.#names, this.#buttons];
    if (!seat) return this.#watchersPrompt();
    const other = names[2 - seat];
    if (state === "playing" && this.#isResigning) return ["Resign this game?", buttons.confirm, buttons.playOn];
    const rematch = rematchStanding(this.#sitting.table, names);
    if (rematch) return rematch.isAwaited ? [rematch.text] : [rematch.text, buttons.again];
    if (this.#claimAt !== undefined && this.#claimAt <= performance.now()) return [`${other} has been away for too long.`, buttons.claim];
    if (offer) return offer === seat ? ["You have offered a draw.", buttons.withdraw] : [`${other} offers a draw.`, buttons.accept, buttons.decline];
    if (this.#claimAt !== undefined) return [`${other} is away. You may ${state === "setup" ? "free the seat" : "claim the win"} in`];
  }

  /** @returns {Prompt | undefined} */
  #watchersPrompt() {
    const [{ offer, rematch = [] }, names] = [this.#sitting.table, this.#names];
    if (this.#next) return ["They are playing again.", this.#buttons.follow];
    if (rematch.length > 0) return [rematch.length > 1 ? "They are playing again, at a table of their own." : `${names[rematch[0] - 1]} asks for a rematch.`];
    if (offer) return [`${names[offer - 1]} offers a draw.`];
  }

  /** @param {boolean} isResigning */
  #askToResign(isResigning) {
    this.#isResigning = isResigning;
    this.tick();
    (isResigning ? this.#buttons.playOn : this.#buttons.resign).focus();
  }

  async #cancel() {
    const { connection, saved } = this.#sitting;
    await connection.send("cancel");
    if (saved) forgetSeat(saved);
    location.replace(link());
  }

  async #rematch() {
    const { connection, saved, refresh } = this.#sitting;
    const address = saved && (await askForRematch(connection, saved));
    if (address) location.hash = address;
    else await refresh();
  }
}
