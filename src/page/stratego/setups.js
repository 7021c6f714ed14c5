// An army as text, as its player sees it: the front row first, and from their left.

import { numbering, renumbered } from "./numbering.js";

/** @import { Setups, StrategoView } from "../types.d.ts" */

/** The symbols on a seat's setup rows, as RED sees them. @param {StrategoView} view */
export function zoneRows({ zone = [], pieces, columns: { length } }) {
  const symbols = zone.map((square) => pieces[square]?.[1] ?? ".");
  return Array.from({ length: zone.length / length }, (_, row) => symbols.slice(row * length, (row + 1) * length));
}

/** @type {Setups<StrategoView>} */
export const setups = {
  forces: ({ army, zone = [] }) => `${zone.length} ${JSON.stringify(army)}`,
  stored(view) {
    const rows = view.seat === 2 ? zoneRows(view).map((row) => row.reverse()).reverse() : zoneRows(view);
    return rows.map((row) => row.join(" ")).join("\n");
  },
  shown: renumbered,
  keys(lines, seat) {
    const text = lines.join("/");
    return { layout: seat === 2 ? (text.match(/10|./gsu)?.reverse().join("") ?? "") : text, numbering: numbering() };
  },
};
