// The games that the page can draw. A third one needs a folder, and a line here.

import { capitalize } from "./format.js";
import { PageError } from "./request.js";
import { seaBattle } from "./seabattle/profile.js";
import { stratego } from "./stratego/profile.js";

/** @import { Profile, Table } from "./types.d.ts" */

/** @type {Map<string, Profile>} */
export const PROFILES = new Map(Object.entries({ seabattle: seaBattle, stratego }));

/** @param {string} game */
export function profileOf(game) {
  const profile = PROFILES.get(game);
  if (!profile) throw new PageError(`This page cannot draw the game “${game}”.`);
  return profile;
}

/** @param {{game: string, variant: string}} played @param {string[]} custom The keys of its house rules. */
export const titleOf = ({ game, variant }, custom) => `${PROFILES.get(game)?.title ?? game} · ${custom.length > 0 ? "Custom" : capitalize(variant)}`;

/** The names at a table, and for a nameless seat that of its side. @param {Table} table */
export const namesAt = (table) =>
  [table.name1, table.name2].map((name, index) => {
    if (table.opponent === "engine" && name === "engine") return "Engine";
    return !name || name === "anonymous" ? profileOf(table.game).sides[index] : name;
  });
