// Where a shared link leads: the choice to join a table or to watch it.

import { request } from "../connection.js";
import { link } from "../context.js";
import { html } from "../dom.js";
import { rendererOf, titleOf } from "../games.js";
import { savedSeats } from "../storage.js";
import { nameField, nameIn, takeSeat } from "./seats.js";

/** @import { Table } from "../types.d.ts" */
/** @import { ScreenContext } from "../context.js" */

/** @param {ScreenContext} context */
export async function showInvitation(context, id = "") {
  const connection = await context.connect();
  /** @type {Table} */
  const table = await connection.send(request("watch", id));
  await connection.send("leave");
  const names = [table.name1, table.name2].filter((name) => name !== undefined);
  const open = names.length < 2 && table.state === "setup";
  const own = savedSeats().find((saved) => saved.table === id);
  const form = html(
    "form",
    { class: "card lone" },
    rendererOf(table.game).emblem(),
    html("h1", {}, titleOf(table)),
    html("p", {}, open ? `${names[0]} is waiting for an opponent.` : `At this table: ${names.join(" and ")}.`),
    open && nameField(),
    html(
      "div",
      { class: "actions" },
      open && html("button", { class: "primary" }, "Join the game"),
      own && html("a", { class: "button", href: link("play", id, own.seat) }, "Return to your seat"),
      html("a", { class: "button", href: link("watch", id) }, "Watch"),
    ),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    location.replace(takeSeat(await connection.send(request("join", id, { name: nameIn(form) }))));
  };
  context.show(titleOf(table), form);
}
