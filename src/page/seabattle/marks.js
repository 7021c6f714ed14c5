// The marks of a Sea Battle position, as `position` has them. Whether they can be true is for the engine to say.

import { items } from "../request.js";

/** @import { Position, SeaBattleView } from "../types.d.ts" */

/** @type {Record<string, string>} */
const SYMBOLS = { miss: "/", hit: "X" };

/** @param {string} entry With or without a ship's code before it. */
const bare = (entry) => entry.replace(/^.:/, "");

/** The squares from one end to the other. There are none unless they are in line. @param {SeaBattleView} view @param {string} ends */
export function run({ columns, rows }, ends) {
  const places = bare(ends).split("-").map((square) => [columns.indexOf(square[0]), rows.indexOf(square.slice(1))]);
  const [xs, ys] = [0, 1].map((axis) => places.map((place) => place[axis]));
  const [across, down] = [columns.slice(Math.min(...xs), Math.max(...xs) + 1), rows.slice(Math.min(...ys), Math.max(...ys) + 1)];
  return across.length > 1 && down.length > 1 ? [] : across.flatMap((column) => down.map((row) => column + row));
}

/** @param {Position} position @param {string} square */
function markOn({ hits, misses }, square) {
  return items(hits).map(bare).includes(square) ? "hit" : items(misses).includes(square) ? "miss" : undefined;
}

/** @param {SeaBattleView} view @param {Position} position @returns {SeaBattleView} */
export function sketch(view, position) {
  const tracking = view.rows.map((row) => view.columns.map((column) => SYMBOLS[markOn(position, column + row) ?? ""] ?? "-").join(""));
  const wrecks = items(position.sunk).flatMap((entry) => run(view, entry));
  // Without a layout the engine has dealt one, which is nobody's.
  const own = position.layout ? { layout: position.layout } : { layout: undefined, afloat: [1, 2].map((seat) => (seat === view.seat ? view.fleet.length : (view.afloat?.[seat - 1] ?? 0))) };
  return { ...view, ...own, tracking, wrecks, primary: items(position.primary).slice(0, view.rows.length) };
}

/**
 * Marks a square of the enemy's, or with `sink` a whole ship from end to end. Any other mark is taken off it.
 * @param {SeaBattleView} view @param {Position} position @param {string} target @param {string} [result] @param {string} [code] The ship's.
 * @returns {Position}
 */
export function marked(view, position, target, result, code) {
  const squares = run(view, target);
  const kept = (/** @type {string} */ key) => items(position[key]).filter((entry) => !run(view, entry).some((square) => squares.includes(square)));
  const named = (/** @type {string} */ entry) => (code ? `${code}:${entry}` : entry);
  const added = { misses: result === "miss" ? squares : [], hits: result === "hit" ? squares.map(named) : result === "sink" ? squares : [], sunk: result === "sink" ? [named(target)] : [] };
  return { ...position, ...Object.fromEntries(Object.entries(added).map(([key, entries]) => [key, [...kept(key), ...entries].join()])) };
}

/** Marks a shot at the seat's own grid. @param {SeaBattleView} view @param {Position} position @param {string} square @param {string} [result] */
export function markedOwn({ columns, rows }, position, square, result = "") {
  const old = items(position.primary);
  const symbol = (/** @type {number} */ x, /** @type {number} */ y) => (columns[x] + rows[y] === square ? SYMBOLS[result === "sink" ? "hit" : result] : old[y]?.[x]) ?? "-";
  return { ...position, primary: rows.map((_, y) => columns.map((__, x) => symbol(x, y)).join("")).join() };
}
