// One seat's grid: the ships that may be shown, the shots at them, and the tally of the fleet.

import { html, setChildren, svg } from "../dom.js";
import { percent } from "../format.js";
import { Grid, tile } from "../grid.js";
import { corners, crosshair, diamond, ship, shipName, shot, silhouette } from "./art.js";
import { readLayout, squaresOf } from "./layout.js";

/** @import { Handlers } from "../grid.js" */
/** @import { Move, SeaBattleView } from "../types.d.ts" */

/**
 * @typedef {object} FleetGridProps
 * @property {string} title
 * @property {SeaBattleView} view
 * @property {number} owner
 * @property {SeaBattleView} [known] The owner's view, where it may be shown.
 * @property {boolean} [arranging]
 * @property {boolean} [editing]
 * @property {string} [held] A square of the ship that is picked up.
 * @property {string[]} [legal]
 * @property {string[]} [aimed]
 * @property {string[]} [hinted]
 * @property {Record<string, number>} [odds]
 */

/** @type {Record<string, string>} */
const MARKS = { "/": "miss", X: "hit" };

/** Every shot so far, each as a move. @param {SeaBattleView} view @returns {Move[]} */
export const shotsOf = (view) =>
  view.history.map((text) => {
    const [seat, move, result, code] = text.split("/");
    return { seat: Number(seat), move, result, ship: code };
  });

export class FleetGrid {
  #title = html("h2");
  #afloat = html("span", { class: "afloat" });
  #tally = html("ul", { class: "tally" });
  #shotCount = Infinity;

  /** @param {string} kind @param {SeaBattleView} view @param {Handlers} handlers */
  constructor(kind, view, handlers) {
    this.grid = new Grid(view, handlers);
    const heading = html("header", {}, this.#title, this.#afloat);
    this.element = html("section", { class: `fleet-grid ${kind}` }, heading, this.grid.element, this.#tally);
  }

  /** @param {FleetGridProps} props */
  draw(props) {
    const { grid } = this;
    const { view, owner, known, held, legal = [], aimed = [], hinted = [] } = props;
    const all = shotsOf(view);
    const incoming = all.filter(({ seat }) => seat !== owner);
    // The rows also have the shots of a position, which are in no history.
    const results = marksOf(grid, owner === (view.seat ?? 1) ? view.primary : view.tracking);
    for (const { move, result } of incoming) if (result === "sink") results.set(move, result);
    if (owner !== view.seat) for (const square of view.wrecks ?? []) results.set(square, "sink");
    const last = latestRun(all, owner);
    const fresh = incoming.slice(this.#shotCount).map(({ move }) => move);
    this.#shotCount = incoming.length;
    const ships = readLayout(grid, known?.layout).map((each) => ({ ...each, squares: squaresOf(grid, each) }));
    const odds = Object.entries(props.odds ?? {}).filter(([square]) => !results.has(square));
    const maxChance = Math.max(...odds.map(([, chance]) => chance), Number.MIN_VALUE);
    const art = [
      ...odds.map(([square, chance]) => grid.on(square, heat(chance / maxChance))),
      ...ships.map(({ code, length, vertical, squares }) => {
        const state = squares.every((at) => results.has(at)) ? "wreck" : held && squares.includes(held) && "held";
        const rotated = svg("g", { transform: vertical && "rotate(90)" }, ship(code, length));
        return svg("g", { class: state, "data-grip": squares.join(" ") }, grid.on(squares[0], rotated));
      }),
      ...[...results].map(([at, result]) => grid.on(at, svg("g", { class: fresh.includes(at) && "fresh" }, shot(result)))),
      ...last.map((square) => grid.on(square, corners())),
      ...hinted.map((square) => grid.on(square, diamond())),
      ...aimed.map((square) => grid.on(square, crosshair())),
      ...odds.map(([square, chance]) => grid.on(square, svg("text", { class: chance ? "chance" : "chance nil" }, percent(chance)))),
    ];
    grid.draw(props.title, art, (square) => {
      const here = ships.find(({ squares }) => squares.includes(square));
      const chance = results.has(square) ? undefined : props.odds?.[square];
      const details = [
        here && `${shipName(here.code)} from ${here.squares[0]} to ${here.squares.at(-1)}`,
        results.get(square) ?? (!here && (known ? "water" : "not fired at")),
        last.includes(square) && "last move",
        chance !== undefined && `${percent(chance)}% chance of a ship`,
        hinted.includes(square) && "the engine's choice",
        aimed.includes(square) && "aimed at",
      ];
      const draggable = props.arranging && here !== undefined;
      const selected = aimed.includes(square) || (held !== undefined && here?.squares.includes(held));
      return { label: details.filter(Boolean).join(", "), active: props.editing || legal.includes(square), draggable, selected };
    });
    this.#drawTally(props, incoming);
  }

  /** @param {FleetGridProps} props @param {Move[]} incoming */
  #drawTally({ title, view: { fleet, afloat, sinks = true, sunk }, owner, known }, incoming) {
    const all = afloat?.[owner - 1] === 0 ? fleet.map(([code]) => code) : undefined;
    const lost = all ?? known?.lost ?? sunk ?? incoming.flatMap(({ result, ship: code }) => (result === "sink" && code ? code : []));
    const left = known ? fleet.length - lost.length : (afloat?.[owner - 1] ?? fleet.length);
    const unnamed = fleet.length - left - lost.length;
    this.#title.textContent = title;
    this.#afloat.textContent = sinks || known ? `${left} of ${fleet.length} afloat` : "sinks are not told";
    setChildren(this.#tally, ...tally(fleet, lost), unnamed > 0 && html("li", { class: "nameless" }, `${unnamed} of these sunk, but not known which.`));
  }
}

/** The result on each square that has been fired at. @param {Grid} grid @param {string[]} rows */
function marksOf(grid, rows) {
  /** @type {Map<string, string>} */
  const marks = new Map();
  for (const [y, row] of rows.entries()) {
    for (const [x, symbol] of [...row].entries()) if (symbol in MARKS) marks.set(grid.at(x, y), MARKS[symbol]);
  }
  return marks;
}

/** The squares of the latest unbroken run of shots at `owner`. @param {Move[]} shots @param {number} owner */
function latestRun(shots, owner) {
  const upToLast = shots.slice(0, shots.findLastIndex(({ seat }) => seat !== owner) + 1);
  return upToLast.slice(upToLast.findLastIndex(({ seat }) => seat === owner) + 1).map(({ move }) => move);
}

/** @param {number} share Of the highest chance on the board. */
function heat(share) {
  const drawn = tile("heat");
  drawn.style.setProperty("--share", `${Math.round(100 * share ** 1.5)}%`);
  return drawn;
}

/** @param {string[]} fleet @param {string[]} lost */
function tally(fleet, lost) {
  return fleet.map((text, index) => {
    const [code, length] = [text[0], Number(text.slice(1))];
    const earlier = fleet.slice(0, index).filter((other) => other === text).length;
    const sunk = earlier < lost.filter((other) => other === code).length;
    const label = `${shipName(code)}, length ${length}${sunk ? ", sunk" : ""}`;
    const item = html("li", { class: sunk && "sunk", title: label, "aria-label": label }, silhouette(code, length));
    item.style.setProperty("--length", String(length));
    return item;
  });
}
