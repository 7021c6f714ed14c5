// Taking a place at a table, as a player or a watcher.

import { link } from "../../context.js";
import { profileOf, titleOf } from "../../games.js";
import { Notice } from "../../notice.js";
import { ignoring, request } from "../../request.js";
import { forgetSeat, seatAt } from "../../seats.js";
import { Draft } from "../../storage.js";
import { fetchRulebook, termsOf } from "../rulebook.js";

/** @import { Connection } from "../../connection.js" */
/** @import { ScreenContext } from "../../context.js" */
/** @import { Renderer, Rulebook, SavedSeat, Table } from "../../types.d.ts" */

/**
 * What the parts of a table's screen share.
 * @typedef {object} Sitting
 * @property {ScreenContext} context
 * @property {Connection} connection
 * @property {SavedSeat} [saved] Missing for a watcher.
 * @property {Table} table As it was last described.
 * @property {string} title
 * @property {Rulebook} book
 * @property {Renderer} renderer
 * @property {Draft} draft
 * @property {Notice} notice It is beside the board.
 * @property {() => Promise<void>} refresh Draws the table as it is now.
 */

/** @param {ScreenContext} context @param {string} id @param {string} [seat] @returns {Promise<Omit<Sitting, "refresh"> | undefined>} */
export async function sitDown(context, id, seat) {
  const saved = seat === undefined ? undefined : seatAt(id, Number(seat));
  if (seat !== undefined && !saved) return void location.replace(link("table", id));
  const connection = await context.connect();
  /** @type {Table | undefined} */
  const table = await (saved ? connection.send(request("rejoin", saved.token)).catch(ignoring("not-found")) : connection.send(request("watch", id)));
  if (!table) {
    // The invitation says whether the table is gone too, or only the seat.
    if (saved) forgetSeat(saved);
    return void location.replace(link("table", id));
  }
  // A new server gives old ids to new tables, but never an old token.
  const draft = new Draft(`${id} ${saved?.token.slice(-6)}`);
  // Kept, so that a return to a running clock does not wait behind other clients' work.
  const kept = saved && draft.get("rulebook");
  const [book, renderer] = await Promise.all([kept ?? fetchRulebook(connection, termsOf(table)), profileOf(table.game).renderer()]);
  draft.set("rulebook", book);
  return { context, connection, saved, table, title: titleOf(table, book.custom), book, renderer, draft, notice: new Notice() };
}
