// Steps through a recorded game, with the review of one seat beside it.

import { coalesced, ignoring, request } from "../connection.js";
import { link } from "../context.js";
import { button, choice, figure, html, path, setChildren, setText, toggle } from "../dom.js";
import { namesAt, outcome, signed } from "../format.js";
import { rendererOf, titleOf } from "../games.js";
import { clamp } from "../grid.js";
import { Playhead, download, playRecord, recordOf, requestsOf } from "../record.js";
import { getStored } from "../storage.js";
import { NEGLIGIBLE, Report } from "./report.js";

/** @import { Board, ReviewedMove, Scene } from "../types.d.ts" */
/** @import { ScreenContext } from "../context.js" */
/** @import { Connection } from "../connection.js" */
/** @import { Line } from "../record.js" */

/**
 * @typedef {object} Source
 * @property {string[]} texts The record.
 * @property {Line[]} lines Its requests.
 * @property {string[]} names
 * @property {number[]} seats Those whose side it holds.
 * @property {number} seat The one to start with.
 */
/** @typedef {Awaited<ReturnType<typeof playRecord>> & Source} Game */

/** @param {ScreenContext} context */
export async function showTableRecord(context, id = "", seat = "") {
  const connection = await context.connect();
  const table = await connection.send(request("watch", id));
  if (table.state !== "over") return location.replace(link("watch", id));
  const { text } = await connection.send("record");
  await connection.send("leave");
  await showRecord(context, connection, text, Number(seat), namesAt(table, rendererOf(table.game).sides));
}

/** @param {ScreenContext} context */
export async function showOpenedRecord(context) {
  const file = getStored("file");
  if (!file) return location.replace(link());
  const connection = await context.connect();
  await showRecord(context, connection, await recordOf(connection, file), 1);
}

/** @param {ScreenContext} context @param {Connection} connection @param {string[]} texts @param {number} seat @param {string[]} [names] */
async function showRecord(context, connection, texts, seat, names) {
  const lines = requestsOf(texts);
  context.show("Review", html("p", { class: "card lone", role: "status" }, "Reading the record…"));
  // The review has a connection of its own, so that stepping never waits for it.
  const reviewConnection = await context.connect();
  const played = await playRecord(reviewConnection, lines);
  const views = await Promise.all([1, 2].map((each) => reviewConnection.send(request("view", { seat: each })).catch(ignoring("hidden"))));
  const seats = views.flatMap((view) => view?.seat ?? []);
  const game = { ...played, texts, lines, seats, seat: seats.includes(seat) ? seat : seats[0], names: names ?? rendererOf(played.game).sides };
  new ReplayScreen(context, connection, reviewConnection, game).switchSeat(game.seat);
}

class ReplayScreen {
  #connection;
  #playhead;
  #game;
  #renderer;
  #report;
  #slider;
  #seat = 1;
  #ply = 0;
  #shows = { odds: true, other: false };
  /** @type {{board: Board, scene: Scene} | undefined} */
  #drawn;
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #detail = html("p");

