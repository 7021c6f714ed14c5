// The games that the page can draw. A third one needs a folder, and a line here.

import { seaBattle } from "./seabattle/drawing.js";
import { stratego } from "./stratego/drawing.js";
import { Refusal } from "./wire.js";
import { capital } from "./words.js";

/** @import { Drawing } from "./types.d.ts" */

/** @type {Map<string, Drawing>} */
export const DRAWINGS = new Map(Object.entries({ seabattle: seaBattle, stratego }));

/** @param {string} game */
export function drawingOf(game) {
  const drawing = DRAWINGS.get(game);
  if (!drawing) throw new Refusal("unsupported", `this page cannot draw ${game}`);
  return drawing;
}

/** @param {{game: string, variant: string}} played */
export const titleOf = ({ game, variant }) => `${DRAWINGS.get(game)?.title ?? game} · ${capital(variant)}`;
