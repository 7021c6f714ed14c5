// What the ranks and signs of Stratego mean. Sets number the ranks both ways, so the numbers need their names.

import { html, svg } from "../dom.js";
import { signs } from "../legend.js";
import { arrowShape, guess, movedMarker, piece, revealedMarker, target, token } from "./art.js";
import { numeral } from "./numbering.js";
import { sideOf } from "./panels.js";

/** @import { StrategoView } from "../types.d.ts" */

/** @param {StrategoView} view */
export function legend(view) {
  const [own, enemy] = [sideOf(view.seat ?? 1), sideOf(3 - (view.seat ?? 1))];
  const ranks = Object.entries(view.ranks).map(([rank, name]) => html("li", {}, token(own + rank), name));
  const hidden = () => piece(`${enemy}X`);
  return html(
    "details",
    { class: "legend", open: view.state === "setup" },
    html("summary", {}, "The ranks and signs"),
    html("ul", { class: "ranks" }, ...ranks),
    html("p", {}, numeral(html("span"), "1"), " is the strongest."),
    signs([
      ["Its rank is hidden", hidden()],
      ["It has moved", hidden(), svg("g", { transform: "scale(2) translate(20 -20)" }, movedMarker())],
      ["Both sides know it", piece(`${enemy}1`), svg("g", { transform: "scale(2) translate(-22 -19)" }, revealedMarker())],
      ["Its likeliest rank", guess(enemy, "1", "40")],
      ["A move", target(false)],
      ["A strike", target(true)],
      ["The move played", arrowShape("played", -40, 40)],
      ["The engine’s choice", arrowShape("hint", -40, 40)],
    ]),
  );
}
