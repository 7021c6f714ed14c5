// Both grids of Sea Battle, and what taps, drags and keys mean on them.

import { button, html } from "../dom.js";
import { carry, readLayout, squaresOf, writeLayout } from "./layout.js";
import { Waters } from "./waters.js";

/** @import { Actions, Scene, SeaView } from "../types.d.ts" */

export class SeaBoard {
  /** @type {Scene<SeaView, number>} */
  #scene;
  /** The square by which a ship is picked up. @type {string | undefined} */
  #held;
  /** The squares of a salvo so far. @type {string[]} */
  #aimed = [];
  #actions;
  #near;
  #far;
  #turnButton = button("Turn the ship", () => this.#turn());
  #fireButton = button("", () => this.#fire(), "primary");

  /** @param {SeaView} view @param {Actions} [actions] */
  constructor(view, actions) {
    this.#scene = { view, names: [], mode: "look", legal: [] };
    this.#actions = actions;
    this.#near = new Waters("near", view, {
      tap: (square) => this.#tapOwn(square),
      lift: (square) => this.#hold(square),
      drop: (_, to) => this.#carry(to, false),
      keys: { r: () => this.#turn(), escape: () => this.#hold(undefined) },
    });
    this.#far = new Waters("far", view, { tap: (square) => this.#aim(square), keys: { f: () => this.#fire() } });
    this.#near.element.append(this.#turnButton);
    this.#far.element.append(this.#fireButton);
    this.element = html("div", { class: "sea" }, this.#far.element, this.#near.element);
  }

  /** @param {Scene<SeaView, number>} scene */
  draw(scene) {
    const { view, other, names, mode, odds } = scene;
    if (view.ply !== this.#scene.view.ply || mode !== "move") this.#aimed = [];
    if (mode !== "arrange") this.#held = undefined;
    this.#scene = scene;
    const seat = view.seat ?? 1;
    const yours = this.#actions !== undefined;
    const squares = (/** @type {string | undefined} */ move) => move?.split(/[, ]/) ?? [];
    const playedBy = (/** @type {number} */ mover) => (scene.played?.seat === mover ? squares(scene.played.move) : []);
    this.#near.draw({
      title: yours ? "Your fleet" : `${names[seat - 1]}’s fleet`,
      view,
      owner: seat,
      known: view.layout ? view : undefined,
      arranging: mode === "arrange",
      held: this.#held,
      aimed: playedBy(3 - seat),
    });
    this.#far.draw({
      title: yours ? "Enemy waters" : `${names[2 - seat]}’s fleet`,
      view,
      owner: 3 - seat,
      known: other,
      open: scene.legal,
      aimed: [...this.#aimed, ...playedBy(seat)],
      hinted: squares(scene.hint),
      odds,
    });
    this.#far.element.hidden = view.state === "setup";
    this.#turnButton.hidden = mode !== "arrange";
    this.#turnButton.disabled = !this.#held;
    this.#fireButton.hidden = mode !== "move" || !view.salvo;
    this.#fireButton.ariaDisabled = String(this.#aimed.length !== view.salvo);
    this.#fireButton.textContent = `Fire the salvo (${this.#aimed.length} of ${view.salvo} aimed)`;
  }

  focus() {
    (this.#far.element.hidden ? this.#near : this.#far).grid.focus();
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
    if (square === this.#held) await this.#turn();
    else if (ships[index] && index !== this.#find(this.#held).index) this.#hold(square);
    else await this.#carry(square, false);
  }

  /** @param {string | undefined} square */
  #hold(square) {
    this.#held = square;
    this.draw(this.#scene);
  }

  async #turn() {
    if (this.#held) await this.#carry(this.#held, true);
  }

  /** @param {string} target @param {boolean} turned */
  async #carry(target, turned) {
    const { grid } = this.#near;
    const { ships, index } = this.#find(this.#held);
    if (!this.#held || !ships[index]) return;
    const { ship, held } = carry(grid, ships[index], this.#held, target, ships[index].upright !== turned);
    await this.#actions?.arrange(writeLayout(grid, ships.with(index, ship)));
    this.#hold(held);
  }

  /** The seat's ships, and which of them is on a square. @param {string} [square] */
  #find(square = "") {
    const { grid } = this.#near;
    const ships = readLayout(grid, this.#scene.view.layout);
    return { ships, index: ships.findIndex((ship) => squaresOf(grid, ship).includes(square)) };
  }
}
