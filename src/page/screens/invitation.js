// Where a shared link leads: the choice to join a table or to watch it.

import { html } from "../dom.js";
import { drawingOf, titleOf } from "../games.js";
import { tickets } from "../store.js";
import { link } from "../visit.js";
import { request } from "../wire.js";
import { nameField, nameIn, takeSeat } from "./seats.js";

/** @import { Table } from "../types.d.ts" */
/** @import { Visit } from "../visit.js" */

/** @param {Visit} visit */
export async function showInvitation(visit, id = "") {
  const wire = await visit.connect();
  /** @type {Table} */
  const table = await wire.ask(request("watch", id));
  await wire.ask("leave");
  const names = [table.name1, table.name2].filter((name) => name !== undefined);
  const open = names.length < 2 && table.state === "setup";
  const own = tickets().find((ticket) => ticket.table === id);
  const form = html(
    "form",
    { class: "card lone" },
    drawingOf(table.game).emblem(),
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
    location.replace(takeSeat(await wire.ask(request("join", id, { name: nameIn(form) }))));
  };
  visit.show(titleOf(table), form);
}
