// Refusals in a player's words. Where the cause lies in the rules, only the engine knows it, and its message is tidied.

import { sentence } from "./format.js";

/** @import { RequestError } from "./request.js" */

/** @type {Record<string, string>} */
const BY_CODE = {
  "not-your-turn": "It is not your turn.",
  "game-over": "The game is over.",
  "not-found": "This table is gone: it was cancelled, or stood empty for too long.",
  denied: "That is not possible at this table now.",
  hidden: "That stays hidden until the game is over.",
  io: "The server could not save that, so nothing has changed. Try again in a moment.",
  "too-long": "That is too long for the server to read.",
};

/** What the engine says to those who type requests, and what a player is told instead. @type {[RegExp, string][]} */
const GLOSSARY = [
  [/: with touch=no not even corners may meet/, ": ships may not touch, even at a corner"],
  [/ with touch=no/, " without touching"],
  [/it belongs in sunk/, "mark it as a sink"],
  [/^sunk (\S+):/, "the sink at $1:"],
  [/^primary: /, "on your own grid, "],
  [/X is only for .*/, "only one side can have hidden pieces"],
  [/add numbering=modern/, "switch Modern numbers on"],
  [/use numbering=classic/, "switch Modern numbers off"],
  [/ squares with commas/, " shots"],
  [/, joined by \/|\s\(--[\w-]+\)/g, ""],
  [/[:;] [^:;]*\b[a-z-]+=[^:;]*$/, ""],
];

/** @param {string} message The engine's. */
export const plainly = (message) => sentence(GLOSSARY.reduce((text, [pattern, words]) => text.replace(pattern, words), message));

/** @param {RequestError} error @param {Record<string, string>} [here] What some codes mean where it happened. */
export function inWords({ code, message }, here = {}) {
  if (code === "page") return message;
  if (code === "busy") return `The server is busy. ${plainly(message)}`;
  return here[code] ?? BY_CODE[code] ?? plainly(message);
}
