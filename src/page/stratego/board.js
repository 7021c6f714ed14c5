// The Stratego board, and what taps, drags and keys mean on it.

import { html, setChildren, svg } from "../dom.js";
import { percent } from "../format.js";
import { Grid, SIDE, tile } from "../grid.js";
import { arrow, guess, lake, movedMarker, piece, revealedMarker } from "./art.js";
import { numberingSwitch } from "./numbering.js";
import { lastStrike, legend, likeliest, losses, pieceName, rankOdds, sideOf } from "./panels.js";

/** @import { Actions, Scene, StrategoView } from "../types.d.ts" */

export class StrategoBoard {
  /** @type {Scene<StrategoView, Record<string, number>>} */
  #scene;
  /** The square of the piece that is picked up. @type {string | undefined} */
  #held;
  /** The hidden piece whose odds are listed. */
  #inspected = "";
  #actions;
  #grid;
  #legend;
  #losses = html("div", { class: "all-losses" });
  #rankOdds = html("section", { class: "rank-odds" });

  /** @param {StrategoView} view @param {Actions} [actions] */
  constructor(view, actions) {
    this.#scene = { view, names: [], mode: "view", legal: [] };
    this.#actions = actions;
    const handlers = {
      tap: this.#tap.bind(this),
      dragStart: this.#select.bind(this),
      drop: this.#movePiece.bind(this),
      hover: this.#inspect.bind(this),
      keys: { escape: () => this.#select(undefined) },
    };
    this.#grid = new Grid(view, handlers, view.seat === 2);
    this.#legend = legend(view);
    const sidebar = html("div", { class: "sidebar" }, this.#losses, this.#rankOdds, this.#legend, numberingSwitch());
    this.element = html("div", { class: "stratego" }, this.#grid.element, sidebar);
  }

  /** @param {Scene<StrategoView, Record<string, number>>} scene */
  draw(scene) {
    const { view, hint } = scene;
    const played = scene.played?.move;
    const stepped = view.ply > this.#scene.view.ply;
    if (stepped || scene.mode !== this.#scene.mode) this.#held = undefined;
    if (this.#scene.view.state === "setup" && view.state !== "setup") this.#legend.open = false;
    this.#scene = scene;
    const grid = this.#grid;
    const marked = (/** @type {string[] | undefined} */ squares, /** @type {string} */ kind) =>
      (squares ?? []).map((square) => grid.on(square, tile(kind)));
    const art = [
      ...marked(view.state === "setup" ? view.zone : [], "zone"),
      ...view.lakes.map((square) => grid.on(square, ...lake())),
      ...marked(view.last?.move.split("-"), "trail"),
      ...marked(this.#held ? [this.#held] : [], "picked"),
      view.last && arrow(grid, "last", view.last.move),
      ...Object.keys(view.pieces).map((square) => this.#piece(square, stepped)),
      ...this.#targets().map((to) => grid.on(to, svg("circle", to in view.pieces ? { class: "strike", r: 44 } : { class: "step", r: 14 }))),
      played !== undefined && played !== hint && arrow(grid, "played", played),
      hint !== undefined && arrow(grid, "hint", hint),
    ];
    grid.draw("Board", art, (square) => this.#describe(square));
    const own = view.seat ?? 1;
    setChildren(this.#losses, scene.strike && lastStrike(view, scene.strike), losses(view, sideOf(3 - own)), losses(view, sideOf(own)));
    this.#losses.hidden = view.state === "setup";
    this.#inspect(this.#inspected);
  }

  focus() {
    this.#grid.focus();
  }

  /** The piece on a square, with as much of its rank as may be shown. @param {string} square */
  #code(square) {
    const { view, other } = this.#scene;
    return view.pieces[square]?.endsWith("X") ? (other ?? view).pieces[square] : view.pieces[square];
  }

  /** @param {string} square */
  #chances(square) {
    return this.#scene.view.pieces[square]?.endsWith("X") ? this.#scene.odds?.[square] : undefined;
  }

  /** @param {string} square @param {boolean} stepped Whether the last move is new, and should be seen to happen. */
  #piece(square, stepped) {
    const { view } = this.#scene;
    const code = this.#code(square);
    const [best] = code.endsWith("X") ? likeliest(this.#chances(square) ?? {}) : [];
    const drawn = best ? guess(code[0], best[0], percent(best[1])) : piece(code);
    const markers = [view.moved.includes(square) && movedMarker(), view.shown.includes(square) && revealedMarker()];
    const whole = svg("g", { "data-grip": square }, this.#grid.on(square, drawn, ...markers));
    const [from, to] = view.last?.move.split("-") ?? [];
    if (stepped && to === square && code[0] === sideOf(view.last?.seat ?? 0)) {
      const [start, end] = [this.#grid.place(from), this.#grid.place(to)];
      whole.classList.add("arriving");
      whole.style.setProperty("--from", `${(start.x - end.x) * SIDE}px ${(start.y - end.y) * SIDE}px`);
    }
    return whole;
  }

  /** @param {string} square */
  #describe(square) {
    const { view, hint, mode } = this.#scene;
    const [code, target] = [this.#code(square), this.#targets().includes(square)];
    const ranks = likeliest(this.#chances(square) ?? {}).slice(0, 3);
    const movable = this.#targets(square).length > 0;
    const details = [
      code ? pieceName(view, code) : view.lakes.includes(square) ? "lake" : "empty",
      ...ranks.map(([rank, chance]) => `${percent(chance)}% ${view.ranks[rank]}`),
      view.moved.includes(square) && "has moved",
      view.shown.includes(square) && "known to both",
      view.last?.move.split("-").includes(square) && "last move",
      hint?.split("-").includes(square) && "the engine's choice",
      movable && "can move",
      target && "legal move",
    ];
    const draggable = movable || (mode === "arrange" && this.#isOwn(square));
    return { label: details.filter(Boolean).join(", "), active: target, draggable, selected: square === this.#held };
  }

  /** Where the engine says that a piece may go. */
  #targets(from = this.#held) {
    return this.#scene.legal.filter((move) => move.startsWith(`${from}-`)).map((move) => move.split("-")[1]);
  }

  /** @param {string} square */
  #isOwn(square) {
    const { pieces, seat = 1 } = this.#scene.view;
    return pieces[square]?.[0] === sideOf(seat);
  }

  /** @param {string} square */
  #inspect(square) {
    if (this.#chances(square)) this.#inspected = square;
    this.#rankOdds.hidden = !this.#scene.odds;
    setChildren(this.#rankOdds, ...rankOdds(this.#scene.view, this.#inspected, this.#chances(this.#inspected)));
  }

  /** @param {string | undefined} square */
  #select(square) {
    this.#held = square;
    this.draw(this.#scene);
  }

  /** @param {string} square */
  async #tap(square) {
    const { mode } = this.#scene;
    if (mode === "view") return;
    if (square === this.#held) return this.#select(undefined);
    if (this.#held && (mode === "arrange" || !this.#isOwn(square))) return this.#movePiece(this.#held, square);
    if (!this.#isOwn(square)) return;
    if (mode === "arrange" || this.#targets(square).length > 0) this.#select(square);
    else await this.#actions?.explain(square);
  }

  /** @param {string} from @param {string} to */
  async #movePiece(from, to) {
    const { view, mode } = this.#scene;
    this.#select(undefined);
    if (mode === "move") await this.#actions?.play(`${from}-${to}`);
    else if (view.zone?.includes(to)) await this.#actions?.arrange(swapped(view, from, to));
  }
}

/** The seat's layout, with what is on two squares exchanged. @param {StrategoView} view @param {string} one @param {string} other */
function swapped({ zone = [], pieces, columns }, one, other) {
  const symbols = zone.map((square) => pieces[{ [one]: other, [other]: one }[square] ?? square]?.[1] ?? ".");
  return symbols.map((symbol, index) => (index > 0 && index % columns.length === 0 ? `/${symbol}` : symbol)).join("");
}
