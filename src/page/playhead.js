// Holds a connection's own engine at any point of a game, by sending moves and `undo`.

import { queue } from "./sequencing.js";

/** @import { Connection } from "./connection.js" */

/** The requests that start a game, and those of its moves. @typedef {{opening: string[], moves: string[]}} Script */

/** @param {string[]} record The lines that the engine wrote. @returns {Script} */
export const scriptOf = (record) => ({
  opening: record.filter((line) => /^(new|setup|position) /.test(line)),
  moves: record.filter((line) => line.startsWith("move ")),
});

/** @param {Script} script @param {number} ply @returns {Script} */
export const upTo = ({ opening, moves }, ply) => ({ opening, moves: moves.slice(0, ply) });

export class Playhead {
  #connection;
  #enqueue = queue();
  /** What the engine has played, when that is known. @type {Script | undefined} */
  #played;

  /** @param {Connection} connection */
  constructor(connection) {
    this.#connection = connection;
  }

  /**
   * Plays a script, and asks the engine about where it ends.
   * @template T @param {Script} script @param {(send: (line: string) => Promise<any>) => Promise<T>} ask
   */
  at(script, ask) {
    const send = (/** @type {string} */ line) => this.#connection.send(line);
    return this.#enqueue(async () => {
      const lines = this.#wayTo(script);
      this.#played = undefined;
      await Promise.all(lines.map(send));
      this.#played = script;
      return ask(send);
    });
  }

  /** After requests from elsewhere, it starts afresh. */
  invalidate() {
    this.#enqueue(async () => (this.#played = undefined));
  }

  /** @param {Script} script */
  #wayTo({ opening, moves }) {
    const played = this.#played;
    if (played?.opening.join("\n") !== opening.join("\n")) return [...opening, ...moves];
    const parting = played.moves.findIndex((move, ply) => move !== moves[ply]);
    return parting < 0 ? moves.slice(played.moves.length) : [`undo ${played.moves.length - parting}`, ...moves.slice(parting)];
  }
}
