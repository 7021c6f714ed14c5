// The seats that this browser has taken, with their tokens and how their games stand.

import { link } from "./context.js";
import { outcome } from "./format.js";
import { namesAt } from "./games.js";
import { getStored, setStored } from "./storage.js";

/** @import { SavedSeat, Table } from "./types.d.ts" */

const MAX_SAVED_SEATS = 100;

/** Newest first. */
export const savedSeats = () => getStored("tickets") ?? [];

/** @param {string} table @param {number} [seat] By default either. */
export const seatAt = (table, seat) => savedSeats().find((saved) => saved.table === table && saved.seat === (seat ?? saved.seat));

/** Keeps a token, and gives the address of its seat. @param {Omit<SavedSeat, "started">} taken */
export function takeSeat({ table, seat, token, title, against }) {
  if (!savedSeats().some((saved) => saved.token === token)) {
    const others = savedSeats().filter((saved) => saved.table !== table || saved.seat !== seat);
    setStored("tickets", [{ table, seat, token, title, against, started: Date.now() }, ...others].slice(0, MAX_SAVED_SEATS));
  }
  return link("play", table, seat);
}

/** @param {Table} table @param {number} seat */
export function opponentAt(table, seat) {
  const name = [table.name1, table.name2][2 - seat];
  if (table.opponent === "engine") return `the engine (${table.level})`;
  return name && name !== "anonymous" ? name : "a friend";
}

/** Notes how a seat's game stands. @param {SavedSeat} saved @param {Table} table */
export function noteProgress({ token, seat }, table) {
  const result = table.state === "over" ? outcome(table, namesAt(table), seat) : undefined;
  const progress = { against: opponentAt(table, seat), result, awaitsRematch: table.rematch?.join() === String(seat) && table.opponent !== "engine" };
  const noted = (/** @type {SavedSeat} */ each) => (each.token === token ? { ...each, ...progress } : each);
  setStored("tickets", savedSeats().map(noted));
}

/** @param {SavedSeat} saved */
export function forgetSeat(saved) {
  setStored("tickets", savedSeats().filter(({ token }) => token !== saved.token));
}
