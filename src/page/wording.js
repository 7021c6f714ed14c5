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

/** @param {RequestError} error @param {Record<string, string>} [here] What some codes mean where it happened. */
export function inWords({ code, message }, here = {}) {
  if (code === "page") return message;
  if (code === "busy") return sentence(`the server is busy: ${message}`);
  // Advice that names a key is for those who type requests.
  return here[code] ?? BY_CODE[code] ?? sentence(message.replace(/[:;] [^:;]*\b[a-z-]+=[^:;]*$/, ""));
}
