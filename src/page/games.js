// The games that the page can draw. A third one needs a folder, and a line here.

import { RequestError } from "./connection.js";
import { capitalize } from "./format.js";
import { seaBattle } from "./seabattle/renderer.js";
import { stratego } from "./stratego/renderer.js";

/** @import { Renderer } from "./types.d.ts" */

/** @type {Map<string, Renderer>} */
export const RENDERERS = new Map(Object.entries({ seabattle: seaBattle, stratego }));

/** @param {string} game */
export function rendererOf(game) {
  const renderer = RENDERERS.get(game);
  if (!renderer) throw new RequestError("unsupported", `this page cannot draw ${game}`);
  return renderer;
}

/** @param {{game: string, variant: string}} played */
export const titleOf = ({ game, variant }) => `${RENDERERS.get(game)?.title ?? game} · ${capitalize(variant)}`;
