// Formats numbers, names and results for several screens.

/** @import { State } from "./types.d.ts" */

/** Each is told of the loser. @type {Record<string, (who: string, whose: string) => string>} */
const DEFEATS = {
  "fleet-sunk": (_, whose) => `${whose} fleet was sunk`,
  flag: (_, whose) => `${whose} flag was taken`,
  "no-moves": (who) => `${who} had no move left`,
  resign: (who) => `${who} resigned`,
  time: (_, whose) => `${whose} time ran out`,
  forfeit: (who) => `${who} forfeited the game`,
};

/** @type {Record<string, string>} */
const DRAWS = { limit: "the game reached its limit of length", agreed: "both sides agreed to it", "no-moves": "neither side had a move left" };

/** @param {string} word */
export const capitalize = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** Some of the engine's words, as the page writes a sentence. @param {string} text */
export const sentence = (text) =>
  capitalize(text.replace(/\b(RED|BLUE)\b/g, (side) => capitalize(side.toLowerCase())).replace(/'s\b/g, "’s").replace(/\.?$/, "."));

/** @param {number} chance */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1";
  return whole === 100 && chance < 1 ? ">99" : String(whole);
}

/** With a true minus sign. @param {number} amount */
export function signed(amount, places = 2) {
  const size = Math.abs(amount).toFixed(places);
  return Number(size) === 0 ? size : (amount < 0 ? "−" : "+") + size;
}

/** As minutes and seconds. @param {number} milliseconds */
export function clockTime(milliseconds) {
  const seconds = Math.ceil(milliseconds / 1000);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** @param {{base?: number, increment?: number}} table In milliseconds. */
export function timeControl({ base, increment = 0 }) {
  if (!base) return "No clock";
  return `${base % 60_000 ? `${base / 1000} s` : `${base / 60_000} min`} + ${increment / 1000} s`;
}

/** Who won and why, as it is told to the seat `you`. @param {State} state @param {string[]} names @param {number} [you] */
export function outcome({ winner, reason = "" }, names, you) {
  if (!winner) return `A draw: ${DRAWS[reason] ?? reason}`;
  const loser = names[2 - winner];
  const why = you === 3 - winner ? DEFEATS[reason]?.("you", "your") : DEFEATS[reason]?.(loser, `${loser}’s`);
  return `${you ? (you === winner ? "You win" : "You lost") : `${names[winner - 1]} wins`}: ${why ?? reason}`;
}
