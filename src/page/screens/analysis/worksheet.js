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

  /** The study after a move. Unless that is the line's next, the rest of the line goes. @param {string} move @returns {Study} */
  after(move) {
    const { moves, ply } = this.study;
    return { ...this.study, moves: moves[ply]?.split(":")[0] === move ? moves : [...moves.slice(0, ply), move], ply: ply + 1 };
  }

  /** Gives the address under which it is kept. */
  keep() {
    const address = addressOf(this.study);
    this.#draft.set("work", { address, isEditing: this.isEditing, earlier: this.#earlier });
    return address;
  }
}
