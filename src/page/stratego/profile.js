// What the first screen shows of Stratego.

import { figure, svg } from "../dom.js";
import { piece } from "./art.js";

/** @import { Profile } from "../types.d.ts" */

/** @type {Profile} */
export const stratego = {
  title: "Stratego",
  sides: ["Red", "Blue"],
  rules: {
    "two-squares": { label: "Turns to and fro, or 0 for any" },
    "max-plies": { label: "Moves until a draw, or 0" },
    "max-quiet": { label: "Moves without a strike until a draw, or 0" },
    chase: { label: "No endless chasing" },
  },
  emblem() {
    const rows = [["", "bX", "bX", "b2", "bX"], ["rB", "rF", "r1", "rS"]];
    const pieces = rows.flatMap((row, y) =>
      row.map((code, x) => code !== "" && svg("g", { transform: `translate(${x * 100} ${y * 100})` }, piece(code))),
    );
    return figure("emblem stratego", "-70 -70 540 240", ...pieces);
  },
  renderer: async () => (await import("./renderer.js")).renderer,
  workbench: async () => (await import("./workbench.js")).workbench,
};
