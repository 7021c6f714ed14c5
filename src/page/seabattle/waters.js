// One seat's waters: the ships that may be shown, the shots at them, and the tally of the fleet.

import { fill, html, svg } from "../dom.js";
import { Grid, tile } from "../grid.js";
import { percent } from "../words.js";
import { corners, crosshair, diamond, ship, shipName, shot, silhouette } from "./art.js";
import { readLayout, squaresOf } from "./layout.js";

/** @import { Handlers } from "../grid.js" */
/** @import { Move, SeaView } from "../types.d.ts" */

/**
 * @typedef {object} Chart
 * @property {string} title
 * @property {SeaView} view
 * @property {number} owner
 * @property {SeaView} [known] The owner's view, where it may be shown.
 * @property {boolean} [arranging]
 * @property {string} [held] A square of the ship that is picked up.
 * @property {string[]} [open]
 * @property {string[]} [aimed]
 * @property {string[]} [hinted]
 * @property {Record<string, number>} [odds]
 */

/** Every shot so far, each as a move. @param {SeaView} view @returns {Move[]} */
export const shotsOf = (view) =>
  view.history.map((text) => {
    const [seat, move, result, code] = text.split("/");
    return { seat: Number(seat), move, result, ship: code };
  });

export class Waters {
  #title = html("h2");
  #afloat = html("span", { class: "afloat" });
  #tally = html("ul", { class: "tally" });
  #shotCount = Infinity;

  /** @param {string} kind @param {SeaView} view @param {Handlers} handlers */
  constructor(kind, view, handlers) {
    this.grid = new Grid(view, handlers);
    const heading = html("header", {}, this.#title, this.#afloat);
    this.element = html("section", { class: `waters ${kind}` }, heading, this.grid.element, this.#tally);
  }

  /** @param {Chart} chart */
  draw(chart) {
    const { grid } = this;
    const { view, owner, known, held, open = [], aimed = [], hinted = [] } = chart;
    const all = shotsOf(view);
    const incoming = all.filter(({ seat }) => seat !== owner);
    // A square that is fired at again keeps its first answer.
    const results = new Map(incoming.toReversed().map(({ move, result }) => [move, result]));
    const last = latestRun(all, owner);
    const fresh = incoming.slice(this.#shotCount).map(({ move }) => move);
    this.#shotCount = incoming.length;
    const ships = readLayout(grid, known?.layout).map((each) => ({ ...each, squares: squaresOf(grid, each) }));
    const odds = Object.entries(chart.odds ?? {}).filter(([square]) => !results.has(square));
    const hottest = Math.max(...odds.map(([, chance]) => chance), Number.MIN_VALUE);
    const art = [
      ...odds.map(([square, chance]) => grid.on(square, heat(chance / hottest))),
      ...ships.map(({ code, length, upright, squares }) => {
        const state = squares.every((at) => results.has(at)) ? "wreck" : held && squares.includes(held) && "held";
        const turned = svg("g", { transform: upright && "rotate(90)" }, ship(code, length));
        return svg("g", { class: state, "data-grip": squares.join(" ") }, grid.on(squares[0], turned));
      }),
      ...[...results].map(([at, result]) => grid.on(at, svg("g", { class: fresh.includes(at) && "fresh" }, shot(result)))),
      ...last.map((square) => grid.on(square, corners())),
      ...hinted.map((square) => grid.on(square, diamond())),
      ...aimed.map((square) => grid.on(square, crosshair())),
      ...odds.map(([square, chance]) => grid.on(square, svg("text", { class: chance ? "chance" : "chance nil" }, percent(chance)))),
    ];
    grid.draw(chart.title, art, (square) => {
      const here = ships.find(({ squares }) => squares.includes(square));
      const chance = results.has(square) ? undefined : chart.odds?.[square];
      const facts = [
        here && `${shipName(here.code)} from ${here.squares[0]} to ${here.squares.at(-1)}`,
        results.get(square) ?? (!here && (known ? "water" : "not fired at")),
        last.includes(square) && "last move",
        chance !== undefined && `${percent(chance)}% chance of a ship`,
        hinted.includes(square) && "the engine's choice",
        aimed.includes(square) && "aimed at",
      ];
      const draggable = chart.arranging && here !== undefined;
      const selected = aimed.includes(square) || (held !== undefined && here?.squares.includes(held));
      return { label: facts.filter(Boolean).join(", "), active: open.includes(square), draggable, selected };
    });
    this.#count(chart, incoming);
  }

  /** @param {Chart} chart @param {Move[]} incoming */
  #count({ title, view: { fleet, afloat }, owner, known }, incoming) {
    const left = afloat?.[owner - 1] ?? fleet.length;
    const lost = known?.lost ?? incoming.flatMap(({ result, ship: code }) => (result === "sink" && code ? code : []));
    const nameless = fleet.length - left - lost.length;
    this.#title.textContent = title;
    this.#afloat.textContent = `${left} of ${fleet.length} afloat`;
    fill(this.#tally, ...tally(fleet, lost), nameless > 0 && html("li", { class: "nameless" }, `${nameless} of these sunk; these rules do not name them.`));
  }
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
