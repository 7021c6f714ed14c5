// A game at a table, for a player or a watcher. After every change it fetches the state again.

import { RequestError, coalesced, ignoring, request } from "../connection.js";
import { link } from "../context.js";
import { button, html, setChildren, setText, showToast, toggle } from "../dom.js";
import { capitalize, namesAt, outcome } from "../format.js";
import { rendererOf, titleOf } from "../games.js";
import { download } from "../record.js";
import { forgetSeat, savedSeats } from "../storage.js";
import { pasteForm } from "./paste.js";
import { players } from "./players.js";
import { sharing } from "./sharing.js";

/** @import { Actions, Board, Move, Scene, Table } from "../types.d.ts" */
/** @import { ScreenContext } from "../context.js" */
/** @import { Connection } from "../connection.js" */

const KEPT_MOVES = 30;
const TICK_MILLISECONDS = 200;

/** @param {ScreenContext} context */
export async function showSeat(context, id = "", seat = "") {
  const saved = savedSeats().find((each) => each.table === id && String(each.seat) === seat);
  if (!saved) return location.replace(link("table", id));
  const connection = await context.connect();
  const table = await connection.send(request("rejoin", saved.token)).catch(ignoring("not-found"));
  if (!table) {
    forgetSeat(saved);
    throw new RequestError("not-found", "The server no longer has this game.");
  }
  await new TableScreen(context, connection, table).refresh();
}

/** @param {ScreenContext} context */
export async function showWatched(context, id = "") {
  const connection = await context.connect();
  await new TableScreen(context, connection, await connection.send(request("watch", id))).refresh();
}

