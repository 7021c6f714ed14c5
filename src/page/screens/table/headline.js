// How a table stands, and what to do there, in words.

import { outcome } from "../../format.js";

/** @import { View } from "../../types.d.ts" */
/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting @param {string[]} names @param {View} view @returns {[headline: string, instructions?: string]} */
export function headline({ table, renderer: { instructions } }, names, view) {
  const { seat, state, turn = 1, ready } = table;
  if (state === "over") return [outcome(table, names, seat)];
  if (state === "playing") return turn === seat ? ["Your move", instructions.move(view)] : [`${names[turn - 1]} to move`];
  if (seat && !ready.includes(seat)) {
    const isAwaited = table.opponent !== "engine" && ready.length > 0;
    return [isAwaited ? `Set up your side: ${names[2 - seat]} is ready` : "Set up your side", instructions.arrange];
  }
  if (table.name1 === undefined || table.name2 === undefined) return ["Waiting for an opponent", "Send a friend the link to this table."];
  return ["Waiting for the start", "The game begins when both sides are set up."];
}
