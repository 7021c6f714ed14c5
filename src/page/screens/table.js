// A game at a table, for a player or a watcher. After every change it asks the server how things stand.

import { button, fill, html, say, toggle, write } from "../dom.js";
import { drawingOf, titleOf } from "../games.js";
import { download } from "../record.js";
import { dropTicket, tickets } from "../store.js";
import { link } from "../visit.js";
import { Refusal, coalesced, request, unless } from "../wire.js";
import { capital, namesAt, outcome } from "../words.js";
import { players } from "./players.js";
import { sharing } from "./sharing.js";

/** @import { Actions, Board, Move, Scene, Table } from "../types.d.ts" */
/** @import { Visit } from "../visit.js" */
/** @import { Wire } from "../wire.js" */

const KEPT_MOVES = 30;
const TICK_MILLISECONDS = 200;

/** @param {Visit} visit */
export async function showSeat(visit, id = "", seat = "") {
  const ticket = tickets().find((held) => held.table === id && String(held.seat) === seat);
  if (!ticket) return location.replace(link("table", id));
  const wire = await visit.connect();
  const table = await wire.ask(request("rejoin", ticket.token)).catch(unless("not-found"));
  if (!table) {
    dropTicket(ticket);
    throw new Refusal("not-found", "The server no longer has this game.");
  }
  await new TableScreen(visit, wire, table).refresh();
}

/** @param {Visit} visit */
export async function showWatched(visit, id = "") {
  const wire = await visit.connect();
  await new TableScreen(visit, wire, await wire.ask(request("watch", id))).refresh();
}

