// Taking a seat, which the lobby and an invitation both do.

import { link } from "../context.js";
import { field, html } from "../dom.js";
import { titleOf } from "../games.js";
import { getStored, saveSeat, setStored } from "../storage.js";

/** @import { Table } from "../types.d.ts" */

export function nameField() {
  const attributes = { name: "name", value: getStored("name"), maxlength: 64, autocomplete: "nickname", placeholder: "anonymous" };
  return field("Your name", html("input", attributes));
}

/** The name that was typed, which is offered again next time. @param {HTMLFormElement} form */
export function nameIn(form) {
  const name = String(new FormData(form).get("name")).trim();
  setStored("name", name);
  return name || undefined;
}

/** Keeps the token in this browser, and gives the address of the seat. @param {Table & {seat: number, token: string}} reply */
export function takeSeat(reply) {
  const { table, seat, token } = reply;
  const against = reply.opponent === "engine" ? `the engine (${reply.level})` : "a friend";
  saveSeat({ table, seat, token, title: titleOf(reply), against });
  return link("play", table, seat);
}
