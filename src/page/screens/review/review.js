// Steps through a recorded game, with the review of one seat beside it.

import { link } from "../../context.js";
import { button, choice, html, setChildren, setText, toggle } from "../../dom.js";
import { outcome, percent, signed } from "../../format.js";
import { namesAt, profileOf, titleOf } from "../../games.js";
import { clamp } from "../../grid.js";
import { Notice } from "../../notice.js";
import { Playhead, scriptOf, upTo } from "../../playhead.js";
import { download, termsIn } from "../../record.js";
import { ignoring, request } from "../../request.js";
import { seatAt } from "../../seats.js";
import { coalesced } from "../../sequencing.js";
import { Draft, getStored } from "../../storage.js";
import { analysisOf } from "../analysis/study.js";
import { fetchRulebook, rulesPanel } from "../rulebook.js";
import { transport } from "../transport.js";
import { NEGLIGIBLE, Report } from "./report.js";
import { keepSeat } from "./seat.js";

/** @import { Connection } from "../../connection.js" */
/** @import { ScreenContext } from "../../context.js" */
/** @import { Board, Child, Move, Renderer, ReviewedMove, Rulebook, SavedGame, Scene, View } from "../../types.d.ts" */
/** @import { KeptSeat } from "./seat.js" */

/**
 * @typedef {object} Game
 * @property {SavedGame} saved
 * @property {KeptSeat} [own] This browser's seat in it.
 * @property {string} title
 * @property {Rulebook} book
 * @property {Renderer} renderer
 * @property {string[]} names
 * @property {number[]} seats Those whose side it holds.
 * @property {Move[]} moves
 * @property {View} last The view of its end.
 */

/** @param {ScreenContext} context */
export async function showTableRecord(context, id = "", seat = "") {
  const connection = await context.connect();
  const table = await connection.send(request("watch", id));
  if (table.state !== "over") return location.replace(link("watch", id));
  const { text } = await connection.send("record");
  await connection.send("leave");
  const saved = { record: text, names: namesAt(table), seat: Number(seat) || 1 };
  const own = seatAt(id, saved.seat) ?? seatAt(id);
  await showRecord(context, connection, saved, new Draft(`review ${termsIn(text).keys.seed} ${seat}`), own && (await keepSeat(context, own)));
}

/** @param {ScreenContext} context */
export async function showOpenedRecord(context) {
  const saved = getStored("opened");
  if (!saved) return location.replace(link());
  await showRecord(context, await context.connect(), saved, new Draft(`file ${saved.at}`));
}

/** @param {ScreenContext} context @param {Connection} connection @param {SavedGame} saved @param {Draft} draft @param {KeptSeat} [own] */
async function showRecord(context, connection, saved, draft, own) {
  const terms = termsIn(saved.record);
  const profile = profileOf(terms.game);
  // The review has a connection of its own, so that stepping never waits for it.
  const [judge, book, renderer] = await Promise.all([context.connect(), fetchRulebook(connection, terms), profile.renderer()]);
  const lines = saved.record.filter((line) => !line.startsWith("#"));
  const replies = await Promise.all([...lines, "view"].map((line) => judge.send(line)));
  const moves = replies.filter((_, index) => lines[index]?.startsWith("move "));
  const seats = terms.keys.seat ? [Number(terms.keys.seat)] : [1, 2];
  const game = { saved, own, title: titleOf(terms, book.custom), book, renderer, names: saved.names ?? profile.sides, seats, moves, last: replies.at(-1) };
  await new ReviewScreen(context, connection, judge, game, draft).open();
}

class ReviewScreen {
  #context;
  #playhead;
  #game;
  #script;
  #draft;
  #report;
  #transport;
  /** @type {{seat: number, ply: number, odds: boolean, other: boolean}} */
  #place;
  /** @type {{board: Board, scene: Scene} | undefined} */
  #drawn;
  /** The odds too must not hold up a step. @type {Promise<Playhead> | undefined} */
  #oddsPlayhead;
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #detail = html("p");

  /** @param {ScreenContext} context @param {Connection} connection @param {Connection} judge @param {Game} game @param {Draft} draft */
  constructor(context, connection, judge, game, draft) {
    this.#context = context;
    this.#game = game;
    this.#draft = draft;
    this.#playhead = new Playhead(connection);
    this.#script = scriptOf(game.saved.record);
    const seat = game.seats.find((each) => each === game.saved.seat) ?? game.seats[0];
    this.#place = { seat, ply: 0, odds: true, other: false, ...draft.get("place") };
    const seek = (/** @type {number} */ ply) => this.#go({ ply: clamp(ply, game.moves.length) });
    this.#report = new Report(judge, { ...game, tell: (from, to) => gist(game, from, to) }, draft, seek);
    this.#transport = transport(context.signal, seek, "view");
  }

