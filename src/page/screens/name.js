// A player's name, which the lobby and an invitation both ask for.

import { field, html } from "../dom.js";
import { getStored, setStored } from "../storage.js";

export function nameField() {
  const input = (/** @type {{target: HTMLInputElement}} */ { target }) => setStored("name", target.value);
  return field("Your name", html("input", { value: getStored("name"), maxlength: 64, autocomplete: "nickname", placeholder: "anonymous", input }));
}

export const playerName = () => getStored("name")?.trim() || undefined;
