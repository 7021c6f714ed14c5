// Agreeing on a rematch, for the screens on which that can happen.

import { noteProgress, takeSeat } from "../seats.js";

/** @import { Connection } from "../connection.js" */
/** @import { SavedSeat, Table } from "../types.d.ts" */

/** Keeps the seat at the new table, and gives its address. @param {SavedSeat} saved @param {{table: string, seat?: number, token?: string}} opened */
export const takeRematchSeat = (saved, { table, seat, token }) => (seat && token ? takeSeat({ ...saved, table, seat, token }) : undefined);

/** Gives the new seat's address once both have asked. @param {Connection} connection It is seated. @param {SavedSeat} saved */
export async function askForRematch(connection, saved) {
  const address = takeRematchSeat(saved, await connection.send("rematch"));
  noteProgress(saved, await connection.send("status"));
  return address;
}

/** Who has asked, as a player is told. @param {Table} table @param {string[]} names @returns {{text: string, isAwaited: boolean} | undefined} */
export function rematchStanding({ seat = 1, opponent, rematch = [] }, names) {
  const other = names[2 - seat];
  if (rematch.length === 0) return undefined;
  if (opponent === "engine") return { text: "This game has a rematch.", isAwaited: false };
  if (rematch.length === 2) return { text: "You have both asked for a rematch.", isAwaited: false };
  return rematch[0] === seat ? { text: `You have asked ${other} for a rematch.`, isAwaited: true } : { text: `${other} asks for a rematch.`, isAwaited: false };
}
