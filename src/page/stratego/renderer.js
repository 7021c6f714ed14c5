// The renderer of Stratego.

import { figure, svg } from "../dom.js";
import { piece } from "./art.js";
import { StrategoBoard } from "./board.js";
import { numbering } from "./numbering.js";
import { describeMove, sideOf } from "./panels.js";

/** @import { Renderer, StrategoView } from "../types.d.ts" */

/** @type {Renderer<StrategoView>} */
export const stratego = {
  title: "Stratego",
  sides: ["Red", "Blue"],
  instructions: {
    arrange: "Drag a piece to another square of your side, or tap the two in turn.",
    move: "Drag a piece, or tap it and then where it should go.",
    paste: "Your side as you see it, front row first, in the board’s numbers. A dot is an empty square.",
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
  pasted(lines, seat) {
    const text = lines.join("/");
    // BLUE sees the board from the far side, and a layout is written as RED sees it.
    return { layout: seat === 2 ? text.match(/10|./gsu)?.reverse().join("") ?? "" : text, numbering: numbering() };
  },
  recent: (view) => (view.last ? [view.last] : []),
  describeMove,
};
