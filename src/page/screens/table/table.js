// A game at a table, for a player or a watcher. After every change it fetches the state again.

import { link } from "../../context.js";
import { html, setChildren, setText } from "../../dom.js";
import { keepingFocus } from "../../focus.js";
import { namesAt } from "../../games.js";
import { download } from "../../record.js";
import { PageError, ignoring, request } from "../../request.js";
import { forgetSeat, noteProgress } from "../../seats.js";
import { coalesced } from "../../sequencing.js";
import { isKept } from "../../storage.js";
import { analysisOf } from "../analysis/study.js";
import { briefing, rulesPanel } from "../rulebook.js";
import { sharing } from "../sharing.js";
import { Assist } from "./assist.js";
import { headline } from "./headline.js";
import { MoveLog } from "./log.js";
import { Offers } from "./offers.js";
import { players } from "./players.js";
import { Setup } from "./setup.js";
import { sitDown } from "./sitting.js";

/** @import { ScreenContext } from "../../context.js" */
/** @import { Actions, Board, Scene, View } from "../../types.d.ts" */
/** @import { Sitting } from "./sitting.js" */

const TICK_MILLISECONDS = 200;

/** @param {ScreenContext} context @param {string} [seat] Missing for a watcher. */
async function showTable(context, id = "", seat) {
  const sitting = await sitDown(context, id, seat);
  if (sitting) await new TableScreen(sitting).open();
}

export const showSeat = (/** @type {ScreenContext} */ context, id = "", seat = "") => showTable(context, id, seat);
export const showWatched = (/** @type {ScreenContext} */ context, id = "") => showTable(context, id);

class TableScreen {
  /** @type {Sitting} */
  #sitting;
  #players;
  #log;
  #offers;
  #assist;
  #briefing;
  #links;
  /** @type {Setup | undefined} */
  #setup;
  /** @type {Board | undefined} */
  #board;
  /** @type {Scene | undefined} */
  #scene;
  /** A move that is on its way to the server. @type {Scene["next"]} */
  #sent;
  #sharing = sharing("Link to this table");
  #stage = html("div", { class: "stage" });
  #headline = html("h1", { tabindex: -1 });
  #instructions = html("p", { class: "instructions" });
  #setupButtons = html("div", { class: "early" });
  #setupPanels = html("div", { class: "early" });

