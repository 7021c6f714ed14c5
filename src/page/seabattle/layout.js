// Reads, shifts and writes a layout. Whether the result is legal is for the engine to say.

import { clamp } from "../grid.js";

/** @import { Grid } from "../grid.js" */
/** @typedef {{code: string, x: number, y: number, length: number, vertical: boolean}} Ship */

/** @param {Grid} grid @param {string} [layout] @returns {Ship[]} */
export function readLayout(grid, layout) {
  return (layout?.split(",") ?? []).map((text) => {
    const [code, first, last = first] = text.split(/[:-]/);
    const [from, to] = [grid.place(first), grid.place(last)];
    return { code, ...from, length: to.x - from.x + to.y - from.y + 1, vertical: to.y > from.y };
  });
}

/** @param {Grid} grid @param {Ship} ship */
export const squaresOf = (grid, { x, y, length, vertical }) =>
  Array.from({ length }, (_, step) => (vertical ? grid.at(x, y + step) : grid.at(x + step, y)));

/** @param {Grid} grid @param {Ship[]} ships */
export function writeLayout(grid, ships) {
  const write = (/** @type {Ship} */ ship) => {
    const squares = squaresOf(grid, ship);
    return `${ship.code}:${[...new Set([squares[0], squares.at(-1)])].join("-")}`;
  };
  return ships.map(write).join(",");
}

/**
 * Moves a ship so that its square `held` comes to `target`, or as near as the edge allows.
 * @param {Grid} grid @param {Ship} ship @param {string} held @param {string} target @param {boolean} vertical
 * @returns {{ship: Ship, held: string}}
 */
export function moveShip(grid, ship, held, target, vertical) {
  const along = squaresOf(grid, ship).indexOf(held);
  const { x, y } = grid.place(target);
  const corner = vertical
    ? { x, y: clamp(y - along, grid.height - ship.length) }
    : { x: clamp(x - along, grid.width - ship.length), y };
  const moved = { ...ship, ...corner, vertical };
  return { ship: moved, held: squaresOf(grid, moved)[along] };
}
