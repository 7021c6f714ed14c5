// The study that is being worked on, with the way back. It outlasts a reload.

import { Draft } from "../../storage.js";
import { addressOf } from "./study.js";

/** @import { Position, Study } from "../../types.d.ts" */

const MAX_UNDO = 200;

export class Worksheet {
  #draft = new Draft("analysis");
  /** What each edit has replaced. @type {Study[]} */
  #earlier;

  /** @param {Study} study @param {boolean} isAlwaysEditing */
  constructor(study, isAlwaysEditing) {
    const kept = this.#draft.get("work")?.address === addressOf(study) ? this.#draft.get("work") : undefined;
    this.study = study;
    this.isEditing = isAlwaysEditing || kept?.isEditing === true;
    /** The editor's. @type {string | undefined} */
    this.tool = kept?.tool;
    this.#earlier = kept?.earlier ?? [];
  }

  get canTakeBack() {
    return this.study.ply > 0 || this.#earlier.length > 0;
  }

  /** Takes back the last move on the board, or with none there the last edit. */
  takeBack() {
    const { study } = this;
    this.study = study.ply > 0 ? { ...study, ply: study.ply - 1 } : (this.#earlier.pop() ?? study);
  }

  /** Starts afresh from a position. @param {Position} position */
  edit(position) {
    this.#earlier = [...this.#earlier, this.study].slice(-MAX_UNDO);
    this.study = { ...this.study, position, moves: [], ply: 0 };
  }

  /**
   * The study after a move. Unless that is the line's next, the rest of the line goes.
   * @param {string} move @param {boolean} isRefereed If not, a move may have another answer than the line has.
   * @returns {Study}
   */
  after(move, isRefereed) {
    const { moves, ply } = this.study;
    const next = isRefereed ? moves[ply]?.split(":")[0] : moves[ply];
    return { ...this.study, moves: next === move ? moves : [...moves.slice(0, ply), move], ply: ply + 1 };
  }

  /** Gives the address under which it is kept. */
  keep() {
    const address = addressOf(this.study);
    this.#draft.set("work", { address, isEditing: this.isEditing, tool: this.tool, earlier: this.#earlier });
    return address;
  }
}
