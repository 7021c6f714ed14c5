// The controls that step through a game's moves.

import { figure, html, path } from "../dom.js";

/**
 * The left and right arrows step wherever the focus is, but in a text. With Shift they are left to the board.
 * @param {AbortSignal} signal @param {(ply: number) => void} seek
 */
export function transport(signal, seek) {
  const slider = html("input", { type: "range", "aria-label": "Ply", min: 0, max: 0 });
  slider.oninput = () => seek(slider.valueAsNumber);
  const stepBy = (/** @type {number} */ plies) => seek(Math.max(0, Math.min(slider.valueAsNumber + plies, Number(slider.max))));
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
    const isInText = event.target instanceof Element && event.target.matches("input:not([type]), textarea, select, .terms input");
    if (!plies || isInText || element.hidden || event.shiftKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    stepBy(plies);
  };
  addEventListener("keydown", onKey, { signal, capture: true });
  const show = (/** @type {number} */ ply, /** @type {number} */ plies) => Object.assign(slider, { max: plies, valueAsNumber: ply });
  return { element, show };
}
