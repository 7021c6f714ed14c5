// Where a shared link leads: the terms of a table, and the choice to join it or to watch.

import { link } from "../context.js";
import { html, setText } from "../dom.js";
import { namesAt, profileOf, titleOf } from "../games.js";
import { Notice } from "../notice.js";
import { request } from "../request.js";
import { opponentAt, seatAt, takeSeat } from "../seats.js";
import { nameField, playerName } from "./name.js";
import { briefing, fetchRulebook, rulesPanel, termsOf } from "./rulebook.js";

/** @import { Table } from "../types.d.ts" */
/** @import { ScreenContext } from "../context.js" */

/** @param {ScreenContext} context */
export async function showInvitation(context, id = "") {
  const own = seatAt(id);
  if (own) return location.replace(link("play", id, own.seat));
  const connection = await context.connect();
  /** @type {Table} */
  const table = await connection.send(request("watch", id));
  const [book, profile] = [await fetchRulebook(connection, termsOf(table)), profileOf(table.game)];
  const title = titleOf(table, book.custom);
  const notice = new Notice({ denied: "Someone else has taken the seat." });
  const [who, name, join] = [html("p", { role: "status" }), nameField(), html("button", { class: "primary" }, "Join the game")];
  const watch = html("a", { class: "button", href: link("watch", id) }, "Watch");
  const actions = html("div", { class: "actions" }, join, watch);
  const form = html("form", { class: "card lone" }, profile.emblem(), html("h1", {}, title), who, briefing(book, table), rulesPanel(book), name, notice.element, actions);

  const show = (/** @type {Table} */ now) => {
    const free = [now.name1, now.name2].indexOf(undefined) + 1;
    const isOpen = free > 0 && now.state === "setup";
    name.hidden = join.hidden = !isOpen;
    setText(who, isOpen ? describeHost(now, 3 - free, profile.sides) : `At this table: ${namesAt(now).join(" and ")}.`);
  };
  connection.onEvent = async () => show(await connection.send("status"));
  show(table);
  notice.submits(form, async () => {
    const joined = await context.briefly((guest) => guest.send(request("join", id, { name: playerName() })));
    location.replace(takeSeat({ ...joined, title, against: opponentAt(joined, joined.seat) }));
  });
  context.show(title, form);
}

/** @param {Table} table @param {number} host @param {string[]} sides */
function describeHost(table, host, sides) {
  const how = [table.ready.includes(host) ? "is ready" : "is setting up", !table.present.includes(host) && "but away just now"].filter(Boolean).join(", ");
  return `${namesAt(table)[host - 1]} ${how}. You would play ${sides[2 - host]}, and move ${table.first === host ? "second" : "first"}.`;
}
