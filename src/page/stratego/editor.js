// The tools with which a Stratego position is set up.

import { button, choice, html, setChildren } from "../dom.js";
import { token } from "./art.js";
import { exchanged, hiddenSide, knownLosses, placed, readDiagram, toggled, writeDiagram } from "./diagram.js";
import { COLOURS, pieceName, rankName } from "./panels.js";

/** @import { Gesture, Position, StrategoView } from "../types.d.ts" */
/** @import { Diagram } from "./diagram.js" */

/** @type {Record<string, [label: string, instructions: string]>} */
const TOOLS = {
  erase: ["Remove", "Tap a piece to remove it."],
  moved: ["Has moved", "Tap a piece to say whether it has moved."],
  shown: ["Is known", "Tap a piece to say whether the other side has seen it."],
};

export class StrategoEditor {
  /** A piece's code, or one of `TOOLS`. */
  tool;
  /** @type {Diagram} */
  #diagram = readDiagram({});
  #view;
  #change;
  #turn = choice("To move", "turn", [["1", COLOURS.r], ["2", COLOURS.b]], "1");
  #lost = html("div", { class: "actions" });
  #adder = html("select", { "aria-label": "Add a captured piece" });
  #losses = html("div", { class: "known-losses" }, html("small", {}, "The hidden side is known to have lost"), this.#lost, this.#adder);

  /** @param {StrategoView} view @param {(position: Position) => void} change */
  constructor(view, change, tool = "rF") {
    this.tool = tool;
    this.#view = view;
    this.#change = (/** @type {Partial<Diagram>} */ changes) => change(writeDiagram({ ...this.#diagram, ...changes }, view));
    const codes = Object.keys(COLOURS).flatMap((side) => [...Object.keys(view.ranks), "X"].map((rank) => side + rank));
    /** @type {[string, ...(Node | string)[]][]} */
    const pieces = codes.map((code) => [code, token(code), html("span", { class: "unseen" }, pieceName(view, code))]);
    const palette = choice("Place", "palette", [...pieces, ...Object.entries(TOOLS).map(([name, [label]]) => /** @type {[string, string]} */ ([name, label]))], tool);
    palette.onchange = ({ target }) => (this.tool = /** @type {HTMLInputElement} */ (target).value);
    this.#turn.onchange = ({ target }) => this.#change({ turn: Number(/** @type {HTMLInputElement} */ (target).value) });
    this.#adder.append(html("option", { value: "" }, "Add a piece…"), ...Object.entries(view.ranks).map(([rank, name]) => html("option", { value: rank }, name)));
    this.#adder.onchange = () => {
      this.#change({ captured: [...knownLosses(this.#diagram), hiddenSide(this.#diagram) + this.#adder.value] });
      this.#adder.value = "";
    };
    const clear = button("Clear the board", () => this.#change({ pieces: {}, moved: [], shown: [], captured: [] }));
    this.element = html("div", { class: "editor" }, palette, html("div", { class: "naming" }, this.#turn, clear, this.#losses));
  }

  instructions() {
    return TOOLS[this.tool]?.[1] ?? `Tap a square for a ${pieceName(this.#view, this.tool)}, or drag a piece.`;
  }

  /** @param {Position} position */
  show(position) {
    this.#diagram = readDiagram(position);
    for (const input of this.#turn.querySelectorAll("input")) input.checked = input.value === String(this.#diagram.turn);
    const known = knownLosses(this.#diagram);
    this.#losses.hidden = !hiddenSide(this.#diagram);
    const remover = (/** @type {string} */ code, /** @type {number} */ index) => {
      const click = () => {
        this.#change({ captured: known.toSpliced(index, 1) });
        this.#adder.focus();
      };
      return html("button", { type: "button", class: "icon quiet", "aria-label": `Not lost: ${rankName(this.#view, code.slice(1))}`, click }, token(code));
    };
    if (this.#lost.dataset.codes !== known.join()) setChildren(this.#lost, ...known.map(remover));
    this.#lost.dataset.codes = known.join();
  }

  /** @param {Gesture} gesture @param {Position} position @param {StrategoView} view */
  apply({ square, from }, position, view) {
    const [diagram, tool] = [readDiagram(position), this.tool];
    if (from) return writeDiagram(exchanged(diagram, from, square), view);
    if (tool === "moved" || tool === "shown") return writeDiagram(toggled(diagram, tool, square), view);
    return writeDiagram(placed(diagram, square, tool === "erase" || diagram.pieces[square] === tool ? undefined : tool), view);
  }
}