  /** @param {Omit<Sitting, "refresh">} place */
  constructor(place) {
    const sitting = (this.#sitting = { ...place, refresh: coalesced(() => this.#refresh()) });
    const { table, notice, renderer } = sitting;
    this.#players = players(renderer);
    this.#log = new MoveLog(renderer);
    this.#offers = new Offers(sitting, () => this.#rescueFocus());
    this.#assist = new Assist(sitting, () => this.#draw());
    this.#briefing = briefing(sitting.book);
    this.#sharing.show(link("table", table.table));
    this.#links = {
      review: html("a", { class: "button", href: link("review", table.table, table.seat ?? 1) }, "Review the game"),
      fresh: html("a", { class: "button", href: link() }, "New game"),
      analyse: notice.button("Analyse", () => this.#analyse(), "quiet"),
      save: notice.button("Download record", async () => download({ record: await this.#record(), names: this.#names, seat: table.seat }), "quiet"),
    };
  }

  async open() {
    const { context, connection, table, title, book, draft, notice, refresh } = this.#sitting;
    connection.onEvent = (event) => this.#onEvent(event);
    context.onManualRequest = async () => {
      const now = await connection.send("status").catch(ignoring("no-game", "not-found"));
      return now?.table === table.table && now.seat === table.seat ? refresh() : context.restart();
    };
    await refresh();
    context.every(TICK_MILLISECONDS, () => [this.#players, this.#offers].forEach((part) => part.tick()));
    const { review, fresh, analyse, save } = this.#links;
    const words = html("div", { role: "status" }, this.#headline, this.#instructions, this.#assist.advice);
    const status = html("div", { class: "status" }, html("small", {}, title), words, this.#log.latest, notice.element);
    const side = html(
      "div",
      { class: "card side" },
      this.#players.element,
      this.#offers.banner,
      table.seat !== undefined && !isKept("tickets") && html("p", { class: "notice fault" }, "This browser stores nothing more, so a reload would lose your seat: keep this tab open."),
      this.#briefing,
      this.#setupButtons,
      html("div", { class: "actions" }, this.#offers.rematch, review, fresh),
      this.#assist.element,
      this.#sharing.element,
      this.#setupPanels,
      this.#log.element,
      draft.panel("rules", rulesPanel(book, table)),
      html("footer", {}, ...this.#offers.requests, analyse, save),
    );
    context.show(title, html("div", { class: "game-screen" }, status, this.#stage, side));
  }

  get #names() {
    return namesAt(this.#sitting.table);
  }

  /** @param {{type: string, table: string, seat?: number, token?: string, previous?: string, removed?: boolean}} event */
  #onEvent(event) {
    const { context, saved, table, notice, refresh } = this.#sitting;
    const isDeclined = event.type === "draw" && saved && table.offer === saved.seat && event.seat !== saved.seat;
    if (isDeclined) notice.say(`${this.#names[2 - saved.seat]} has declined the draw.`, false);
    if (event.type === "cancel" && (event.removed || event.seat === saved?.seat)) {
      if (saved) forgetSeat(saved);
      return context.fail(new PageError(event.removed ? "The host has cancelled this table." : "Your seat at this table has been given up."));
    }
    if (event.previous) this.#offers.rematchOpened(event);
    refresh();
  }

  async #refresh() {
    const sitting = this.#sitting;
    const send = (/** @type {string} */ line) => sitting.connection.send(line);
    const { seat } = sitting.table;
    const [table, seen, listed] = await Promise.all([send("status"), send("view"), seat && send("moves").catch(ignoring("not-your-turn"))]);
    const at = performance.now();
    // Once the game is over, both sides may be seen.
    const sides = table.state === "over" ? [seat ?? 1, 3 - (seat ?? 1)] : [];
    const [view = seen, other] = await Promise.all(sides.map((side) => send(request("view", { seat: side }))));
    const hasChanged = table.state !== sitting.table.state || table.ply !== sitting.table.ply;
    if (sitting.saved && (!this.#scene || table.state !== sitting.table.state)) noteProgress(sitting.saved, table);
    if (hasChanged) sitting.notice.say("");
    sitting.table = table;
    const isArranging = seat !== undefined && table.state === "setup" && !table.ready.includes(seat);
    if (isArranging && this.#setup?.unanswered) return;
    const mode = isArranging ? "arrange" : seat && table.turn === seat ? "move" : "view";
    this.#scene = view.columns && { view, other, names: this.#names, mode, legal: listed?.moves ?? [] };
    keepingFocus(() => this.#show(view, isArranging, at), () => this.#rescueFocus());
  }

  /** @param {View} view A watcher's has no board until the start. @param {boolean} isArranging @param {number} at When it was so. */
  #show(view, isArranging, at) {
    const [{ table, renderer }, names] = [this.#sitting, this.#names];
    const { seat, state, name1, name2 } = table;
    const [title, instructions = ""] = headline(this.#sitting, names, view);
    setText(this.#headline, title);
    setText(this.#instructions, instructions);
    if (isArranging && !this.#setup) {
      this.#setup = new Setup(this.#sitting, view);
      setChildren(this.#setupButtons, this.#setup.buttons);
      setChildren(this.#setupPanels, this.#setup.panels);
    }
    this.#setup?.show(view);
    this.#setupButtons.hidden = this.#setupPanels.hidden = !isArranging;
    this.#briefing.hidden = state !== "setup";
    const isFull = name1 !== undefined && name2 !== undefined;
    this.#sharing.element.hidden = state === "over" || (isFull && (table.opponent === "engine" || state === "playing"));
    this.#sharing.element.classList.toggle("inviting", !isFull);
    const { review, fresh, analyse, save } = this.#links;
    review.hidden = fresh.hidden = state !== "over";
    save.hidden = state === "setup" || (state === "playing" && !seat);
    analyse.hidden = save.hidden || (state === "playing" && !table.assist);
    this.#assist.element.hidden = !this.#scene;
    this.#players.show(table, names, at);
    if (this.#scene) this.#log.show(view, names.map((name, index) => (index + 1 === seat ? "You" : name)));
    this.#draw();
    this.#offers.show(names, this.#scene !== undefined && renderer.moves(view).some((move) => move.seat === seat), at);
  }

  #draw() {
    const [scene, { table, renderer }] = [this.#scene, this.#sitting];
    if (!scene) return;
    if (!this.#board) {
      this.#board = renderer.board(scene.view, table.seat ? this.#actions() : undefined);
      setChildren(this.#stage, this.#board.element);
    }
    this.#board.draw({ ...scene, ...this.#assist.show(scene.view), next: this.#sent });
    this.#stage.classList.toggle("stale-odds", this.#assist.isStale);
  }

  /** @returns {Actions} */
  #actions() {
    const { connection, notice, draft, refresh } = this.#sitting;
    const play = async (/** @type {string} */ move) => {
      const { seat = 1, ply } = this.#sitting.table;
      if (this.#scene?.mode === "move") this.#sent = { seat, move };
      this.#draw();
      try {
        await connection.send(request("move", move, { ply: ply + 1 }));
        await refresh();
      } finally {
        this.#sent = undefined;
        keepingFocus(() => this.#draw(), () => this.#rescueFocus());
      }
    };
    return {
      draft,
      play: (move) => notice.once(this.#stage, () => play(move)),
      explain: (from) => notice.attempt(() => connection.send(request("moves", { from }))),
      arrange: async (layouts, preview) => {
        if (this.#sitting.context.signal.aborted) return undefined;
        if (this.#scene) this.#scene = { ...this.#scene, view: { ...this.#scene.view, ...preview } };
        this.#draw();
        return this.#setup?.arrange(layouts);
      },
    };
  }

  #rescueFocus() {
    if (this.#board && this.#sitting.table.state === "playing") this.#board.focus();
    else this.#headline.focus();
  }

  /** @returns {Promise<string[]>} */
  async #record() {
    return (await this.#sitting.connection.send("record")).text;
  }

  async #analyse() {
    const [{ context, table }, record] = [this.#sitting, await this.#record()];
    location.hash = await context.briefly((connection) => analysisOf(connection, { record, seat: table.seat }));
  }
}
