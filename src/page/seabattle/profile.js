// What the first screen shows of Sea Battle.

import { figure, svg } from "../dom.js";
import { ship, shot } from "./art.js";

/** @import { Child, Profile } from "../types.d.ts" */

/** @param {string} transform @param {Child} art */
const put = (transform, art) => svg("g", { transform }, art);

/** @type {Profile} */
export const seaBattle = {
  title: "Sea Battle",
  sides: ["Player 1", "Player 2"],
  rules: {
    size: { label: "Columns by rows" },
    fleet: { label: "The ships, or their lengths" },
    shots: { label: "Shots in a move, or “afloat”" },
    names: { label: "A ship is named", choices: { never: "Never", sink: "When it sinks", hit: "At every hit" } },
    touch: { label: "Ships may touch" },
    again: { label: "A hit fires again" },
    repeat: { label: "A square may be fired at twice" },
    sinks: { label: "Sinks are announced" },
    solo: { label: "Only I fire" },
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
  renderer: async () => (await import("./renderer.js")).renderer,
  workbench: async () => (await import("./workbench.js")).workbench,
};
