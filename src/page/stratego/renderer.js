// The renderer of Stratego.

import { figure } from "../dom.js";
import { piece } from "./art.js";
import { StrategoBoard } from "./board.js";
import { describeMove, movesOf, sideOf } from "./panels.js";
import { setups } from "./setups.js";

/** @import { Renderer, StrategoView } from "../types.d.ts" */

/** @type {Renderer<StrategoView>} */
export const renderer = {
  instructions: {
    arrange: "Drag a piece to another square of your side, or tap the two in turn.",
    move: () => "Drag a piece, or tap it and then where it should go.",
    paste: "Your side as you see it, front row first, in the board’s numbers. A dot is an empty square.",
  },
  badge: (seat) => figure("badge", "-48 -48 96 96", piece(`${sideOf(seat)}F`)),
  board: (view, actions) => new StrategoBoard(view, actions),
  setups,
  moves: movesOf,
  describeMove,
  describeRun: (moves, view) => describeMove(moves[moves.length - 1], view),
};
