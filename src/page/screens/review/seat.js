// A player keeps the seat while reviewing the game, so as to see the other's offer of a rematch.

import { link } from "../../context.js";
import { html, setText } from "../../dom.js";
import { namesAt } from "../../games.js";
import { Notice } from "../../notice.js";
import { ignoring, request } from "../../request.js";
import { askForRematch, rematchStanding, takeRematchSeat } from "../rematch.js";

/** @import { ScreenContext } from "../../context.js" */
/** @import { SavedSeat, Table } from "../../types.d.ts" */

/** @typedef {{banner: HTMLElement, back: HTMLElement}} KeptSeat */

/** @param {ScreenContext} context @param {SavedSeat} saved @returns {Promise<KeptSeat | undefined>} */
export async function keepSeat(context, saved) {
  const connection = await context.connect();
  const table = await connection.send(request("rejoin", saved.token)).catch(ignoring("not-found", "busy", "io"));
  if (!table) return void connection.close();
  const goTo = (/** @type {string | undefined} */ address) => address && (location.hash = address);
  const [text, notice] = [html("p", { role: "status" }), new Notice()];
  const accept = notice.button("Play the rematch", async () => goTo(await askForRematch(connection, saved)), "primary");
  const banner = html("section", { class: "offer", "aria-label": "Offer" }, text, accept, notice.element);
  const show = (/** @type {Table} */ now) => {
    const standing = now.opponent !== "engine" && now.rematch?.length === 1 ? rematchStanding(now, namesAt(now)) : undefined;
    [banner.hidden, accept.hidden] = [!standing, standing?.isAwaited === true];
    setText(text, standing?.text ?? "");
  };
  connection.onEvent = async (event) => goTo(takeRematchSeat(saved, event)) ?? show(await connection.send("status"));
  show(table);
  return { banner, back: html("a", { class: "button quiet", href: link("play", saved.table, saved.seat) }, "Play again") };
}
