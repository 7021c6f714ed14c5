// How ranks are numbered on this page. The protocol's own symbols never change.

import { toggle } from "../dom.js";
import { getStored, setStored } from "../storage.js";

/** @type {Record<string, string>} */
const MODERN = { 1: "10", 2: "9", 3: "8", 4: "7", 5: "6", 6: "5", 7: "4", 8: "3", 9: "2" };

let modern = getStored("numbering") === "modern";

/** The choice, as a request names it. */
export const numbering = () => (modern ? "modern" : "classic");

/** @param {string} ranks A symbol of the protocol, or a text of them such as `3-7`. */
export const renumbered = (ranks) => (modern ? ranks.replace(/\d/g, (digit) => MODERN[digit]) : ranks);

/** Writes ranks into an element, which then follows the choice. @template {HTMLElement | SVGElement} E @param {E} element @param {string} ranks */
export function numeral(element, ranks) {
  element.dataset.ranks = ranks;
  element.textContent = renumbered(ranks);
  return element;
}

export function numberingSwitch() {
  const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
    modern = target.checked;
    setStored("numbering", numbering());
    for (const element of document.querySelectorAll("[data-ranks]")) element.textContent = renumbered(element.getAttribute("data-ranks") ?? "");
  };
  return toggle("Modern numbers (Marshal 10)", { checked: modern, change });
}
