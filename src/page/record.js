// Game files: the engine reads them, and the page adds who played to those that it saves.

import { html } from "./dom.js";
import { PageError, RequestError, keysIn, request } from "./request.js";

/** @import { Connection } from "./connection.js" */
/** @import { SavedGame } from "./types.d.ts" */

/** The most that `load` takes as data. */
const MAX_BYTES = 1 << 20;

/** What one request holds of a file. In base64 it is half the longest request. */
const PART_BYTES = 24 << 10;

/** A comment, which the engine skips. JSON follows it. */
const PLAYERS = "# players ";

/** What a record was played by, and all the keys of its first line. @param {string[]} record */
export function termsIn(record) {
  const line = record.find((each) => each.startsWith("new ")) ?? "";
  const keys = keysIn(line);
  const rules = Object.fromEntries(Object.entries(keys).filter(([key]) => !["variant", "seat", "first", "seed"].includes(key)));
  return { game: line.split(" ")[1], variant: keys.variant, rules, keys };
}

/** Has the connection's own engine load a file. @param {Connection} connection @param {File} file @returns {Promise<SavedGame>} */
export async function readGameFile(connection, file) {
  if (file.size > MAX_BYTES) throw new PageError(`${file.name} is too large for a game: the limit is 1 MiB.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    for (let at = 0; at === 0 || at < bytes.length; at += PART_BYTES) {
      const data = btoa(String.fromCharCode(...bytes.subarray(at, at + PART_BYTES)));
      await connection.send(request("load", file.name, { data, more: at + PART_BYTES < bytes.length ? "yes" : undefined }));
    }
  } catch (error) {
    throw error instanceof RequestError ? new PageError(`This file cannot be opened. ${error.message}.`) : error;
  }
  const source = await textOf(file);
  return { record: (await connection.send("record")).text, source, ...playersIn(source) };
}

/** Unlike `Blob.text`, a reader heeds a byte-order mark. @param {File} file @returns {Promise<string>} */
function textOf(file) {
  const reader = new FileReader();
  reader.readAsText(file);
  return new Promise((resolve) => (reader.onloadend = () => resolve(String(reader.result))));
}

/** @param {string} text @returns {Pick<SavedGame, "names" | "seat">} */
function playersIn(text) {
  try {
    const { names, seat } = JSON.parse(new RegExp(`^\\s*${PLAYERS}(.*)`, "m").exec(text)?.[1] ?? "");
    return { names: [0, 1].map((at) => names[at].toString()), seat: seat === 2 ? 2 : 1 };
  } catch {
    return {};
  }
}

/** @param {SavedGame} game */
export function download({ record, names, seat }) {
  const lines = names ? record.toSpliced(1, 0, PLAYERS + JSON.stringify({ names, seat })) : record;
  const { game, variant } = termsIn(record);
  // Tells apart the games of one day between the same players.
  const checksum = [...record.join()].reduce((sum, letter) => (Math.imul(sum, 31) + letter.charCodeAt(0)) >>> 0, 0).toString(36);
  const words = [game, variant, ...(names ?? []).map((name) => name.slice(0, 20)), new Date().toLocaleDateString("sv"), checksum].join("-");
  const href = URL.createObjectURL(new Blob([`${lines.join("\n").trimEnd()}\n`], { type: "application/octet-stream" }));
  html("a", { href, download: `${words.replace(/[^\p{L}\p{N}]+/gu, "-")}.fog` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
