// Reads, shifts and writes a layout. Whether the result is legal is for the engine to say.

import { clamp } from "../grid.js";

/** @import { Grid } from "../grid.js" */
/** @typedef {{code: string, x: number, y: number, length: number, vertical: boolean}} Ship */

/** Each is a request, if the one before it is refused. */
const MAX_TURNINGS = 30;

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

/**
 * The places to try for a ship that is turned about its square `held`: those in open water first, and the nearest of them.
 * @param {Grid} grid @param {Ship} ship @param {string} held @param {Ship[]} others
 */
export function turnings(grid, ship, held, others) {
  const vertical = !ship.vertical;
  if (ship.length > (vertical ? grid.height : grid.width)) return [];
  const [pivot, taken] = [grid.place(held), new Set(others.flatMap((other) => squaresOf(grid, other)))];
  const places = [...new Map(grid.squares.map((target) => moveShip(grid, ship, held, target, vertical)).map((each) => [each.held, each])).values()];
  const cost = (/** @type {{ship: Ship, held: string}} */ place) => {
    const [{ x, y }, squares] = [grid.place(place.held), squaresOf(grid, place.ship)];
    const isBlocked = squares.some((square) => taken.has(square));
    return (isBlocked ? 1000 : 0) + (squares.includes(held) ? 0 : ship.length) + Math.abs(x - pivot.x) + Math.abs(y - pivot.y);
  };
  return places.sort((one, other) => cost(one) - cost(other)).slice(0, MAX_TURNINGS);
}
