// The renderer of Stratego.

import { figure, svg } from "../dom.js";
import { piece } from "./art.js";
import { StrategoBoard } from "./board.js";
import { describeMove, sideOf } from "./panels.js";

/** @import { Renderer, StrategoView } from "../types.d.ts" */

/** @type {Renderer<StrategoView>} */
export const stratego = {
  title: "Stratego",
  sides: ["Red", "Blue"],
  instructions: {
    arrange: "Drag a piece to another square of your side, or tap the two in turn.",
    move: "Drag a piece, or tap it and then where it should go.",
  },
  emblem() {
    const rows = [["", "bX", "bX", "b2", "bX"], ["rB", "rF", "r1", "rS"]];
    const pieces = rows.flatMap((row, y) =>
      row.map((code, x) => code !== "" && svg("g", { transform: `translate(${x * 100} ${y * 100})` }, piece(code))),
    );
    return figure("emblem stratego", "-70 -70 540 240", ...pieces);
  },
  badge: (seat) => figure("badge", "-48 -48 96 96", piece(`${sideOf(seat)}F`)),
  board: (view, actions) => new StrategoBoard(view, actions),
  recent: (view) => (view.last ? [view.last] : []),
  describeMove,
};