  /** @param {ScreenContext} context @param {Connection} connection @param {Connection} reviewConnection @param {Game} game */
  constructor(context, connection, reviewConnection, game) {
    this.#connection = connection;
    this.#playhead = new Playhead(connection, game.lines);
    this.#game = game;
    this.#renderer = rendererOf(game.game);
    this.#report = new Report(reviewConnection, game.moves.length, (ply) => this.#seek(ply));
    this.#slider = html("input", { type: "range", "aria-label": "Ply", min: 0, max: game.moves.length, value: 0 });
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    const perspective = choice("Through the eyes of", "perspective", game.seats.map((each) => [String(each), game.names[each - 1]]), String(game.seat));
    perspective.hidden = game.seats.length < 2;
    perspective.onchange = ({ target }) => this.switchSeat(Number(/** @type {HTMLInputElement} */ (target).value));
    context.onManualRequest = () => this.#playhead.invalidate();
    addEventListener("keydown", (event) => this.#onKey(event), { signal: context.signal });
    const title = `Review of ${titleOf(game)}`;
    const status = html("div", { class: "status", role: "status" }, html("small", {}, title), this.#headline, this.#detail);
    const save = button("Download record", () => download(game, game.texts), "quiet");
    const switches = html("div", { class: "actions" }, this.#switch("odds", "Show odds"), game.seats.length > 1 && this.#switch("other", "Show both sides"));
    const side = html("div", { class: "card side" }, this.#transport(), switches, perspective, this.#report.element, html("footer", {}, save));
    context.show(title, html("div", { class: "game-screen" }, status, this.#stage, side));
  }

  /** Shows the game from a seat's perspective. @param {number} seat */
  switchSeat(seat) {
    this.#seat = seat;
    this.#report.show(seat);
    this.#refresh();
    this.#runReview();
  }

  #transport() {
    const step = (/** @type {string} */ label, /** @type {string} */ shape, /** @type {number} */ by) =>
      html("button", { class: "icon", "aria-label": label, title: label, click: () => this.#seek(this.#ply + by) }, figure("", "0 0 20 20", path("solid", shape)));
    return html(
      "div",
      { class: "transport" },
      step("Start", "M4 4h2v12h-2zM16 4v12l-9 -6z", -Infinity),
      step("Back", "M14 4v12l-9 -6z", -1),
      this.#slider,
      step("Forward", "M6 4v12l9 -6z", 1),
      step("End", "M14 4h2v12h-2zM4 4v12l9 -6z", Infinity),
    );
  }

  /** @param {"odds" | "other"} what @param {string} label */
  #switch(what, label) {
    const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      this.#shows[what] = target.checked;
      this.#refresh();
    };
    return toggle(label, { checked: this.#shows[what], change });
  }

  /** The arrows step, unless a board or an input has a use for them. @param {KeyboardEvent} event */
  #onKey(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const taken = event.target instanceof HTMLInputElement && event.target.type !== "checkbox";
    if (by && !taken && !event.defaultPrevented && !event.altKey && !event.metaKey) this.#seek(this.#ply + by);
  }

  /** @param {number} ply */
  #seek(ply) {
    this.#ply = clamp(ply, this.#game.moves.length);
    this.#slider.valueAsNumber = this.#ply;
    this.#report.plot.mark(this.#ply);
    this.#refresh();
  }

  #runReview = coalesced(async () => {
    while (!this.#report.isComplete(this.#seat)) {
      await this.#report.fetchMore(this.#seat);
      this.#report.show(this.#seat);
      this.#draw({});
    }
  });

  #refresh = coalesced(async () => {
    const [seat, ply, connection] = [this.#seat, this.#ply, this.#connection];
    this.#report.plot.mark(ply);
    await this.#playhead.seek(ply);
    const atEnd = ply === this.#game.moves.length;
    const revealed = this.#game.seats.length > 1 && (this.#shows.other || atEnd);
    const [view, other] = await Promise.all([connection.send(request("view", { seat })), revealed ? connection.send(request("view", { seat: 3 - seat })) : undefined]);
    const wantsOdds = this.#shows.odds && !atEnd;
    if (this.#drawn?.scene.view.seat !== seat) {
      this.#drawn = { board: this.#renderer.board(view), scene: { view, names: this.#game.names, mode: "view", legal: [] } };
      setChildren(this.#stage, this.#drawn.board.element);
    }
    this.#draw({ view, other, ...(wantsOdds ? {} : { odds: undefined }) });
    if (wantsOdds && ply === this.#ply) this.#draw({ odds: (await connection.send(request("odds", { seat })).catch(ignoring("contradiction")))?.odds });
  });

  /** Shows a position, with the move that came next and its review. @param {Partial<Scene>} changes */
  #draw(changes) {
    if (!this.#drawn) return;
    const scene = (this.#drawn.scene = { ...this.#drawn.scene, ...changes });
    const { ply, seat = 1 } = scene.view;
    const { moves, names, last } = this.#game;
    const { reviewed, unit } = this.#report.of(seat);
    const [next, review] = [moves[ply], reviewed.find((each) => each.ply === ply + 1)];
    const strike = moves.slice(0, ply).findLast((move) => move.attacker);
    this.#drawn.board.draw({ ...scene, played: next, hint: review?.preferred, strike });
    if (!next) {
      const { title, detail } = last.state === "over" ? outcome(last, names) : { title: "The record ends here", detail: "" };
      setText(this.#headline, title);
      return setText(this.#detail, detail);
    }
    setText(this.#headline, `Ply ${ply + 1}: ${names[next.seat - 1]} plays ${next.move}`);
    const description = html("span", {}, ...this.#renderer.describeMove(next, scene.view), review && ` ${describeReview(review, unit)}`);
    if (description.textContent !== this.#detail.textContent) setChildren(this.#detail, description);
  }
}

/** @param {ReviewedMove} review @param {string} unit */
function describeReview({ played, preferred, cost, luck }, unit) {
  const skill =
    played === preferred
      ? "The engine’s choice too."
      : cost < NEGLIGIBLE
        ? `As good as the engine’s ${preferred}.`
        : `The engine’s ${preferred} was ${cost.toFixed(2)} ${unit} better.`;
  return Math.abs(luck) < NEGLIGIBLE ? skill : `${skill} Luck: ${signed(luck)}.`;
}
