// The renderer of Sea Battle.

import { figure, html, svg } from "../dom.js";
import { ship, shipName, shot } from "./art.js";
import { SeaBattleBoard } from "./board.js";
import { shotsOf } from "./fleet-grid.js";

/** @import { Renderer, SeaBattleView } from "../types.d.ts" */
/** @import { Child } from "../dom.js" */

/** @param {string} transform @param {Child} art */
const put = (transform, art) => svg("g", { transform }, art);

/** @type {Renderer<SeaBattleView>} */
export const seaBattle = {
  title: "Sea Battle",
  sides: ["Player 1", "Player 2"],
  instructions: {
    arrange: "Drag a ship, or tap it and then a square. Tap it again, or press R, to turn it.",
    move: "Choose where to fire in the enemy’s waters.",
    paste: "Each ship’s code and ends, such as P:A1-B1, or a grid of codes with a dot for water.",
  },
  emblem: () =>
    figure(
      "emblem seabattle",
      "-70 -70 540 240",
      ship("B", 4),
      put("translate(200 100)", ship("S", 3)),
      put("translate(200 0)", shot("hit")),
      put("translate(100 100)", shot("miss")),
      put("translate(400 0)", shot("miss")),
    ),
  badge: (seat) => figure(`badge seat-${seat}`, "-50 -50 100 100", svg("circle", { r: 46 }), svg("text", {}, String(seat))),
  board: (view, actions) => new SeaBattleBoard(view, actions),
  pasted: (lines) => ({ layout: lines[0]?.includes(":") ? lines.map((line) => line.replace(/,\s*$/, "")).join(",") : lines.join("/") }),
  recent: shotsOf,
  describeMove({ move, result, ship: codes }) {
    const [results, ships] = [result.split(","), codes?.split(",") ?? []];
    return move.split(",").map((square, index) => {
      const name = /^[A-Z]$/.test(ships[index] ?? "") ? `the ${shipName(ships[index])}` : "a ship";
      const outcome = { miss: "misses", hit: `hits ${name}`, sink: `sinks ${name}` }[results[index]];
      return html("span", { class: "move-text" }, figure("token", "-42 -42 84 84", shot(results[index])), `${square} ${outcome}. `);
    });
  },
};
