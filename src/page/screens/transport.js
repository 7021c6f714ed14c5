// The controls that step through a game's moves.

import { figure, html, path } from "../dom.js";
import { clamp } from "../grid.js";

/**
 * The left and right arrows step wherever the focus is, but in a text and on a board that is played on. With Shift they are left to any board.
 * @param {AbortSignal} signal @param {(ply: number) => void} seek @param {"view" | "move"} board
 */
export function transport(signal, seek, board) {
  const slider = html("input", { type: "range", "aria-label": "Ply", min: 0, max: 0 });
  slider.oninput = () => seek(slider.valueAsNumber);
  const stepBy = (/** @type {number} */ plies) => {
    const ply = clamp(slider.valueAsNumber + plies, Number(slider.max));
    if (ply !== slider.valueAsNumber) seek(ply);
  };
  const step = (/** @type {string} */ label, /** @type {string} */ shape, /** @type {number} */ plies) =>
    html("button", { class: "icon", "aria-label": label, title: label, click: () => stepBy(plies) }, figure("", "0 0 20 20", path("solid", shape)));
  const element = html(
    "div",
    { class: "transport" },
    step("Start", "M4 4h2v12h-2zM16 4v12l-9 -6z", -Infinity),
    step("Back", "M14 4v12l-9 -6z", -1),
    slider,
    step("Forward", "M6 4v12l9 -6z", 1),
    step("End", "M14 4h2v12h-2zM4 4v12l9 -6z", Infinity),
  );
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const plies = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const isTaken = event.target instanceof Element && event.target.matches(`input:not([type]), textarea${board === "move" ? ", [role=gridcell]" : ""}`);
    if (!plies || isTaken || element.hidden || event.shiftKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    stepBy(plies);
  };
  addEventListener("keydown", onKey, { signal, capture: true });
  const show = (/** @type {number} */ ply, /** @type {number} */ plies) => Object.assign(slider, { max: plies, valueAsNumber: ply });
  return { element, show };
}
