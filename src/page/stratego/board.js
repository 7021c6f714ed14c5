// The Stratego board, and what taps, drags and keys mean on it.

import { button, html, setChildren, svg } from "../dom.js";
import { percent } from "../format.js";
import { Grid, SIDE, tile } from "../grid.js";
import { arrow, guess, lake, movedMarker, piece, revealedMarker, target } from "./art.js";
import { exchanged } from "./diagram.js";
import { legend } from "./legend.js";
import { numberingSwitch } from "./numbering.js";
import { lastStrike, likeliest, losses, pieceName, rankOdds, sideOf } from "./panels.js";
import { zoneRows } from "./setups.js";

/** @import { Actions, Scene, StrategoView } from "../types.d.ts" */

export class StrategoBoard {
  /** @type {Scene<StrategoView, Record<string, number>>} */
  #scene;
  /** The square of the piece that is picked up. @type {string | undefined} */
  #held;
  /** The hidden piece whose odds are listed. */
  #inspected = "";
  /** The hidden piece that has been tapped with a piece in hand which may strike it. @type {string | undefined} */
  #aimed;
  #actions;
  #grid;
  #legend;
  #losses = html("div", { class: "all-losses" });
  #rankOdds = html("section", { class: "rank-odds" });
  #strikeButton = button("", () => this.#strike(), "primary");

  /** @param {StrategoView} view @param {Actions<StrategoView>} [actions] */
  constructor(view, actions = {}) {
    this.#scene = { view, names: [], mode: "view" };
    this.#actions = actions;
    const handlers = {
      tap: this.#tap.bind(this),
      dragStart: this.#pickUp.bind(this),
      drop: this.#movePiece.bind(this),
      hover: this.#inspect.bind(this),
      keys: { escape: () => this.#select(undefined), s: () => this.#strike() },
    };
    this.#grid = new Grid(view, handlers, view.seat === 2);
    this.#legend = legend(view);
    const sidebar = html("div", { class: "sidebar" }, this.#strikeButton, this.#rankOdds, this.#losses, this.#legend, numberingSwitch());
    this.element = html("div", { class: "stratego" }, this.#grid.element, sidebar);
  }

  /** @param {Scene<StrategoView, Record<string, number>>} scene */
  draw(scene) {
    const { view, hint } = scene;
    const next = scene.next?.move;
    const stepped = view.ply > this.#scene.view.ply;
    if (view.ply !== this.#scene.view.ply || scene.mode !== this.#scene.mode) this.#held = this.#aimed = undefined;
    if (this.#scene.view.state === "setup" && view.state !== "setup") this.#legend.open = false;
    this.#scene = scene;
    const grid = this.#grid;
    const marked = (/** @type {string[] | undefined} */ squares, /** @type {string} */ kind) =>
      (squares ?? []).map((square) => grid.on(square, tile(kind)));
    const art = [
      ...marked(view.state === "setup" ? view.zone : [], "zone"),
      ...view.lakes.map((square) => grid.on(square, ...lake())),
      ...marked(view.last?.move.split("-"), "trail"),
      ...marked([this.#held ?? [], this.#aimed ?? []].flat(), "picked"),
      view.last && arrow(grid, "last", view.last.move),
      ...Object.keys(view.pieces).map((square) => this.#piece(square, stepped)),
      ...this.#targets().map((to) => grid.on(to, target(to in view.pieces))),
      next !== undefined && next !== hint && arrow(grid, "played", next),
      hint !== undefined && arrow(grid, "hint", hint),
    ];
    grid.draw("Board", art, (square) => this.#describe(square));
    const own = view.seat ?? 1;
    setChildren(this.#losses, lastStrike(view), losses(view, sideOf(3 - own)), losses(view, sideOf(own)));
    this.#losses.hidden = view.state === "setup" || scene.mode === "edit";
    this.#strikeButton.hidden = !this.#aimed;
    this.#strikeButton.textContent = `Strike ${this.#aimed ?? ""}`;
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
    return this.#scene.odds?.[square];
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
    const [code, isTarget] = [this.#code(square), this.#targets().includes(square)];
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
      isTarget && "legal move",
      square === this.#aimed && "aimed at: press S to strike",
    ];
    const draggable = mode === "edit" ? code !== undefined : mode !== "view" && this.#isOwn(square);
    return { label: details.filter(Boolean).join(", "), active: isTarget || mode === "edit", draggable, selected: square === this.#held };
  }

  /** Where the engine says that a piece may go. */
  #targets(from = this.#held) {
    return (this.#scene.legal ?? []).filter((move) => move.startsWith(`${from}-`)).map((move) => move.split("-")[1]);
  }

  /** Whether it is a piece of the side that is played here. @param {string} square */
  #isOwn(square) {
    const { view, mode } = this.#scene;
    return view.pieces[square]?.[0] === sideOf((mode === "move" ? view.turn : view.seat) ?? 0);
  }

  /** @param {string} square */
  #inspect(square) {
    if (this.#chances(square)) this.#inspected = square;
    this.#rankOdds.hidden = !this.#scene.odds;
    setChildren(this.#rankOdds, ...rankOdds(this.#scene.view, this.#inspected, this.#chances(this.#inspected)));
  }

  /** @param {string | undefined} square */
  #select(square) {
    [this.#held, this.#aimed] = [square, undefined];
    this.draw(this.#scene);
  }

  /** @param {string} square */
  #pickUp(square) {
    const { mode, legal } = this.#scene;
    if (mode === "edit") return;
    const isFree = mode === "arrange" || (mode === "move" && (!legal || this.#targets(square).length > 0));
    this.#select(isFree ? square : undefined);
    if (!isFree && this.#scene.view.state === "playing") this.#actions.explain?.(square);
  }

  /** @param {string} square */
  #tap(square) {
    const { mode, odds, view } = this.#scene;
    this.#inspect(square);
    if (mode === "edit") return this.#actions.edit?.({ square });
    if (square === this.#held) return this.#select(undefined);
    if (this.#isOwn(square) && !(this.#held && mode === "arrange")) return this.#pickUp(square);
    if (!this.#held) return;
    // While the odds are on, a tap on a piece that has some only looks at them.
    const isLooking = odds && square in view.pieces && !view.shown.includes(square) && view.pieces[square][0] !== view.pieces[this.#held][0];
    if (!isLooking) return this.#movePiece(this.#held, square);
    this.#aimed = !this.#scene.legal || this.#targets().includes(square) ? square : undefined;
    this.draw(this.#scene);
    this.#strikeButton.scrollIntoView({ block: "nearest" });
  }

  #strike() {
    if (!this.#held || !this.#aimed) return;
    this.#movePiece(this.#held, this.#aimed);
    this.focus();
  }

  /** @param {string} from @param {string} to */
  #movePiece(from, to) {
    const { view, mode } = this.#scene;
    if (mode === "edit") return this.#actions.edit?.({ square: to, from });
    if (from !== this.#held) return;
    this.#select(undefined);
    if (mode === "move") this.#actions.play?.(`${from}-${to}`);
    if (mode !== "arrange" || !view.zone?.includes(to)) return;
    const { pieces } = exchanged(view, from, to);
    this.#actions.arrange?.([zoneRows({ ...view, pieces }).map((row) => row.join("")).join("/")], { pieces });
  }
}
