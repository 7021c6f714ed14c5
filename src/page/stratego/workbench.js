// Stratego on the analysis board. With every rank given the engine is a referee, and thinks for both sides.

import { percent } from "../format.js";
import { request } from "../request.js";
import { token } from "./art.js";
import { hiddenSide, readDiagram } from "./diagram.js";
import { StrategoEditor } from "./editor.js";
import { likeliest } from "./panels.js";

/** @import { StrategoView, Study, Workbench } from "../types.d.ts" */

/** @param {Study} study */
const knower = ({ position }) => ({ b: 1, r: 2 })[hiddenSide(readDiagram(position)) ?? ""];

/** @type {Workbench<StrategoView>} */
export const workbench = {
  keys: ["pieces", "moved", "shown", "captured", "turn"],
  line: {
    request(text) {
      const [move, attacker, defender] = text.split(":").map((part) => part || undefined);
      return request("move", move ?? "", { attacker, defender });
    },
    written: ({ move, attacker, defender }) => (attacker ? `${move}:${attacker}:${defender}` : move),
    question(move, { view, odds }) {
      const [from, to] = move.split("-");
      const square = view.pieces[to].endsWith("X") ? to : from;
      const chances = odds?.[square];
      const ranks = chances ? likeliest(chances).map(([rank]) => rank) : Object.keys(view.ranks);
      const label = (/** @type {string} */ rank) => view.ranks[rank] + (chances ? ` ${percent(chances[rank])}%` : "");
      return {
        text: `The strike shows the piece on ${square}. What is it?`,
        answers: ranks.map((rank) => [square === to ? `${move}::${rank}` : `${move}:${rank}`, token(view.pieces[square][0] + rank), label(rank)]),
      };
    },
  },
  knower,
  opening(study) {
    const { game, variant, rules, position } = study;
    return [request("new", game, { ...rules, variant, seat: knower(study), seed: 1 }), request("position", { pieces: "", turn: 1, ...position })];
  },
  fresh: (dealt) => dealt,
  sketch(view, position) {
    const diagram = readDiagram(position);
    const isOnBoard = (/** @type {string} */ square) => view.rows.some((row) => view.columns.some((column) => [column + row, row + column].includes(square)));
    return { ...view, ...diagram, pieces: Object.fromEntries(Object.entries(diagram.pieces).filter(([square]) => isOnBoard(square))), last: undefined, history: [] };
  },
  editor: (view, change, tool) => new StrategoEditor(view, change, tool),
};
