// Records as files, and as requests: to open one is to send its lines.

import { RequestError } from "./connection.js";
import { html } from "./dom.js";

/** @import { Move, State } from "./types.d.ts" */
/** @import { Connection } from "./connection.js" */
/** @typedef {{number: number, command: string, text: string}} Line */

/** Ten times the record of a Stratego game of 2,000 plies. */
const MAX_BYTES = 1 << 20;

/** A file from a stranger must not make this browser say anything else to the server. */
const COMMANDS = ["new", "setup", "commit", "move", "resign", "end"];

/** @param {File} file */
export async function readRecordFile(file) {
  if (file.size > MAX_BYTES) throw new RequestError("too-long", `${file.name} is over the limit of 1 MiB for a record`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  return new TextDecoder(encoding).decode(bytes);
}

/** @param {{game: string, variant: string}} played @param {string[]} lines */
export function download({ game, variant }, lines) {
  const href = URL.createObjectURL(new Blob([`${lines.join("\n").trimEnd()}\n`], { type: "application/octet-stream" }));
  html("a", { href, download: `${game}-${variant}.fog` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The requests among a record's lines. @param {string[]} texts @returns {Line[]} */
export function requestsOf(texts) {
  const version = /^\s*# fogline record (\d+)\s*$/.exec(texts[0])?.[1] ?? "1";
  if (version !== "1") throw new RequestError("unsupported", `this record has format ${version}; this page reads 1`);
  const lines = texts.flatMap((text, index) => {
    const command = /^(?:@\S*\s+)?([^#]\S*)/.exec(text.trim())?.[1].toLowerCase();
    return command ? { number: index + 1, command, text: text.trim() } : [];
  });
  const invalid = lines.find(({ command }, index) => !COMMANDS.includes(command) || (command === "new") !== (index === 0));
  if (invalid || lines.length === 0) {
    throw new RequestError("denied", `line ${invalid?.number ?? 1}: a record has one new, and then only setup, commit, move, resign and end`);
  }
  return lines;
}

/** Sends lines without waiting between them, and names the first that fails. @param {Connection} connection @param {Line[]} lines */
export function sendAll(connection, lines) {
  const send = (/** @type {Line} */ { number, text }) =>
    connection.send(text).catch((error) => {
      throw error instanceof RequestError ? new RequestError(error.code, `line ${number}: ${error.message}`) : error;
    });
  return Promise.all(lines.map(send));
}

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
    this.#opening = lines.filter(({ command }) => command === "new" || command === "setup");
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
