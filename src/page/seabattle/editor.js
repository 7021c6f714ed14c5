// The tools with which shots are marked, for an analysis or a game on paper.

import { button, choice, field, html, setText } from "../dom.js";
import { shipName, shotToken } from "./art.js";
import { marked, markedOwn, run } from "./marks.js";

/** @import { Gesture, Position, SeaBattleView } from "../types.d.ts" */

const RESULTS = { miss: "Miss", hit: "Hit", sink: "Sink" };

/** @type {Record<string, string>} */
const INSTRUCTIONS = {
  miss: "Tap each square that was a miss.",
  hit: "Tap each square that was a hit.",
  sink: "Tap the one shot that sank a ship.",
  ship: "Tap both ends of a ship that has sunk.",
  erase: "Tap a mark to take it off.",
};

export class SeaBattleEditor {
  tool;
  /** The first end of a whole ship. @type {string | undefined} */
  #end;
  /** @type {{position: Position, choice?: string}} */
  #shown = { position: {} };
  #ship;
  #salvo;
  #question = html("span");
  #answers;

  /** @param {SeaBattleView} view @param {(position: Position) => void} change */
  constructor(view, change, tool = "miss") {
    this.tool = tool;
    const results = Object.entries(RESULTS).filter(([result]) => result !== "sink" || view.sinks !== false);
    /** @type {[string, ...(Node | string)[]][]} */
    const tools = results.map(([result, label]) => [result, shotToken(result), label]);
    if (view.sinks !== false) tools.push(["ship", "Whole ship"]);
    const palette = choice("Or tap squares on either grid, as a", "tool", [...tools, ["erase", "Erase"]], this.tool);
    palette.onchange = ({ target }) => ([this.tool, this.#end] = [/** @type {HTMLInputElement} */ (target).value, undefined]);
    const ships = [...new Set(view.fleet)].map((ship) => html("option", { value: ship[0] }, `${shipName(ship[0])} (${ship.slice(1)})`));
    this.#ship = html("select", {}, html("option", { value: "" }, "Not told"), ...ships);
    const answer = (/** @type {string} */ result) => this.#shown.choice && change(this.#mark(view, this.#shown.position, this.#shown.choice, result));
    this.#answers = html("div", { class: "actions answers" }, this.#question, ...results.map(([result, label]) => button(label, () => answer(result))));
    // On paper the engine cannot tell how many of the seat's own ships are left.
    const sizes = Array.from({ length: view.salvo ?? 0 }, (_, fewer) => html("option", {}, String((view.salvo ?? 0) - fewer)));
    this.#salvo = html("select", { change: (event) => change({ ...this.#shown.position, salvo: event.target.value }) }, html("option", { value: "" }, "By the rules"), ...sizes);
    const details = [view.names !== "never" && field("The ship named in the next hit or sink", this.#ship), sizes.length > 0 && field("Shots in your next salvo", this.#salvo)];
    this.element = html("div", { class: "editor" }, this.#answers, palette, html("div", { class: "naming" }, ...details));
  }

  instructions() {
    return this.#end ? `Tap the other end of the ship at ${this.#end}, or the same square.` : INSTRUCTIONS[this.tool];
  }

  /** @param {Position} position @param {string} [move] */
  show(position, move) {
    // The row keeps its place while the engine thinks, so that the board does not move under a finger.
    if (move) this.#answers.hidden = /[, ]/.test(move);
    this.#shown = { position, choice: move };
    this.#salvo.value = position.salvo ?? "";
    setText(this.#question, move ? `${move} was a` : "");
    for (const each of this.#answers.querySelectorAll("button")) each.ariaDisabled = String(!move);
  }

  /** @param {Gesture} gesture @param {Position} position @param {SeaBattleView} view */
  apply({ square, isOwn }, position, view) {
    const result = this.tool === "ship" ? "sink" : this.tool === "erase" ? undefined : this.tool;
    if (isOwn) return markedOwn(view, position, square, result);
    if (this.tool !== "ship") return this.#mark(view, position, square, result);
    const ends = `${this.#end}-${square}`;
    const isWhole = this.#end !== undefined && run(view, ends).length > 0;
    this.#end = isWhole ? undefined : square;
    return isWhole ? this.#mark(view, position, ends, result) : position;
  }

  /** @param {SeaBattleView} view @param {Position} position @param {string} target @param {string} [result] */
  #mark(view, position, target, result) {
    const code = this.#ship.value;
    if (result === "hit" || result === "sink") this.#ship.value = "";
    return marked(view, position, target, result, code);
  }
}
