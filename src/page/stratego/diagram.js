// A Stratego position, as `position` has it. Whether it can be true is for the engine to say.

import { items } from "../request.js";

/** @import { Position, StrategoView } from "../types.d.ts" */

/** @typedef {Pick<StrategoView, "pieces" | "moved" | "shown" | "captured" | "turn">} Diagram */

/** A link may hold anything, and only a piece is drawn. @param {Position} position @returns {Diagram} */
export function readDiagram({ pieces, moved, shown, captured, turn }) {
  const entries = items(pieces).filter((entry) => /^\w+:[rb]\w$/.test(entry));
  const lost = items(captured).filter((code) => /^[rb][\w-]+$/.test(code));
  return { pieces: Object.fromEntries(entries.map((entry) => entry.split(":"))), moved: items(moved), shown: items(shown), captured: lost, turn: turn === "2" ? 2 : 1 };
}

/** The side that has pieces of unknown rank, if any. @param {Diagram} diagram */
export const hiddenSide = ({ pieces }) => ["b", "r"].find((side) => Object.values(pieces).includes(`${side}X`));

/** What the hidden side is known to have lost. All else follows from the board. @param {Diagram} diagram */
export const knownLosses = (diagram) => diagram.captured.filter((code) => code[0] === hiddenSide(diagram) && code[1] !== "X");

/** @param {Diagram} diagram @param {StrategoView} view @returns {Position} */
export function writeDiagram(diagram, { army }) {
  const { pieces, moved, shown, turn } = diagram;
  const side = hiddenSide(diagram);
  const missing = Object.values(army).reduce((sum, count) => sum + count) - Object.values(pieces).filter((code) => code[0] === side).length;
  const known = knownLosses(diagram);
  const captured = known.length > 0 ? [...known, ...Array(Math.max(0, missing - known.length)).fill(`${side}X`)] : [];
  const list = Object.entries(pieces).map((entry) => entry.join(":"));
  return { pieces: list.join(), moved: moved.join(), shown: shown.join(), captured: captured.join(), turn: String(turn) };
}

/** Puts a piece on a square, or clears it. @param {Diagram} diagram @param {string} square @param {string} [code] @returns {Diagram} */
export function placed(diagram, square, code) {
  const others = Object.fromEntries(Object.entries(diagram.pieces).filter(([at]) => at !== square));
  const [moved, shown] = [diagram.moved, diagram.shown].map((squares) => squares.filter((at) => at !== square));
  return { ...diagram, pieces: code ? { ...others, [square]: code } : others, moved, shown };
}

/** Exchanges what is on two squares. @param {Diagram} diagram @param {string} one @param {string} other @returns {Diagram} */
export function exchanged(diagram, one, other) {
  const moved = (/** @type {string} */ square) => (square === one ? other : square === other ? one : square);
  const pieces = Object.fromEntries(Object.entries(diagram.pieces).map(([square, code]) => [moved(square), code]));
  return { ...diagram, pieces, moved: diagram.moved.map(moved), shown: diagram.shown.map(moved) };
}

/** @param {Diagram} diagram @param {"moved" | "shown"} flag @param {string} square @returns {Diagram} */
export function toggled(diagram, flag, square) {
  const others = diagram[flag].filter((at) => at !== square);
  return square in diagram.pieces ? { ...diagram, [flag]: diagram[flag].includes(square) ? others : [...others, square] } : diagram;
}
