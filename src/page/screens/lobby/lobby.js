// The first screen: start a game, return to one, find a table, or open a file.

import { link } from "../../context.js";
import { html } from "../../dom.js";
import { savedSeats } from "../../seats.js";
import { myGames } from "../my-games.js";
import { filePicker } from "../picker.js";
import { listing } from "./listing.js";
import { newGameForm } from "./new-game.js";

/** @import { ScreenContext } from "../../context.js" */

const LATEST_GAMES = 3;

/** @param {ScreenContext} context */
export async function showLobby(context) {
  const connection = await context.connect();
  const [form, tables] = await Promise.all([newGameForm(connection), listing(context, connection)]);
  const gamesHeading = html("header", {}, html("h2", {}, "My games"), html("a", { href: link("mine") }, "All games and setups"));
  const study = html(
    "section",
    { class: "card" },
    html("h2", {}, "Study"),
    html("p", {}, "Set up any position, or get advice for a game on paper. Or review a saved game, a Gravon file or a UCC log."),
    html("div", { class: "actions" }, html("a", { class: "button", href: link("analysis") }, "Analysis board"), filePicker(context, () => (location.hash = link("record")))),
  );
  const games = savedSeats().length > 0 && html("section", { class: "card" }, gamesHeading, myGames(context, LATEST_GAMES));
  const heading = html("header", {}, html("h1", {}, "What is out there?"), html("p", {}, "Two games of hidden forces, against the engine or a friend."));
  context.show("New game", html("div", { class: "lobby" }, heading, form, html("div", { class: "stack" }, games, tables, study)));
}
