// The sidebar: the pieces captured, and the likely ranks of a hidden one.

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

/** @type {Record<string, string>} */
const STRIKES = { win: "takes", loss: "falls to", tie: "falls together with", flag: "captures" };

/** A move in words, with the pieces that a strike showed. @param {Move} played @param {StrategoView} view */
export function describeMove({ seat, move, result, attacker, defender }, view) {
  const squares = move.replace("-", " to ");
  if (!attacker) return [`${squares}.`];
  const named = (/** @type {string} */ code, end = "") => html("span", { class: "move-text" }, token(code), pieceName(view, code) + end);
  return [`${squares}: `, named(sideOf(seat) + attacker), ` ${STRIKES[result]} `, named(sideOf(3 - seat) + defender, ".")];
}

/** @param {StrategoView} view @param {Move} strike */
export const lastStrike = (view, strike) =>
  html("section", { class: "last-strike" }, html("h2", {}, "Last strike"), html("p", {}, ...describeMove(strike, view)));

/** @param {StrategoView} view @param {string} rank A rank, a range of them, or `X`. */
const rankName = (view, rank) => rank.split("-").map((each) => view.ranks[each] ?? "Unknown rank").join(" to ");

/** @param {StrategoView} view @param {string} side */
export function losses(view, side) {
  const lost = view.captured.filter((code) => code[0] === side).map((code) => code.slice(1));
  // A position may tell less of a captured piece than its rank.
  const items = [...new Set([...Object.keys(view.ranks), ...lost])].flatMap((rank) => {
    const count = lost.filter((each) => each === rank).length;
    const label = `${rankName(view, rank)}: ${count}`;
    return count ? html("li", { title: label, "aria-label": label }, token(side + rank), count > 1 && `×${count}`) : [];
  });
  const list = items.length > 0 ? html("ul", {}, ...items) : html("p", {}, "Nothing yet");
  return html("section", { class: "losses" }, html("h2", {}, `${COLOURS[side]} has lost`), list);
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

/** Sets number the ranks both ways, so the numbers need their names. @param {StrategoView} view */
export function legend(view) {
  const side = sideOf(view.seat ?? 1);
  const items = Object.entries(view.ranks).map(([rank, name]) => html("li", {}, token(side + rank), name));
  const signs = html("p", {}, numeral(html("span"), "1"), " is the strongest. A dot marks a piece that has moved, and an eye one whose rank both sides know.");
  return html("details", { class: "legend", open: view.state === "setup" }, html("summary", {}, "The ranks"), html("ul", {}, ...items), signs);
}
