// Formats numbers, names and results for several screens.

/** @import { State, Table } from "./types.d.ts" */

/** @type {Record<string, string>} */
const REASONS = {
  "fleet-sunk": "The last ship has sunk.",
  flag: "The flag is taken.",
  "no-moves": "No move was left.",
  limit: "The game reached its limit of length.",
  resign: "The game was resigned.",
  time: "Time ran out.",
  forfeit: "The game was forfeited.",
  agreed: "The two sides agreed to it.",
};

/** @param {string} word */
export const capitalize = (word) => word.charAt(0).toUpperCase() + word.slice(1);

/** @param {number} chance */
export function percent(chance) {
  const whole = Math.round(chance * 100);
  if (whole === 0 && chance > 0) return "<1";
  return whole === 100 && chance < 1 ? ">99" : String(whole);
}

/** With a true minus sign. @param {number} amount */
export function signed(amount) {
  const size = Math.abs(amount).toFixed(2);
  return size === "0.00" ? size : (amount < 0 ? "−" : "+") + size;
}

/** The names at a table, and for a nameless seat that of its side. @param {Table} table @param {string[]} sides */
export const namesAt = (table, sides) =>
  [table.name1, table.name2].map((name, index) => {
    if (table.opponent === "engine" && name === "engine") return "Engine";
    return !name || name === "anonymous" ? sides[index] : name;
  });

/** @param {State} state @param {string[]} names @param {number} [you] */
export function outcome({ winner, reason = "" }, names, you) {
  const title = !winner ? "A draw" : winner === you ? "You win" : `${names[winner - 1]} wins`;
  return { title, detail: REASONS[reason] ?? reason };
}
