// The first screen: start a game, return to one, find a table, or open a record.

import { button, fill, html } from "../dom.js";
import { titleOf } from "../games.js";
import { readRecordFile } from "../record.js";
import { remember, tickets } from "../store.js";
import { link } from "../visit.js";
import { request } from "../wire.js";
import { newGameForm } from "./new-game.js";

/** @import { Table } from "../types.d.ts" */
/** @import { Visit } from "../visit.js" */
/** @import { Wire } from "../wire.js" */

const LISTED = 5;
const RELIST_MILLISECONDS = 5000;

/** @param {string} title @param {(Node | string)[]} content */
const card = (title, ...content) => html("section", { class: "card" }, html("h2", {}, title), ...content);

/** @param {string} href @param {string} title @param {string} detail @param {string} action */
const row = (href, title, detail, action) =>
  html("li", {}, html("a", { href }, html("span", {}, html("b", {}, title), html("small", {}, detail)), html("em", {}, action)));

/** @param {Visit} visit */
export async function showLobby(visit) {
  const wire = await visit.connect();
  const [form, listing] = await Promise.all([newGameForm(wire), publicTables(visit, wire)]);
  const yours = tickets().slice(0, LISTED).map(({ table, seat, title, against }) => row(link("play", table, seat), title, `against ${against}`, "Return"));
  const aside = html(
    "div",
    { class: "stack" },
    yours.length > 0 && card("Your games", html("ul", { class: "rows-of-links" }, ...yours)),
    listing,
    card("Review a record", html("p", {}, "Step through a saved game, and see what was skill and what was luck."), recordPicker()),
  );
  const heading = html("header", {}, html("h1", {}, "What is out there?"), html("p", {}, "Two games of hidden forces, against the engine or a friend."));
  visit.show("New game", html("div", { class: "lobby" }, heading, form, aside));
}

/** @param {Visit} visit @param {Wire} wire */
async function publicTables(visit, wire) {
  const list = html("ul", { class: "rows-of-links" });
  /** @type {{before?: string, next?: string, shown?: string}} */
  const page = {};
  const turnTo = (/** @type {string | undefined} */ before) => {
    page.before = before;
    return relist();
  };
  const [newest, older] = [button("Newest", () => turnTo(undefined), "quiet"), button("Older", () => turnTo(page.next), "quiet")];

  async function relist() {
    const reply = await wire.ask(request("tables", { limit: LISTED, before: page.before, details: "yes" }));
    page.next = reply.next;
    newest.hidden = !page.before;
    older.hidden = !page.next;
    // Rebuilding an unchanged list would take the keyboard's place in it.
    if (page.shown === JSON.stringify(reply)) return;
    page.shown = JSON.stringify(reply);
    const rows = /** @type {string[]} */ (reply.tables).map((id) => tableRow(id, reply.details[id]));
    fill(list, ...rows, rows.length === 0 && html("li", { class: "none" }, "No table is listed on this server."));
  }

  await relist();
  visit.every(RELIST_MILLISECONDS, () => document.hidden || relist());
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
    const text = await readRecordFile(file).finally(() => (input.value = ""));
    remember("record", { name: file.name, text });
    location.hash = link("record");
  };
  return html("div", {}, input, button("Open a record…", () => input.click()));
}
