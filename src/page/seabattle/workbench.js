// Sea Battle on the analysis board. A shot is tried by marking its answer, and it is always the seat's turn.

import { request } from "../request.js";
import { SeaBattleEditor } from "./editor.js";
import { sketch } from "./marks.js";

/** @import { SeaBattleView, Workbench } from "../types.d.ts" */

/** @type {Workbench<SeaBattleView>} */
export const workbench = {
  keys: ["hits", "misses", "sunk", "primary", "layout", "salvo"],
  knower: ({ seat }) => seat,
  opening({ game, variant, rules, seat, position: { layout, salvo, ...marks } }) {
    const setup = layout ? [request("setup", { layout })] : [];
    return [request("new", game, { ...rules, shots: salvo ?? rules.shots, variant, seat, first: seat, seed: 1 }), ...setup, request("position", { ...marks, turn: seat })];
  },
  fresh: () => ({}),
  sketch,
  editor: (view, change, tool) => new SeaBattleEditor(view, change, tool),
};
