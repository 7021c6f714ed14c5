// Game files, which the engine reads, and records, which are replayed by sending their lines.

import { RequestError, request } from "./connection.js";
import { html } from "./dom.js";

/** @import { GameFile, Move, State } from "./types.d.ts" */
/** @import { Connection } from "./connection.js" */
/** @typedef {{command: string, text: string}} Line */

/** The most that `load` takes as data. */
const MAX_BYTES = 1 << 20;

/** What one request holds of a file. In base64 it is half the longest request. */
const PART_BYTES = 24 << 10;

/** @param {File} file @returns {Promise<GameFile>} */
export async function readGameFile(file) {
  if (file.size > MAX_BYTES) throw new RequestError("too-long", `${file.name} is over the limit of 1 MiB`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const part = (/** @type {number} */ index) => btoa(String.fromCharCode(...bytes.subarray(index * PART_BYTES, (index + 1) * PART_BYTES)));
  return { name: file.name, parts: Array.from({ length: Math.ceil(bytes.length / PART_BYTES) || 1 }, (_, index) => part(index)) };
}

/**
 * Has the connection's own engine load a file, and gives the lines of its record.
 * @param {Connection} connection @param {GameFile} file @returns {Promise<string[]>}
 */
export async function recordOf(connection, { name, parts }) {
  for (const [index, data] of parts.entries()) {
    await connection.send(request("load", name, { data, more: index + 1 < parts.length ? "yes" : undefined }));
  }
  return (await connection.send("record")).text;
}

/** @param {{game: string, variant: string}} played @param {string[]} lines */
export function download({ game, variant }, lines) {
  const href = URL.createObjectURL(new Blob([`${lines.join("\n").trimEnd()}\n`], { type: "application/octet-stream" }));
  html("a", { href, download: `${game}-${variant}.fog` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The requests among the lines of a record that the engine wrote. @param {string[]} texts @returns {Line[]} */
export const requestsOf = (texts) => texts.filter((text) => !text.startsWith("#")).map((text) => ({ command: text.split(" ")[0], text }));

/** Sends lines without waiting between them. @param {Connection} connection @param {Line[]} lines */
const sendAll = (connection, lines) => Promise.all(lines.map(({ text }) => connection.send(text)));

/**
 * Plays a whole record on the connection's own engine.
 * @param {Connection} connection @param {Line[]} lines
 * @returns {Promise<{game: string, variant: string, moves: Move[], last: State}>}
 */
export async function playRecord(connection, lines) {
  const replies = await sendAll(connection, lines);
  const moves = replies.filter((_, index) => lines[index].command === "move");
  return { game: replies[0].game, variant: replies[0].variant, moves, last: await connection.send("status") };
}

/** Holds a record's game at any ply, by sending moves and `undo`. */
export class Playhead {
  #connection;
  #opening;
  #moves;
  /** Where the engine's game stands, when that is known. @type {number | undefined} */
  #ply;

  /** @param {Connection} connection @param {Line[]} lines */
  constructor(connection, lines) {
    this.#connection = connection;
    this.#opening = lines.filter(({ command }) => ["new", "setup", "position"].includes(command));
    this.#moves = lines.filter(({ command }) => command === "move");
  }

  /** @param {number} ply */
  async seek(ply) {
    const from = this.#ply;
    this.#ply = undefined;
    if (from === undefined) await sendAll(this.#connection, [...this.#opening, ...this.#moves.slice(0, ply)]);
    else if (ply < from) await this.#connection.send(`undo ${from - ply}`);
    else await sendAll(this.#connection, this.#moves.slice(from, ply));
    this.#ply = ply;
  }

  /** After requests from elsewhere, the next seek starts afresh. */
  invalidate() {
    this.#ply = undefined;
  }
}
