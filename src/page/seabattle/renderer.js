// The renderer of Sea Battle.

import { figure, html, svg } from "../dom.js";
import { shipName, shotToken } from "./art.js";
import { SeaBattleBoard } from "./board.js";
import { shotsOf } from "./fleet-grid.js";

/** @import { Move, Renderer, SeaBattleView } from "../types.d.ts" */

/** @param {string} result @param {string} text */
const marked = (result, text) => html("span", { class: "move-text" }, shotToken(result), `${text}. `);

/** @param {Move} played */
function describeMove({ move, result, ship: codes }) {
  const [results, ships] = [result.split(","), codes?.split(",") ?? []];
  return move.split(",").map((square, index) => {
    const name = /^[A-Z]$/.test(ships[index] ?? "") ? `the ${shipName(ships[index])}` : "a ship";
    return marked(results[index], `${square} ${{ miss: "misses", hit: `hits ${name}`, sink: `sinks ${name}` }[results[index]]}`);
  });
}

/** @param {Move[]} shots */
function describeRun(shots) {
  if (shots.length === 1) return describeMove(shots[0]);
  return Object.entries({ sink: "sinks", hit: "hits", miss: "misses" }).map(([result, plural]) => {
    const { length } = shots.filter((each) => each.result === result);
    return length > 0 && marked(result, `${length} ${length > 1 ? plural : result}`);
  });
}

/** @type {Renderer<SeaBattleView>} */
export const renderer = {
  instructions: {
    arrange: "Drag a ship, or tap it and then a square. Tap it again, or press R, to turn it.",
    move: ({ salvo }) => (salvo ? `Aim ${salvo === 1 ? "one shot" : `${salvo} shots`} at the enemy’s waters, then fire.` : "Choose where to fire in the enemy’s waters."),
    paste: "Each ship’s code and ends, such as P:A1-B1, or a grid of codes with a dot for water.",
  },
  badge: (seat) => figure(`badge seat-${seat}`, "-50 -50 100 100", svg("circle", { r: 46 }), svg("text", {}, String(seat))),
  board: (view, actions) => new SeaBattleBoard(view, actions),
  setups: {
    forces: ({ size, fleet }) => `${size} ${fleet.toSorted().join()}`,
    stored: ({ layout = "" }) => layout.replaceAll(",", "\n"),
    shown: (stored) => stored,
    keys: (lines) => ({ layout: lines[0]?.includes(":") ? lines.map((line) => line.replace(/,\s*$/, "")).join(",") : lines.join("/") }),
  },
  moves: shotsOf,
  describeMove,
  describeRun,
};