class TableScreen {
  #wire;
  #table;
  #drawing;
  #players;
  #sharing;
  /** @type {Board | undefined} */
  #board;
  /** @type {Scene | undefined} */
  #scene;
  /** Moves that have been heard of, and are not yet in the log. @type {Move[]} */
  #untold = [];
  /** @type {Move | undefined} */
  #strike;
  #wantsOdds = false;
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #advice = html("p");
  #log = html("ol", { class: "log", role: "log", "aria-label": "Moves", tabindex: 0 });
  #controls = {
    ready: button("Ready", () => this.#start(), "primary"),
    shuffle: button("Shuffle", () => this.#act("setup style=random")),
    strong: button("Engine’s setup", () => this.#act("setup style=strong")),
    hint: button("Hint", () => this.#hint()),
    odds: toggle("Show odds", { change: (event) => this.#showOdds(event.target.checked) }),
    review: button("Review the game", () => (location.hash = link("review", this.#table.table, this.#table.seat ?? 1)), "primary"),
    save: button("Download record", async () => download(this.#table, (await this.#wire.ask("record")).text), "quiet"),
    resign: button("Resign", () => confirm("Resign this game?") && this.#act("resign"), "quiet"),
  };

  /** @type {Actions} */
  #actions = {
    arrange: (layout) => this.#act(request("setup", { layout })),
    explain: (from) => this.#act(request("moves", { from })),
    play: async (move) => {
      this.#untold.push(await this.#wire.ask(request("move", move, { ply: this.#table.ply + 1 })));
      say("");
      await this.refresh();
    },
  };

  /** @param {Visit} visit @param {Wire} wire @param {Table} table */
  constructor(visit, wire, table) {
    this.#wire = wire;
    this.#table = table;
    this.#drawing = drawingOf(table.game);
    this.#players = players(this.#drawing);
    this.#sharing = sharing(table.table);
    wire.onEvent = (event) => {
      if (event.type === "move") this.#untold.push(event);
      this.refresh();
    };
    visit.onTyped = this.refresh;
    visit.every(TICK_MILLISECONDS, this.#players.tick);
    const status = html("div", { class: "status", role: "status" }, html("small", {}, titleOf(table)), this.#headline, this.#advice);
    const { save, resign, ...chief } = this.#controls;
    const [controls, last] = [html("div", { class: "actions" }, ...Object.values(chief)), html("footer", {}, save, resign)];
    const side = html("div", { class: "card side" }, this.#players.element, controls, this.#sharing, this.#log, last);
    this.#showControls();
    visit.show(titleOf(table), html("div", { class: "sitting" }, status, this.#stage, side));
  }

  refresh = coalesced(async () => {
    const ask = (/** @type {string} */ line) => this.#wire.ask(line);
    const { seat } = this.#table;
    const [table, seen, listed] = await Promise.all([ask("status"), ask("view"), seat && ask("moves").catch(unless("not-your-turn"))]);
    const at = performance.now();
    // Once the game is over, both sides may be seen.
    const sides = table.state === "over" ? [seat ?? 1, 3 - (seat ?? 1)] : [];
    const [view = seen, other] = await Promise.all(sides.map((side) => ask(request("view", { seat: side }))));
    this.#table = table;
    this.#players.show(table, at);
    this.#showControls();
    this.#showStatus();
    if (!view.columns) return;
    const arranging = seat && table.state === "setup" && !table.ready.includes(seat);
    const mode = arranging ? "arrange" : seat && table.turn === seat ? "move" : "look";
    const wantsOdds = this.#wantsOdds && table.state === "playing";
    const { hint, odds, view: before } = this.#scene ?? {};
    const kept = { hint: before?.ply === view.ply && !other ? hint : undefined, odds: wantsOdds ? odds : undefined };
    this.#draw({ view, other, names: namesAt(table, this.#drawing.sides), mode, legal: listed?.moves ?? [], ...kept });
    if (wantsOdds && (mode === "move" || !odds || table.opponent !== "engine")) this.#amend({ odds: (await ask("odds")).odds });
  });

  /** @param {Scene} scene */
  #draw(scene) {
    if (!this.#board) {
      this.#board = this.#drawing.board(scene.view, this.#table.seat ? this.#actions : undefined);
      this.#untold = this.#drawing.recent(scene.view).slice(-KEPT_MOVES);
      fill(this.#stage, this.#board.element);
    }
    this.#scene = scene;
    this.#strike = this.#untold.findLast((move) => move.attacker) ?? this.#strike;
    this.#board.draw({ ...scene, strike: this.#strike });
    for (const move of this.#untold.splice(0)) {
      const who = move.seat === this.#table.seat ? "You" : scene.names[move.seat - 1];
      this.#log.prepend(html("li", {}, html("bdi", {}, who), html("span", {}, ...this.#drawing.tell(move, scene.view))));
    }
    while (this.#log.childElementCount > KEPT_MOVES) this.#log.lastElementChild?.remove();
  }

  /** @param {Partial<Scene>} changes */
  #amend(changes) {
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
    const full = name1 !== undefined && name2 !== undefined;
    this.#sharing.hidden = state === "over" || (full && (opponent === "engine" || state === "playing"));
  }

  #showStatus() {
    const { title, detail } = this.#status();
    write(this.#headline, title);
    write(this.#advice, detail);
  }

  #status() {
    const table = this.#table;
    const { seat, state, turn = 1 } = table;
    const { sides, advice } = this.#drawing;
    const names = namesAt(table, sides);
    if (state === "over") return outcome(table, names, seat);
    if (state === "playing") {
      return turn === seat ? { title: "Your move", detail: advice.move } : { title: `${names[turn - 1]} to move`, detail: "" };
    }
    if (seat && !table.ready.includes(seat)) return { title: "Set up your side", detail: advice.arrange };
    if (table.name1 === undefined || table.name2 === undefined) {
      return { title: "Waiting for an opponent", detail: "Send a friend the link to this table." };
    }
    return { title: "Waiting for the start", detail: "The game begins when both sides are set up." };
  }

  /** @param {string} line */
  async #act(line) {
    await this.#wire.ask(line);
    say("");
    await this.refresh();
  }

  async #start() {
    await this.#act("ready");
    this.#board?.focus();
  }

  async #hint() {
    const { ply } = this.#table;
    const { move, why } = await this.#wire.ask("go level=hard explain=yes");
    if (this.#table.ply !== ply) return;
    this.#amend({ hint: move });
    write(this.#advice, `The engine would play ${move}.${why ? ` ${capital(why)}.` : ""}`);
  }

  /** @param {boolean} wanted */
  async #showOdds(wanted) {
    this.#wantsOdds = wanted;
    await this.refresh();
  }
}
