// The form that hosts a table. Its games, variants, levels and rules are the engine's own lists.

import { request } from "../connection.js";
import { choice, field, html, setChildren, toggle } from "../dom.js";
import { capitalize } from "../format.js";
import { RENDERERS, rendererOf } from "../games.js";
import { nameField, nameIn, takeSeat } from "./seats.js";

/** @import { Connection } from "../connection.js" */

const CLOCKS = { "": "No clock", "180+2": "3 min + 2 s", "300+5": "5 min + 5 s", "900+10": "15 min + 10 s", "1800+20": "30 min + 20 s" };

/** @param {string[]} words @returns {[string, string][]} */
const labelled = (words) => words.map((word) => [word, capitalize(word)]);

/** A rule's value as a request has it. @param {unknown} value */
const asText = (value) => (typeof value === "boolean" ? (value ? "yes" : "no") : String(value));

/** @param {Connection} connection */
export async function newGameForm(connection) {
  const [catalog, options] = await Promise.all([connection.send("games"), connection.send("options")]);
  const games = /** @type {string[]} */ (catalog.games).filter((game) => RENDERERS.has(game));
  const [variants, seats, rules] = [html("div"), html("div"), html("div", { class: "fields" })];
  const summary = html("p", { class: "summary", "aria-live": "polite" });
  const levels = choice("Level", "level", labelled(options.levels), "medium");
  const assist = toggle("Let both of us see hints and odds", { name: "assist" });
  const clocks = Object.entries(CLOCKS).map(([value, label]) => html("option", { value }, label));
  const form = html(
    "form",
    { class: "card new-game", "aria-label": "New game" },
    choice("Game", "game", games.map((game) => [game, rendererOf(game).emblem(), catalog.titles[game]]), games[0]),
    html("div", {}, variants, summary),
    html("div", { class: "fields" }, choice("Opponent", "opponent", [["engine", "The engine"], ["human", "A friend"]], "engine"), levels, assist),
    html("div", { class: "fields" }, nameField(), field("Clock", html("select", { name: "clock" }, ...clocks))),
    html("details", {}, html("summary", {}, "Seat and house rules"), seats, rules),
    html("footer", {}, toggle("List the table for others on this server", { name: "listed" }), html("button", { class: "primary" }, "Start the game")),
  );
  const value = (/** @type {string} */ name) => String(new FormData(form).get(name) ?? "");

  async function showVariant() {
    summary.ariaBusy = "true";
    setChildren(rules);
    const about = await connection.send(request("games", value("game"), { variant: value("variant") }));
    summary.ariaBusy = null;
    summary.textContent = `${capitalize(about.summary)}.`;
    const keys = /** @type {string[]} */ (about.keys);
    setChildren(rules, ...keys.map((key) => field(key, html("input", { name: key, value: asText(about[key]), spellcheck: "false" }))));
  }

  async function showGame() {
    const names = Object.keys(catalog.variants[value("game")]);
    const [first, second] = rendererOf(value("game")).sides;
    setChildren(variants, choice("Variant", "variant", labelled(names), names[0]));
    setChildren(seats, choice("You play", "seat", [["1", `${first}, who starts`], ["2", second]], "1"));
    await showVariant();
  }

  function showOpponent() {
    levels.hidden = value("opponent") !== "engine";
    assist.hidden = !levels.hidden;
  }

  form.onchange = ({ target }) => {
    const { name } = /** @type {HTMLInputElement} */ (target);
    if (name === "game") showGame();
    else if (name === "variant") showVariant();
    else showOpponent();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    const engine = value("opponent") === "engine";
    const changed = [...rules.querySelectorAll("input")].filter((input) => input.value !== input.defaultValue);
    const keys = {
      variant: value("variant"),
      ...Object.fromEntries(changed.map((input) => [input.name, input.value.trim()])),
      seat: value("seat"),
      name: nameIn(form),
      opponent: value("opponent"),
      level: engine ? value("level") : undefined,
      assist: asText(engine || value("assist") !== ""),
      private: asText(value("listed") === ""),
      clock: value("clock") || undefined,
    };
    location.hash = takeSeat(await connection.send(request("host", value("game"), keys)));
  };
  showOpponent();
  await showGame();
  return form;
}
