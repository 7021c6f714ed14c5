// The first screen: start a game, return to one, find a table, or open a record.

import { request } from "../connection.js";
import { link } from "../context.js";
import { button, html, setChildren } from "../dom.js";
import { titleOf } from "../games.js";
import { readGameFile } from "../record.js";
import { savedSeats, setStored } from "../storage.js";
import { newGameForm } from "./new-game.js";

/** @import { Table } from "../types.d.ts" */
/** @import { ScreenContext } from "../context.js" */
/** @import { Connection } from "../connection.js" */

const PAGE_SIZE = 5;
const REFRESH_MILLISECONDS = 5000;

/** @param {string} title @param {(Node | string)[]} content */
const card = (title, ...content) => html("section", { class: "card" }, html("h2", {}, title), ...content);

/** @param {string} href @param {string} title @param {string} detail @param {string} action */
const row = (href, title, detail, action) =>
  html("li", {}, html("a", { href }, html("span", {}, html("b", {}, title), html("small", {}, detail)), html("em", {}, action)));

/** @param {ScreenContext} context */
export async function showLobby(context) {
  const connection = await context.connect();
  const [form, listing] = await Promise.all([newGameForm(connection), publicTables(context, connection)]);
  const yours = savedSeats().slice(0, PAGE_SIZE).map(({ table, seat, title, against }) => row(link("play", table, seat), title, `against ${against}`, "Return"));
  const aside = html(
    "div",
    { class: "stack" },
    yours.length > 0 && card("Your games", html("ul", { class: "rows-of-links" }, ...yours)),
    listing,
    card("Review a record", html("p", {}, "Step through a saved game, a Gravon file or a UCC log, and see what was skill and what was luck."), recordPicker()),
  );
  const heading = html("header", {}, html("h1", {}, "What is out there?"), html("p", {}, "Two games of hidden forces, against the engine or a friend."));
  context.show("New game", html("div", { class: "lobby" }, heading, form, aside));
}

/** @param {ScreenContext} context @param {Connection} connection */
async function publicTables(context, connection) {
  const list = html("ul", { class: "rows-of-links" });
  /** @type {{before?: string, next?: string, shown?: string}} */
  const page = {};
  const goToPage = (/** @type {string | undefined} */ before) => {
    page.before = before;
    return refresh();
  };
  const [newest, older] = [button("Newest", () => goToPage(undefined), "quiet"), button("Older", () => goToPage(page.next), "quiet")];

  async function refresh() {
    const reply = await connection.send(request("tables", { limit: PAGE_SIZE, before: page.before, details: "yes" }));
    page.next = reply.next;
    newest.hidden = !page.before;
    older.hidden = !page.next;
    // Rebuilding an unchanged list would lose the keyboard focus.
    if (page.shown === JSON.stringify(reply)) return;
    page.shown = JSON.stringify(reply);
    const rows = /** @type {string[]} */ (reply.tables).map((id) => tableRow(id, reply.details[id]));
    setChildren(list, ...rows, rows.length === 0 && html("li", { class: "none" }, "No table is listed on this server."));
  }

  await refresh();
  context.every(REFRESH_MILLISECONDS, () => document.hidden || refresh());
  return card("Tables", list, newest, older);
}

/** @param {string} id @param {Table} table */
function tableRow(id, table) {
  const names = [table.name1, table.name2].filter(Boolean).join(" and ");
  const [screen, action] = table.open ? ["table", "Join"] : table.state === "over" ? ["review", "Review"] : ["watch", "Watch"];
  return row(link(screen, id), titleOf(table), names, action);
}

function recordPicker() {
  const input = html("input", { type: "file", hidden: true });
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    setStored("file", await readGameFile(file).finally(() => (input.value = "")));
    location.hash = link("record");
  };
  return html("div", {}, input, button("Open a record…", () => input.click()));
}
