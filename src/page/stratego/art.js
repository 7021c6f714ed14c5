// Pieces, arrows and lakes. RED's pieces are towers and BLUE's are shields, so colour is not needed.

import { figure, path, svg } from "../dom.js";
import { SIDE, tile } from "../grid.js";
import { numeral } from "./numbering.js";

/** @import { Grid } from "../grid.js" */

/** @type {Record<string, string>} */
const BODIES = {
  r: "M-37 -43h18v8h10v-8h18v8h10v-8h18v80q0 6 -6 6h-62q-6 0 -6 -6z",
  b: "M0 -45q18 8 39 6v46q0 28 -39 39q-39 -11 -39 -39v-46q21 2 39 -6z",
};

/** @param {number} x */
const pip = (x) => `M${x} -10l8 10l-8 10l-8 -10z`;

/** @param {number} x @param {number} y @param {number} r */
const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

/** Small ones stand over the rank's number. @type {Record<string, string>} */
const INSIGNIA = {
  1: "M-17 11l-4 -20l12 8l9 -13l9 13l12 -8l-4 20z",
  2: "M0 -14l4 10h11l-9 7l4 11l-10 -7l-10 7l4 -11l-9 -7h11z",
  3: pip(-17) + pip(0) + pip(17),
  4: pip(-9) + pip(9),
  5: pip(0),
  6: "M-17 -4h34v9h-34z",
  7: "M-16 -2l16 -10l16 10v6l-16 -10l-16 10zM-16 8l16 -10l16 10v6l-16 -10l-16 10z",
  8: "M-21 0q21 -22 42 0q-11 -6 -18 -6v20h-6v-20q-7 0 -18 6z",
  9: "M-14 12l-3 -11a17 14 0 0 1 34 0l-3 11h-9l4 -11a9 7 0 0 0 -18 0l4 11z",
  S: "M-22 8q6 -4 10 -4l3 -16q9 4 18 0l3 16q4 0 10 4q-22 8 -44 0z",
};

/** Large ones need no number. @type {Record<string, string>} */
const EMBLEMS = {
  B: `${disc(-3, 9, 21)}M4 -14l8 -8l9 9l-8 8zM20 -33l3 6l7 1l-5 5l1 7l-6 -4l-6 3l1 -7l-4 -5l6 -1z`,
  F: "M-19 -26h6v56h-6zM-11 -25q9 -5 17 0t18 0v26q-9 5 -18 0t-17 0z",
};

/** A piece around the origin. @param {string} code As `view` has it: `r4`, `bX`, or among the captured `b3-7`. */
export function piece(code) {
  const [side, rank] = [code[0], code.slice(1)];
  const insignia = rank in INSIGNIA && svg("path", { class: "face", d: INSIGNIA[rank], transform: "translate(0 -17)" });
  return svg(
    "g",
    { class: `piece ${side}` },
    path("body", BODIES[side]),
    insignia,
    insignia && numeral(svg("text", { class: "face rank", y: 18 }), rank),
    rank in EMBLEMS && path("face", EMBLEMS[rank]),
    rank.includes("-") && numeral(svg("text", { class: "face rank range" }), rank),
    rank === "X" && svg("text", { class: "face rank unknown" }, "?"),
  );
}

/** A piece on its own, in a line of text. @param {string} code */
export const token = (code) => figure("token", "-48 -48 96 96", piece(code));

/** A hidden piece with its likeliest rank. @param {string} side @param {string} rank @param {string} chance */
export const guess = (side, rank, chance) =>
  svg(
    "g",
    { class: `piece guess ${side}` },
    path("body", BODIES[side]),
    numeral(svg("text", { class: "face rank", y: -12 }), `${rank}?`),
    svg("text", { class: "face share", y: 18 }, `${chance}%`),
  );

/** A dot, on a piece that has moved. */
export const movedMarker = () => svg("circle", { class: "pin", cx: -36, cy: 36, r: 7 });

/** An eye, on a piece whose rank the other side has seen. */
export const revealedMarker = () =>
  svg("g", { transform: "translate(32 35)" }, path("pin", "M-15 0q15 -18 30 0q-15 18 -30 0z"), svg("circle", { class: "pupil", r: 4 }));

export const lake = () => [tile("lake"), path("wave", "M-32 -14q8 -9 16 0t16 0M0 20q8 -9 16 0t16 0")];

/** It points right. @param {string} kind @param {number} tail @param {number} tip */
export const arrowShape = (kind, tail, tip) => path(`arrow ${kind}`, `M${tail} -7H${tip - 26}v-13L${tip} 0L${tip - 26} 20v-13H${tail}z`);

/** Where a piece may go. @param {boolean} isStrike */
export const target = (isStrike) => svg("circle", isStrike ? { class: "strike", r: 44 } : { class: "step", r: 14 });

/** @param {Grid} grid @param {string} kind @param {string} move */
export function arrow(grid, kind, move) {
  const [from, to] = move.split("-");
  const [start, end] = [grid.place(from), grid.place(to)];
  const [dx, dy] = [end.x - start.x, end.y - start.y];
  const tip = Math.hypot(dx, dy) * SIDE - 16;
  return grid.on(from, svg("g", { transform: `rotate(${(Math.atan2(dy, dx) * 180) / Math.PI})` }, arrowShape(kind, 32, tip)));
}
