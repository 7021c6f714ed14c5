// The setups that this browser keeps by name.

import { PageError } from "./request.js";
import { getStored, setStored } from "./storage.js";

/** @import { SavedSetup } from "./types.d.ts" */

const MAX_SETUPS = 200;
export const MAX_NAME_LENGTH = 40;

export const savedSetups = () => getStored("setups") ?? [];

/** @param {SavedSetup} one @param {SavedSetup} other */
const isSame = (one, other) => one.name === other.name && one.forces === other.forces;

/** @param {SavedSetup} setup @param {SavedSetup} [replaced] */
export function saveSetup(setup, replaced) {
  const all = savedSetups();
  if (!setup.name) throw new PageError("Give the setup a name.");
  if (all.some((other) => isSame(other, setup))) throw new PageError(`There is a setup named “${setup.name}” already: choose another name.`);
  if (!replaced && all.length >= MAX_SETUPS) throw new PageError(`At most ${MAX_SETUPS} setups are kept: delete one first.`);
  setStored("setups", replaced ? all.map((other) => (isSame(other, replaced) ? setup : other)) : [setup, ...all]);
}

/** @param {SavedSetup} setup */
export function deleteSetup(setup) {
  setStored("setups", savedSetups().filter((other) => !isSame(other, setup)));
}
