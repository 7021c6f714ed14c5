// Both grids of Sea Battle, and what taps, drags and keys mean on them.

import { button, html } from "../dom.js";
import { FleetGrid } from "./fleet-grid.js";
import { moveShip, readLayout, squaresOf, writeLayout } from "./layout.js";

/** @import { Actions, Scene, SeaBattleView } from "../types.d.ts" */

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

  /** @param {SeaBattleView} view @param {Actions} [actions] */
  constructor(view, actions) {
    this.#scene = { view, names: [], mode: "view", legal: [] };
    this.#actions = actions;
    this.#primary = new FleetGrid("primary-grid", view, {
      tap: (square) => this.#tapOwn(square),
      dragStart: (square) => this.#select(square),
      drop: (_, to) => this.#moveShip(to, false),
      keys: { r: () => this.#rotate(), escape: () => this.#select(undefined) },
    });
    this.#tracking = new FleetGrid("tracking-grid", view, { tap: (square) => this.#aim(square), keys: { f: () => this.#fire() } });
    this.#primary.element.append(this.#rotateButton);
    this.#tracking.element.append(this.#fireButton);
    this.element = html("div", { class: "sea" }, this.#tracking.element, this.#primary.element);
  }

  /** @param {Scene<SeaBattleView, number>} scene */
  draw(scene) {
    const { view, other, names, mode, odds } = scene;
    if (view.ply !== this.#scene.view.ply || mode !== "move") this.#aimed = [];
    if (mode !== "arrange") this.#held = undefined;
    this.#scene = scene;
    const seat = view.seat ?? 1;
    const yours = this.#actions !== undefined;
    const squares = (/** @type {string | undefined} */ move) => move?.split(/[, ]/) ?? [];
    const playedBy = (/** @type {number} */ mover) => (scene.played?.seat === mover ? squares(scene.played.move) : []);
    this.#primary.draw({
      title: yours ? "Your fleet" : `${names[seat - 1]}’s fleet`,
      view,
      owner: seat,
      known: view.layout ? view : undefined,
      arranging: mode === "arrange",
      held: this.#held,
      aimed: playedBy(3 - seat),
    });
    this.#tracking.draw({
      title: yours ? "Enemy waters" : `${names[2 - seat]}’s fleet`,
      view,
      owner: 3 - seat,
      known: other,
      legal: scene.legal,
      aimed: [...this.#aimed, ...playedBy(seat)],
      hinted: squares(scene.hint),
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
  async #aim(square) {
    const { mode, legal, view } = this.#scene;
    if (mode !== "move") return;
    if (!view.salvo) return this.#actions?.play(square);
    if (this.#aimed.includes(square)) this.#aimed = this.#aimed.filter((other) => other !== square);
    else if (legal.includes(square)) this.#aimed = [...this.#aimed, square].slice(-view.salvo);
    this.draw(this.#scene);
  }

  async #fire() {
    if (this.#aimed.length > 0) await this.#actions?.play(this.#aimed.join(","));
  }

  /** @param {string} square */
  async #tapOwn(square) {
    if (this.#scene.mode !== "arrange") return;
    const { ships, index } = this.#find(square);
    if (square === this.#held) await this.#rotate();
    else if (ships[index] && index !== this.#find(this.#held).index) this.#select(square);
    else await this.#moveShip(square, false);
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#held = square;
    this.draw(this.#scene);
  }

  async #rotate() {
    if (this.#held) await this.#moveShip(this.#held, true);
  }

  /** @param {string} target @param {boolean} rotated */
  async #moveShip(target, rotated) {
    const { grid } = this.#primary;
    const { ships, index } = this.#find(this.#held);
    if (!this.#held || !ships[index]) return;
    const { ship, held } = moveShip(grid, ships[index], this.#held, target, ships[index].vertical !== rotated);
    await this.#actions?.arrange(writeLayout(grid, ships.with(index, ship)));
    this.#select(held);
  }

  /** The seat's ships, and which of them is on a square. @param {string} [square] */
  #find(square = "") {
    const { grid } = this.#primary;
    const ships = readLayout(grid, this.#scene.view.layout);
    return { ships, index: ships.findIndex((ship) => squaresOf(grid, ship).includes(square)) };
  }
}