class TableScreen {
  #connection;
  #table;
  #renderer;
  #players;
  #sharing;
  #paste;
  /** @type {Board | undefined} */
  #board;
  /** @type {Scene | undefined} */
  #scene;
  /** Moves that have arrived, and are not yet in the log. @type {Move[]} */
  #unlogged = [];
  /** @type {Move | undefined} */
  #strike;
  #wantsOdds = false;
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #instructions = html("p");
  #log = html("ol", { class: "log", role: "log", "aria-label": "Moves", tabindex: 0 });
  #controls = {
    ready: button("Ready", () => this.#start(), "primary"),
    shuffle: button("Shuffle", () => this.#act("setup style=random")),
    strong: button("Engine’s setup", () => this.#act("setup style=strong")),
    hint: button("Hint", () => this.#hint()),
    odds: toggle("Show odds", { change: (event) => this.#showOdds(event.target.checked) }),
    review: button("Review the game", () => (location.hash = link("review", this.#table.table, this.#table.seat ?? 1)), "primary"),
    save: button("Download record", async () => download(this.#table, (await this.#connection.send("record")).text), "quiet"),
    resign: button("Resign", () => confirm("Resign this game?") && this.#act("resign"), "quiet"),
  };

  /** @type {Actions} */
  #actions = {
    arrange: (layout) => this.#act(request("setup", { layout })),
    explain: (from) => this.#act(request("moves", { from })),
    play: async (move) => {
      this.#unlogged.push(await this.#connection.send(request("move", move, { ply: this.#table.ply + 1 })));
      showToast("");
      await this.refresh();
    },
  };

  /** @param {ScreenContext} context @param {Connection} connection @param {Table} table */
  constructor(context, connection, table) {
    this.#connection = connection;
    this.#table = table;
    this.#renderer = rendererOf(table.game);
    this.#players = players(this.#renderer);
    this.#sharing = sharing(table.table);
    this.#paste = pasteForm(this.#renderer, table.seat ?? 1, (line) => this.#act(line));
    connection.onEvent = (event) => {
      if (event.type === "move") this.#unlogged.push(event);
      this.refresh();
    };
    context.onManualRequest = this.refresh;
    context.every(TICK_MILLISECONDS, this.#players.tick);
    const status = html("div", { class: "status", role: "status" }, html("small", {}, titleOf(table)), this.#headline, this.#instructions);
    const { save, resign, ...main } = this.#controls;
    const [controls, last] = [html("div", { class: "actions" }, ...Object.values(main)), html("footer", {}, save, resign)];
    const side = html("div", { class: "card side" }, this.#players.element, controls, this.#paste, this.#sharing, this.#log, last);
    this.#showControls();
    context.show(titleOf(table), html("div", { class: "game-screen" }, status, this.#stage, side));
  }

  refresh = coalesced(async () => {
    const send = (/** @type {string} */ line) => this.#connection.send(line);
    const { seat } = this.#table;
    const [table, seen, listed] = await Promise.all([send("status"), send("view"), seat && send("moves").catch(ignoring("not-your-turn"))]);
    const at = performance.now();
    // Once the game is over, both sides may be seen.
    const sides = table.state === "over" ? [seat ?? 1, 3 - (seat ?? 1)] : [];
    const [view = seen, other] = await Promise.all(sides.map((side) => send(request("view", { seat: side }))));
    this.#table = table;
    this.#players.show(table, at);
    this.#showControls();
    this.#showStatus();
    if (!view.columns) return;
    const arranging = seat && table.state === "setup" && !table.ready.includes(seat);
    const mode = arranging ? "arrange" : seat && table.turn === seat ? "move" : "view";
    const wantsOdds = this.#wantsOdds && table.state === "playing";
    const { hint, odds, view: before } = this.#scene ?? {};
    const kept = { hint: before?.ply === view.ply && !other ? hint : undefined, odds: wantsOdds ? odds : undefined };
    this.#draw({ view, other, names: namesAt(table, this.#renderer.sides), mode, legal: listed?.moves ?? [], ...kept });
    if (wantsOdds && (mode === "move" || !odds || table.opponent !== "engine")) this.#update({ odds: (await send("odds")).odds });
  });

  /** @param {Scene} scene */
  #draw(scene) {
    if (!this.#board) {
      this.#board = this.#renderer.board(scene.view, this.#table.seat ? this.#actions : undefined);
      this.#unlogged = this.#renderer.recent(scene.view).slice(-KEPT_MOVES);
      setChildren(this.#stage, this.#board.element);
    }
    this.#scene = scene;
    this.#strike = this.#unlogged.findLast((move) => move.attacker) ?? this.#strike;
    this.#board.draw({ ...scene, strike: this.#strike });
    for (const move of this.#unlogged.splice(0)) {
      const who = move.seat === this.#table.seat ? "You" : scene.names[move.seat - 1];
      this.#log.prepend(html("li", {}, html("bdi", {}, who), html("span", {}, ...this.#renderer.describeMove(move, scene.view))));
    }
    while (this.#log.childElementCount > KEPT_MOVES) this.#log.lastElementChild?.remove();
  }

  /** @param {Partial<Scene>} changes */
  #update(changes) {
    if (this.#scene) this.#draw({ ...this.#scene, ...changes });
  }

  #showControls() {
    const { seat, state, ready, assist, turn, name1, name2, opponent } = this.#table;
    const arranging = seat && state === "setup" && !ready.includes(seat);
    const playing = seat && state === "playing";
    const shown = {
      ready: arranging,
      shuffle: arranging,
      strong: arranging,
      hint: playing && assist,
      odds: playing && assist,
      review: state === "over",
      save: playing || state === "over",
      resign: playing,
    };
    for (const [name, control] of Object.entries(this.#controls)) control.hidden = !shown[/** @type {keyof typeof shown} */ (name)];
    this.#controls.hint.ariaDisabled = String(turn !== seat);
    this.#paste.hidden = !arranging;
    const full = name1 !== undefined && name2 !== undefined;
    this.#sharing.hidden = state === "over" || (full && (opponent === "engine" || state === "playing"));
  }

  #showStatus() {
    const { title, detail } = this.#status();
    setText(this.#headline, title);
    setText(this.#instructions, detail);
  }

  #status() {
    const table = this.#table;
    const { seat, state, turn = 1 } = table;
    const { sides, instructions } = this.#renderer;
    const names = namesAt(table, sides);
    if (state === "over") return outcome(table, names, seat);
    if (state === "playing") {
      return turn === seat ? { title: "Your move", detail: instructions.move } : { title: `${names[turn - 1]} to move`, detail: "" };
    }
    if (seat && !table.ready.includes(seat)) return { title: "Set up your side", detail: instructions.arrange };
    if (table.name1 === undefined || table.name2 === undefined) {
      return { title: "Waiting for an opponent", detail: "Send a friend the link to this table." };
    }
    return { title: "Waiting for the start", detail: "The game begins when both sides are set up." };
  }

  /** @param {string} line */
  async #act(line) {
    await this.#connection.send(line);
    showToast("");
    await this.refresh();
  }

  async #start() {
    await this.#act("ready");
    this.#board?.focus();
  }

  async #hint() {
    const { ply } = this.#table;
    const { move, why } = await this.#connection.send("go level=hard explain=yes");
    if (this.#table.ply !== ply) return;
    this.#update({ hint: move });
    setText(this.#instructions, `The engine would play ${move}.${why ? ` ${capitalize(why)}.` : ""}`);
  }

  /** @param {boolean} wanted */
  async #showOdds(wanted) {
    this.#wantsOdds = wanted;
    await this.refresh();
  }
}
