// All that this browser keeps: its games and its setups.

import { html } from "../dom.js";
import { myGames } from "./my-games.js";
import { SetupList } from "./my-setups.js";

/** @import { ScreenContext } from "../context.js" */

/** @param {ScreenContext} context */
export async function showMine(context) {
  await context.connect();
  const card = (/** @type {string} */ title, /** @type {HTMLElement} */ content) => html("section", { class: "card" }, html("h2", {}, title), content);
  const heading = html("header", {}, html("h1", {}, "My games and setups"), html("p", {}, "They are kept in this browser."));
  context.show("My games", html("div", { class: "lobby" }, heading, card("My games", myGames(context)), card("My setups", new SetupList().element)));
}
