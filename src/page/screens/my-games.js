// This browser's games, each with its result and what can be done with it.

import { link } from "../context.js";
import { html, setChildren } from "../dom.js";
import { namesAt } from "../games.js";
import { Notice } from "../notice.js";
import { download } from "../record.js";
import { expecting, ignoring, request } from "../request.js";
import { forgetSeat, noteProgress, savedSeats } from "../seats.js";
import { askForRematch } from "./rematch.js";

/** @import { Connection } from "../connection.js" */
/** @import { ScreenContext } from "../context.js" */
/** @import { SavedSeat, Table } from "../types.d.ts" */

const DATE = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {ScreenContext} context @param {number} most */
export function myGames(context, most = Infinity) {
  const games = savedSeats().slice(0, most);
  const rows = new Map(games.map((saved) => [saved, html("li")]));
  for (const [saved, row] of rows) showGame(context, row, saved, "In progress");
  /** @param {Connection} connection @param {[SavedSeat, HTMLElement]} game */
  const update = async (connection, [saved, row]) => {
    const table = await lookAt(connection, saved).catch((error) => (error.code === "not-found" ? showGone(row, saved) : ignoring("busy", "io")(error)));
    if (!table) return;
    noteProgress(saved, table);
    showGame(context, row, savedSeats().find(({ token }) => token === saved.token) ?? saved, standing(table, saved.seat));
  };
  const updateAll = async (/** @type {Connection} */ connection) => {
    /** @type {[SavedSeat, HTMLElement][]} */
    const elsewhere = [];
    /** The names of other servers that cannot be reached. Each is tried once. */
    const down = new Set();
    for (const game of rows) if (await update(connection, game).catch(expecting("denied"))) elsewhere.push(game);
    for (const game of elsewhere) {
      const [server] = game[0].table.split("-");
      if (!down.has(server)) await context.briefly((other) => update(other, game).catch(ignoring("denied")), game[0].table, () => {}).catch(() => down.add(server));
    }
    const hasRematch = games.some((saved) => saved.awaitsRematch) && savedSeats()[0]?.token !== games[0].token;
    if (hasRematch) context.restart();
  };
  if (games.length > 0) context.briefly(updateAll);
  return html("ul", { class: "my-games" }, ...rows.values(), games.length === 0 && html("li", { class: "none" }, "No game has been played in this browser yet."));
}

/**
 * A game may have ended since it was last seen, or have a rematch. Watching starts no clock, but only the token proves that a result is this seat's.
 * @param {Connection} connection @param {SavedSeat} saved @returns {Promise<Table>}
 */
async function lookAt(connection, saved) {
  const leave = () => connection.send("leave");
  const seen = await connection.send(request("watch", saved.table)).finally(leave);
  if (seen.state !== "over" && !saved.result) return seen;
  const table = await connection.send(request("rejoin", saved.token));
  const isAgreed = saved.awaitsRematch && table.rematch?.length === 2;
  await Promise.resolve(isAgreed && askForRematch(connection, saved).catch(ignoring("not-found"))).finally(leave);
  return table;
}

/** @param {Table} table @param {number} seat */
const standing = ({ state, turn }, seat) => (state === "setup" ? "Not yet begun" : turn === seat ? "Your move" : "In progress");

/** @param {SavedSeat} saved @param {string} how */
const about = ({ title, against, started }, how) =>
  html("div", {}, html("b", {}, title), html("span", {}, how), html("small", {}, "against ", html("bdi", {}, against), started !== undefined && ` · ${DATE.format(started)}`));

/** @param {ScreenContext} context @param {HTMLElement} row @param {SavedSeat} saved @param {string} progress */
function showGame(context, row, saved, progress) {
  const { table, seat, result } = saved;
  const description = about(saved, result ?? progress);
  // Buttons that stay the same are kept, as one may be half pressed.
  if (row.dataset.result === (result ?? "")) return row.firstElementChild?.replaceWith(description);
  row.dataset.result = result ?? "";
  const notice = new Notice();
  const save = async (/** @type {Connection} */ connection) => {
    const names = namesAt(await connection.send(request("rejoin", saved.token)));
    download({ record: (await connection.send("record")).text, names, seat });
  };
  const open = html("a", { class: "button", href: link(result ? "review" : "play", table, seat) }, result ? "Review" : "Go on");
  const saver = result !== undefined && notice.button("Download", () => context.briefly(save, table), "quiet");
  const again = result !== undefined && html("a", { class: "button quiet", href: link("play", table, seat) }, "Play again");
  setChildren(row, description, html("div", { class: "actions" }, open, saver, again), notice.element);
}

/** @param {HTMLElement} row @param {SavedSeat} saved */
function showGone(row, saved) {
  const remove = () => {
    forgetSeat(saved);
    row.closest("main")?.focus({ preventScroll: true });
    row.remove();
  };
  setChildren(row, about(saved, `${saved.result ? `${saved.result}. ` : ""}No longer on the server`), new Notice().button("Remove", remove, "quiet"));
}
