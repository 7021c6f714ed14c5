// Both grids of Sea Battle, and what taps, drags and keys mean on them.

import { button, html } from "../dom.js";
import { items } from "../request.js";
import { FleetGrid } from "./fleet-grid.js";
import { moveShip, readLayout, squaresOf, turnings, writeLayout } from "./layout.js";
import { legend } from "./legend.js";

/** @import { Actions, Scene, SeaBattleView } from "../types.d.ts" */
/** @import { Ship } from "./layout.js" */

export class SeaBattleBoard {
  /** @type {Scene<SeaBattleView, number>} */
  #scene;
  /** The square by which a ship is picked up. @type {string | undefined} */
  #held;
  /** The squares of a salvo so far. @type {string[]} */
  #aimed = [];
  #actions;
  #primary;
  #tracking;
  #rotateButton = button("Turn the ship", () => this.#rotate());
  #fireButton = button("", () => this.#fire(), "primary");

  /** @param {SeaBattleView} view @param {Actions<SeaBattleView>} [actions] */
  constructor(view, actions) {
    this.#scene = { view, names: [], mode: "view" };
    this.#actions = actions;
    const salvo = actions?.draft?.get("salvo");
    if (salvo?.shots === view.history.length) this.#aimed = salvo.squares;
    this.#primary = new FleetGrid("primary-grid", view, {
      tap: (square) => this.#tapOwn(square),
      dragStart: (square) => this.#select(square),
      drop: (_, to) => this.#shift(to),
      keys: { r: () => this.#rotate(), escape: () => this.#select(undefined) },
    });
    this.#tracking = new FleetGrid("tracking-grid", view, { tap: (square, isRepeat) => isRepeat || this.#aim(square), keys: { f: () => this.#fire() } });
    this.#primary.element.append(this.#rotateButton);
    this.#tracking.element.append(this.#fireButton);
    this.element = html("div", { class: "sea" }, this.#tracking.element, this.#primary.element, legend());
  }

  /** @param {Scene<SeaBattleView, number>} scene */
  draw(scene) {
    const { view, other, names, mode, odds, next } = scene;
    if (view.ply !== this.#scene.view.ply || mode !== "move") this.#aimed = [];
    if (mode !== "arrange") this.#held = undefined;
    this.#scene = scene;
    const seat = view.seat ?? 1;
    const [yours, editing] = [this.#actions !== undefined, mode === "edit"];
    const playedBy = (/** @type {number} */ mover) => (next?.seat === mover ? items(next.move) : []);
    this.#primary.draw({
      title: yours ? "Your fleet" : `${names[seat - 1]}’s fleet`,
      view,
      owner: seat,
      known: view.layout ? view : undefined,
      arranging: mode === "arrange",
      editing,
      held: this.#held,
      aimed: playedBy(3 - seat),
    });
    this.#tracking.draw({
      title: yours ? "Enemy waters" : `${names[2 - seat]}’s fleet`,
      view,
      owner: 3 - seat,
      known: other,
      editing,
      legal: scene.legal,
      aimed: [...this.#aimed, ...playedBy(seat)],
      hinted: items(scene.hint),
      odds,
    });
    this.#tracking.element.hidden = view.state === "setup";
    this.#rotateButton.hidden = mode !== "arrange";
    this.#rotateButton.disabled = !this.#held;
    this.#fireButton.hidden = mode !== "move" || !view.salvo;
    this.#fireButton.ariaDisabled = String(this.#aimed.length !== view.salvo);
    this.#fireButton.textContent = `Fire the salvo (${this.#aimed.length} of ${view.salvo} aimed)`;
  }

  focus() {
    (this.#tracking.element.hidden ? this.#primary : this.#tracking).grid.focus();
  }

  /** @param {string} square */
  #aim(square) {
    const { mode, legal, view } = this.#scene;
    if (mode === "edit") return this.#actions?.edit?.({ square });
    // Out of turn too, so that the engine says why not.
    if (!view.salvo || mode !== "move") return view.state === "playing" && this.#actions?.play?.(square);
    if (this.#aimed.includes(square)) this.#aimed = this.#aimed.filter((other) => other !== square);
    else if (legal?.includes(square)) this.#aimed = [...this.#aimed, square].slice(-view.salvo);
    this.#actions?.draft?.set("salvo", { shots: view.history.length, squares: this.#aimed });
    this.draw(this.#scene);
  }

  #fire() {
    if (this.#aimed.length > 0) this.#actions?.play?.(this.#aimed.join(","));
  }

  /** @param {string} square */
  #tapOwn(square) {
    if (this.#scene.mode === "edit") this.#actions?.edit?.({ square, isOwn: true });
    if (this.#scene.mode !== "arrange") return;
    const { ships, index } = this.#find(square);
    if (square === this.#held) this.#rotate();
    else if (ships[index] && index !== this.#find(this.#held).index) this.#select(square);
    else this.#shift(square);
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#held = square;
    this.draw(this.#scene);
  }

  #rotate() {
    this.#place((ship, held, others) => turnings(this.#primary.grid, ship, held, others));
  }

  /** @param {string} target */
  #shift(target) {
    this.#place((ship, held) => [moveShip(this.#primary.grid, ship, held, target, ship.vertical)]);
  }

  /**
   * Puts the ship in hand in the first of some places that the engine accepts.
   * @param {(ship: Ship, held: string, others: Ship[]) => {ship: Ship, held: string}[]} placesFor
   */
  async #place(placesFor) {
    const [held, { ships, index }] = [this.#held, this.#find(this.#held)];
    const places = held && ships[index] ? placesFor(ships[index], held, ships.toSpliced(index, 1)) : [];
    if (places.length === 0) return;
    const layouts = places.map(({ ship }) => writeLayout(this.#primary.grid, ships.with(index, ship)));
    this.#held = places[0].held;
    const accepted = await this.#actions?.arrange?.(layouts, { layout: layouts[0] });
    if (this.#held === places[0].held) this.#select(accepted === undefined ? held : places[accepted].held);
  }

  /** The seat's ships, and which of them is on a square. @param {string} [square] */
  #find(square = "") {
    const { grid } = this.#primary;
    const ships = readLayout(grid, this.#scene.view.layout);
    return { ships, index: ships.findIndex((ship) => squaresOf(grid, ship).includes(square)) };
  }
}