  async open() {
    const [context, { saved, own, seats, names, book }, place] = [this.#context, this.#game, this.#place];
    context.onManualRequest = () => {
      this.#playhead.invalidate();
      this.#refresh();
    };
    const perspective = choice("Through the eyes of", "perspective", seats.map((each) => [String(each), names[each - 1]]), String(place.seat));
    perspective.hidden = seats.length < 2;
    perspective.onchange = ({ target }) => this.#go({ seat: Number(/** @type {HTMLInputElement} */ (target).value) });
    const shower = (/** @type {"odds" | "other"} */ what, /** @type {string} */ label) =>
      toggle(label, { checked: place[what], change: (event) => this.#go({ [what]: event.target.checked }) });
    const notice = new Notice();
    const analyse = notice.button("Analyse this position", async () => {
      location.hash = await context.briefly((connection) => analysisOf(connection, { ...saved, seat: this.#place.seat }, this.#place.ply));
    });
    const title = `Review of ${this.#game.title}`;
    const status = html("div", { class: "status" }, html("small", {}, title), html("div", { role: "status" }, this.#headline, this.#detail));
    const switches = html("div", { class: "actions late" }, shower("odds", "Show odds"), seats.length > 1 && shower("other", "Show both sides"));
    const footer = html("footer", {}, own?.back, button("Download record", () => download(saved), "quiet"));
    const side = html("div", { class: "card side" }, own?.banner, this.#transport.element, perspective, this.#report.element, analyse, notice.element, switches, rulesPanel(book), footer);
    await this.#go({});
    context.show(title, html("div", { class: "game-screen review" }, status, this.#stage, side));
  }

  /** @param {Partial<{seat: number, ply: number, odds: boolean, other: boolean}>} changes */
  #go(changes) {
    const { ply, seat } = (this.#place = { ...this.#place, ...changes });
    this.#draft.set("place", this.#place);
    this.#transport.show(ply, this.#game.moves.length);
    this.#report.mark(ply);
    if (!this.#drawn || changes.seat) this.#report.show(seat);
    this.#judge();
    return this.#refresh();
  }

  #judge = coalesced(async () => {
    while (!this.#report.isComplete(this.#place.seat)) {
      await this.#report.fetchMore(this.#place.seat);
      this.#report.show(this.#place.seat);
      this.#draw({});
    }
  });

  #refresh = coalesced(async () => {
    const [{ seat, ply, odds, other: showsOther }, { seats, moves, names, renderer }] = [this.#place, this.#game];
    const sides = seats.length > 1 && (showsOther || ply === moves.length) ? [seat, 3 - seat] : [seat];
    const [view, other] = await this.#playhead.at(upTo(this.#script, ply), (send) => Promise.all(sides.map((side) => send(request("view", { seat: side })))));
    if (this.#drawn?.scene.view.seat !== seat) {
      this.#drawn = { board: renderer.board(view), scene: { view, names, mode: "view" } };
      setChildren(this.#stage, this.#drawn.board.element);
    }
    const wantsOdds = odds && ply < moves.length;
    if (view.ply !== this.#drawn.scene.view.ply) this.#stage.classList.add("stale-odds");
    this.#draw({ view, other, ...(wantsOdds ? {} : { odds: undefined }) });
    if (wantsOdds) this.#fetchOdds();
  });

  #fetchOdds = coalesced(async () => {
    const playhead = await (this.#oddsPlayhead ??= this.#context.connect().then((connection) => new Playhead(connection)));
    const place = this.#place;
    const reply = await playhead.at(upTo(this.#script, place.ply), (send) => send(request("odds", { seat: place.seat })).catch(ignoring("contradiction", "busy", "game-over")));
    if (place !== this.#place || !place.odds) return;
    this.#stage.classList.remove("stale-odds");
    this.#draw({ odds: reply?.odds });
  });

  /** Shows a position, with the move that came next and its review. @param {Partial<Scene>} changes */
  #draw(changes) {
    if (!this.#drawn) return;
    const scene = (this.#drawn.scene = { ...this.#drawn.scene, ...changes });
    const { ply, seat = 1 } = scene.view;
    const { moves, names, last, renderer } = this.#game;
    const { reviewed, unit } = this.#report.of(seat);
    const [next, review] = [moves[ply], reviewed.find((each) => each.ply === ply + 1)];
    this.#drawn.board.draw({ ...scene, next, hint: review?.preferred });
    if (!next) {
      setText(this.#headline, last.state === "over" ? outcome(last, names) : "The record ends here");
      return setText(this.#detail, "");
    }
    setText(this.#headline, `Ply ${ply + 1}: ${names[next.seat - 1]} plays ${next.move}`);
    const description = html("span", {}, ...renderer.describeMove(next, scene.view), review && ` ${describeReview(review, unit)}`);
    if (description.textContent !== this.#detail.textContent) setChildren(this.#detail, description);
  }
}

/** What was struck or hit in some plies, and the ending if they reach it. @param {Game} game @param {number} from @param {number} to */
function gist({ moves, names, last, renderer }, from, to) {
  const blows = moves.slice(from, to).filter(({ result }) => result.split(",").some((each) => each !== "move" && each !== "miss"));
  const told = blows.slice(-2).map((move) => `${names[move.seat - 1]}: ${wordsOf(renderer.describeMove(move, last))}`);
  return [...told, ...(to === moves.length && last.state === "over" ? [`${outcome(last, names)}.`] : [])].join(" ");
}

/** Without its drawings, whose numerals are text too. @param {Child[]} description */
function wordsOf(description) {
  const whole = html("p", {}, ...description);
  for (const drawing of whole.querySelectorAll("svg")) drawing.remove();
  return whole.textContent?.trim();
}

/** @param {ReviewedMove} review @param {string} unit */
function describeReview({ played, preferred, cost, luck, win }, unit) {
  const skill =
    played === preferred
      ? "The engine’s choice too."
      : cost < NEGLIGIBLE
        ? `As good as the engine’s ${preferred}.`
        : `The engine’s ${preferred} was ${cost.toFixed(2)} ${unit} better.`;
  return `${skill}${Math.abs(luck) < NEGLIGIBLE ? "" : ` Luck: ${signed(luck)}.`} Before it: ${percent(win)}% to win.`;
}
