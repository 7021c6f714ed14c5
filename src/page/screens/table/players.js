// The two players of a table: names, who is on turn, and the clocks.

import { html, setText } from "../../dom.js";
import { clockTime } from "../../format.js";

/** @import { Renderer, Table } from "../../types.d.ts" */

const LOW_MILLISECONDS = 20_000;

/** @param {Table} table @param {number} seat */
function noteOn(table, seat) {
  if ([table.name1, table.name2][seat - 1] === undefined) return "free seat";
  const notes = [
    seat === table.seat && "you",
    table.opponent === "engine" && table.seat === 3 - seat && table.level,
    !table.present.includes(seat) && "away",
    table.state === "setup" && (table.ready.includes(seat) ? "ready" : "setting up"),
    table.turn === seat && (table.paused ? "clock stopped" : "on turn"),
    table.winner === seat && "winner",
  ];
  return notes.filter(Boolean).join(" · ");
}

/** @param {Renderer} renderer */
export function players(renderer) {
  const rows = [1, 2].map((seat) => {
    const [name, note, clock] = [html("bdi", { class: "name" }), html("small"), html("span", { class: "clock", role: "timer" })];
    return { seat, name, note, clock, row: html("li", {}, renderer.badge(seat), html("div", {}, name, note), clock) };
  });
  /** @type {{table: Table, at: number} | undefined} */
  let latest;

  /** The server says what is left with each change; in between, the page counts down. */
  function tick() {
    for (const { seat, clock } of rows) {
      const left = latest?.table.clock?.[seat - 1];
      clock.hidden = left === undefined;
      if (!latest || left === undefined) continue;
      const now = Math.max(0, left - (latest.table.turn === seat && !latest.table.paused ? performance.now() - latest.at : 0));
      setText(clock, clockTime(now));
      clock.classList.toggle("low", now < LOW_MILLISECONDS);
    }
  }

  /** @param {Table} table @param {string[]} names @param {number} at When it was so, on `performance.now()`. */
  function show(table, names, at) {
    latest = { table, at };
    for (const { seat, name, note, row } of rows) {
      setText(name, names[seat - 1]);
      setText(note, noteOn(table, seat));
      row.classList.toggle("on-turn", table.turn === seat);
    }
    tick();
  }

  return { element: html("ul", { class: "players", "aria-label": "Players" }, ...rows.map(({ row }) => row)), show, tick };
}
