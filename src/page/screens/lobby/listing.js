// The tables that are listed on the server, a page at a time.

import { link } from "../../context.js";
import { button, html, setChildren, toggle } from "../../dom.js";
import { focusPlace, keepingFocus } from "../../focus.js";
import { timeControl } from "../../format.js";
import { titleOf } from "../../games.js";
import { ignoring, request } from "../../request.js";
import { seatAt } from "../../seats.js";
import { Draft, getStored, setStored } from "../../storage.js";

/** @import { Connection } from "../../connection.js" */
/** @import { ScreenContext } from "../../context.js" */
/** @import { ListedTable } from "../../types.d.ts" */

const PAGE_SIZE = 5;
const REFRESH_MILLISECONDS = 5000;

/** @param {ScreenContext} context @param {Connection} connection */
export async function listing(context, connection) {
  const [list, draft] = [html("ul", { class: "rows-of-links", tabindex: -1 }), new Draft("lobby")];
  /** @type {{next?: string, shown?: string}} */
  const page = {};
  const goToPage = (/** @type {string | undefined} */ before) => {
    draft.set("before", before);
    return refresh();
  };
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    setStored("onlyOpen", target.checked);
    return goToPage(undefined);
  };
  const [newest, older] = [button("Newest", () => goToPage(undefined), "quiet"), button("Older", () => goToPage(page.next), "quiet")];

  async function refresh() {
    const [before, state] = [draft.get("before"), getStored("onlyOpen") ? "open" : undefined];
    const reply = await connection.send(request("tables", { state, limit: PAGE_SIZE, before, details: "yes" })).catch(ignoring("busy"));
    // A list that stays the same is kept, as a row may be half pressed.
    if (!reply || page.shown === JSON.stringify([state, before, reply])) return;
    Object.assign(page, { next: reply.next, shown: JSON.stringify([state, before, reply]) });
    const rows = /** @type {string[]} */ (reply.tables).map((id) => tableRow(id, reply.details[id]));
    const show = () => {
      [newest.hidden, older.hidden] = [!before, !page.next];
      setChildren(list, ...rows, rows.length === 0 && html("li", { class: "none" }, state ? "No listed table has a free seat." : "No table is listed on this server."));
    };
    keepingFocus(show, focusPlace(list));
  }

  await refresh();
  context.every(REFRESH_MILLISECONDS, () => document.hidden || refresh());
  const heading = html("header", {}, html("h2", {}, "Tables"), toggle("Only open ones", { checked: getStored("onlyOpen"), change }));
  return html("section", { class: "card tables" }, heading, list, html("footer", {}, newest, older));
}

/** @param {string} id @param {ListedTable} table */
function tableRow(id, table) {
  const names = [table.name1, table.name2].filter(Boolean).join(" and ");
  const detail = html("small", {}, table.deserted && html("strong", {}, "Nobody is here · "), names, table.base !== undefined && ` · ${timeControl(table)}`);
  const [screen, action] = table.state === "over" ? ["review", "Review"] : seatAt(id) ? ["table", "Go on"] : table.open ? ["table", "Join"] : ["watch", "Watch"];
  const about = html("span", {}, html("b", {}, titleOf(table, table.custom)), detail);
  return html("li", { class: table.deserted && "deserted" }, html("a", { href: link(screen, id) }, about, html("em", {}, action)));
}
