// The sidebar: the last strike, the pieces captured, and the likely ranks of a hidden one.

import { html } from "../dom.js";
import { percent } from "../format.js";
import { token } from "./art.js";
import { numeral } from "./numbering.js";

/** @import { Move, StrategoView } from "../types.d.ts" */

/** @type {Record<string, string>} */
export const COLOURS = { r: "Red", b: "Blue" };

/** @param {number} seat */
export const sideOf = (seat) => (seat === 1 ? "r" : "b");

/** @param {StrategoView} view @param {string} code */
export const pieceName = (view, [side, rank]) => `${COLOURS[side]} ${view.ranks[rank] ?? "piece of unknown rank"}`;

/** The ranks that a piece may have, likeliest first. @param {Record<string, number>} chances */
export const likeliest = (chances) =>
  Object.entries(chances)
    .filter(([, chance]) => chance > 0)
    .sort(([, one], [, other]) => other - one);

/** @param {StrategoView} view @returns {Move[]} */
export const movesOf = (view) => view.history.map(readMove);

/** @param {string} entry Of `history`. */
function readMove(entry) {
  const [seat, move, result, attacker, defender] = entry.split("/");
  return { seat: Number(seat), move, result, attacker, defender };
}

/** @type {Record<string, string>} */
const STRIKES = { win: "takes", loss: "falls to", tie: "falls together with", flag: "captures" };

/** A move in words, with the pieces that a strike showed. @param {Move} played @param {StrategoView} view */
export function describeMove({ seat, move, result, attacker, defender }, view) {
  const squares = move.replace("-", " to ");
  if (!attacker) return [`${squares}.`];
  const named = (/** @type {string} */ code, end = "") => html("span", { class: "move-text" }, token(code), pieceName(view, code) + end);
  return [`${squares}: `, named(sideOf(seat) + attacker), ` ${STRIKES[result]} `, named(sideOf(3 - seat) + defender, ".")];
}

/** @param {StrategoView} view */
export function lastStrike(view) {
  const strike = view.history.findLast((entry) => readMove(entry).attacker);
  return strike && html("section", { class: "last-strike" }, html("h2", {}, "Last strike"), html("p", {}, ...describeMove(readMove(strike), view)));
}

/** @param {StrategoView} view @param {string} rank A rank, a range of them, or `X`. */
export const rankName = (view, rank) => rank.split("-").map((each) => view.ranks[each] ?? "Unknown rank").join(" to ");

/** @param {StrategoView} view @param {string} side */
export function losses(view, side) {
  const lost = view.captured.filter((code) => code[0] === side).map((code) => code.slice(1));
  // A position may tell less of a captured piece than its rank.
  const items = [...new Set([...Object.keys(view.ranks), ...lost])].flatMap((rank) => {
    const count = lost.filter((each) => each === rank).length;
    const label = `${rankName(view, rank)}: ${count}`;
    return count ? html("li", { title: label, "aria-label": label }, token(side + rank), count > 1 && `×${count}`) : [];
  });
  const list = items.length > 0 ? html("ul", {}, ...items) : html("p", {}, "None yet");
  return html("section", { class: "losses" }, html("h2", {}, `${COLOURS[side]}’s losses`), list);
}

/** @param {StrategoView} view @param {string} square @param {Record<string, number>} [chances] */
export function rankOdds(view, square, chances) {
  if (!chances) return [html("h2", {}, "Likely ranks"), html("p", {}, "Point at a hidden piece, or tap it.")];
  const rows = likeliest(chances).map(([rank, chance]) => {
    const bar = html("span", { class: "bar" });
    bar.style.setProperty("--share", String(chance));
    return html("li", {}, numeral(html("b"), rank), html("span", {}, view.ranks[rank]), bar, html("span", {}, `${percent(chance)}%`));
  });
  return [html("h2", {}, `Likely ranks at ${square}`), html("ul", {}, ...rows)];
}
