// The form that hosts a table. It comes back as it was left.

import { choice, field, html, setChildren, toggle } from "../../dom.js";
import { capitalize, timeControl } from "../../format.js";
import { profileOf, titleOf } from "../../games.js";
import { Notice } from "../../notice.js";
import { asText, request } from "../../request.js";
import { opponentAt, takeSeat } from "../../seats.js";
import { Draft, getStored, setStored } from "../../storage.js";
import { nameField, playerName } from "../name.js";
import { TermsChooser } from "../terms.js";

/** @import { Connection } from "../../connection.js" */

/** Seconds for the game, and for each move. */
const CLOCKS = [[0, 0], [180, 2], [300, 5], [900, 10], [1800, 20]];

const DEFAULTS = { opponent: "engine", level: "medium", clock: "", seat: "1", assist: "", listed: "" };

/** @param {string} chosen */
function clockField(chosen) {
  const options = CLOCKS.map(([base, increment]) => {
    const value = base ? `${base}+${increment}` : "";
    return html("option", { value, selected: value === chosen }, timeControl({ base: base * 1000, increment: increment * 1000 }));
  });
  return field("Clock", html("select", { name: "clock" }, ...options));
}

/** @param {Connection} connection */
export async function newGameForm(connection) {
  const [chooser, options] = await Promise.all([TermsChooser.open(connection, getStored("preferences")), connection.send("options")]);
  const settings = { ...DEFAULTS, ...getStored("settings") };
  const [notice, seats] = [new Notice(), html("div")];
  const opponents = choice("Opponent", "opponent", [["engine", "The engine"], ["human", "A friend"]], settings.opponent);
  const levels = choice("Level", "level", options.levels.map((/** @type {string} */ level) => [level, capitalize(level)]), settings.level);
  const assist = toggle("Let both of us see hints and odds", { name: "assist", checked: settings.assist !== "" });
  const listed = toggle("List the table for others on this server", { name: "listed", checked: settings.listed !== "" });
  const form = html(
    "form",
    { class: "card new-game", "aria-label": "New game" },
    chooser.element,
    html("div", { class: "fields" }, opponents, levels, assist, nameField(), clockField(settings.clock), seats),
    new Draft("lobby").panel("rules", chooser.panel),
    notice.element,
    html("footer", {}, listed, html("button", { class: "primary" }, "Start the game")),
  );

  /** Where only one side moves, there is nothing to choose about the other. */
  const chosen = () => (chooser.book?.solo ? { ...settings, opponent: "engine", seat: "1" } : settings);

  let shownGame = "";
  function showChoices() {
    const [{ game }, isSolo] = [chooser.terms, chooser.book?.solo === true];
    const [first, second] = profileOf(game).sides;
    if (game !== shownGame) setChildren(seats, choice("You play", "seat", [["1", `${first}, who starts`], ["2", second]], settings.seat));
    shownGame = game;
    seats.hidden = opponents.hidden = isSolo;
    levels.hidden = isSolo || settings.opponent !== "engine";
    assist.hidden = isSolo || settings.opponent === "engine";
  }

  chooser.onChange = () => {
    setStored("preferences", chooser.preferences);
    showChoices();
  };
  form.onchange = () => {
    const data = new FormData(form);
    Object.assign(settings, Object.fromEntries(Object.keys(DEFAULTS).map((name) => [name, String(data.get(name) ?? "")])));
    setStored("settings", settings);
    showChoices();
  };
  showChoices();
  return notice.submits(form, async () => {
    const book = await chooser.confirm();
    if (!book) return;
    const [{ game, variant, rules }, { opponent, seat, level, clock }] = [chooser.terms, chosen()];
    const isEngine = opponent === "engine";
    const terms = { variant, ...rules, seat, name: playerName(), opponent, level: isEngine ? level : undefined, clock: clock || undefined };
    const flags = { assist: asText(isEngine || settings.assist !== ""), private: asText(settings.listed === "") };
    const table = await connection.send(request("host", game, terms, flags));
    location.hash = takeSeat({ ...table, title: titleOf(table, book.custom), against: opponentAt(table, table.seat) });
  });
}
