// Steps through a recorded game, with the review of one seat beside it.

import { button, choice, figure, fill, html, path, toggle, write } from "../dom.js";
import { drawingOf, titleOf } from "../games.js";
import { clamp } from "../grid.js";
import { Playhead, download, playThrough, requestsOf } from "../record.js";
import { recall } from "../store.js";
import { link } from "../visit.js";
import { coalesced, request, unless } from "../wire.js";
import { namesAt, outcome, signed } from "../words.js";
import { NEGLIGIBLE, Report } from "./report.js";

/** @import { Board, Scene, Verdict } from "../types.d.ts" */
/** @import { Visit } from "../visit.js" */
/** @import { Wire } from "../wire.js" */
/** @import { Line } from "../record.js" */

/**
 * @typedef {object} Source
 * @property {string[]} texts The record as it came.
 * @property {Line[]} lines Its requests.
 * @property {string[]} names
 * @property {number[]} seats Those whose side it holds.
 * @property {number} seat The one to start with.
 */
/** @typedef {Awaited<ReturnType<typeof playThrough>> & Source} Game */

/** @param {Visit} visit */
export async function showTableRecord(visit, id = "", seat = "") {
  const wire = await visit.connect();
  const table = await wire.ask(request("watch", id));
  if (table.state !== "over") return location.replace(link("watch", id));
  const { text } = await wire.ask("record");
  await wire.ask("leave");
  await showRecord(visit, wire, text, Number(seat), namesAt(table, drawingOf(table.game).sides));
}

/** @param {Visit} visit */
export async function showOpenedRecord(visit) {
  const record = recall("record");
  if (!record) return location.replace(link());
  await showRecord(visit, await visit.connect(), record.text.split(/\r\n?|\n/), 1);
}

/** @param {Visit} visit @param {Wire} wire @param {string[]} texts @param {number} seat @param {string[]} [names] */
async function showRecord(visit, wire, texts, seat, names) {
  const lines = requestsOf(texts);
  visit.show("Review", html("p", { class: "card lone", role: "status" }, "Reading the record…"));
  // The review has a connection of its own, so that stepping never waits for it.
  const judge = await visit.connect();
  const played = await playThrough(judge, lines);
  const setups = await Promise.all([1, 2].map((each) => judge.ask(request("setup", { seat: each })).catch(unless("hidden"))));
  const seats = setups.flatMap((setup) => setup?.seat ?? []);
  const game = { ...played, texts, lines, seats, seat: seats.includes(seat) ? seat : seats[0], names: names ?? drawingOf(played.game).sides };
  new ReplayScreen(visit, wire, judge, game).turnTo(game.seat);
}

class ReplayScreen {
  #wire;
  #playhead;
  #game;
  #drawing;
  #report;
  #slider;
  #seat = 1;
  #ply = 0;
  #shows = { odds: true, other: false };
  /** @type {{board: Board, scene: Scene} | undefined} */
  #drawn;
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #verdict = html("p");

  /** @param {Visit} visit @param {Wire} wire @param {Wire} judge @param {Game} game */
  constructor(visit, wire, judge, game) {
    this.#wire = wire;
    this.#playhead = new Playhead(wire, game.lines);
    this.#game = game;
    this.#drawing = drawingOf(game.game);
    this.#report = new Report(judge, game.moves.length, (ply) => this.#seek(ply));
    this.#slider = html("input", { type: "range", "aria-label": "Ply", min: 0, max: game.moves.length, value: 0 });
    this.#slider.oninput = () => this.#seek(this.#slider.valueAsNumber);
    const eyes = choice("Through the eyes of", "eyes", game.seats.map((each) => [String(each), game.names[each - 1]]), String(game.seat));
    eyes.hidden = game.seats.length < 2;
    eyes.onchange = ({ target }) => this.turnTo(Number(/** @type {HTMLInputElement} */ (target).value));
    visit.onTyped = () => this.#playhead.forget();
    addEventListener("keydown", (event) => this.#press(event), { signal: visit.signal });
    const title = `Review of ${titleOf(game)}`;
    const status = html("div", { class: "status", role: "status" }, html("small", {}, title), this.#headline, this.#verdict);
    const save = button("Download record", () => download(game, game.texts), "quiet");
    const switches = html("div", { class: "actions" }, this.#switch("odds", "Show odds"), game.seats.length > 1 && this.#switch("other", "Show both sides"));
    const side = html("div", { class: "card side" }, this.#transport(), switches, eyes, this.#report.element, html("footer", {}, save));
    visit.show(title, html("div", { class: "sitting" }, status, this.#stage, side));
  }

  /** Looks through the eyes of a seat. @param {number} seat */
  turnTo(seat) {
    this.#seat = seat;
    this.#report.show(seat);
    this.#refresh();
    this.#judge();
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
  #press(event) {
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

  #judge = coalesced(async () => {
    while (!this.#report.isComplete(this.#seat)) {
      await this.#report.extend(this.#seat);
      this.#report.show(this.#seat);
      this.#draw({});
    }
  });

  #refresh = coalesced(async () => {
    const [seat, ply, wire] = [this.#seat, this.#ply, this.#wire];
    this.#report.plot.mark(ply);
    await this.#playhead.seek(ply);
    const atEnd = ply === this.#game.moves.length;
    const revealed = this.#game.seats.length > 1 && (this.#shows.other || atEnd);
    const [view, other] = await Promise.all([wire.ask(request("view", { seat })), revealed ? wire.ask(request("view", { seat: 3 - seat })) : undefined]);
    const wantsOdds = this.#shows.odds && !atEnd;
    if (this.#drawn?.scene.view.seat !== seat) {
      this.#drawn = { board: this.#drawing.board(view), scene: { view, names: this.#game.names, mode: "look", legal: [] } };
      fill(this.#stage, this.#drawn.board.element);
    }
    this.#draw({ view, other, ...(wantsOdds ? {} : { odds: undefined }) });
    if (wantsOdds && ply === this.#ply) this.#draw({ odds: (await wire.ask(request("odds", { seat })).catch(unless("contradiction")))?.odds });
  });

  /** Shows a position, with the move that came next and the verdict on it. @param {Partial<Scene>} changes */
  #draw(changes) {
    if (!this.#drawn) return;
    const scene = (this.#drawn.scene = { ...this.#drawn.scene, ...changes });
    const { ply, seat = 1 } = scene.view;
    const { moves, names, last } = this.#game;
    const { verdicts, unit } = this.#report.of(seat);
    const [next, verdict] = [moves[ply], verdicts.find((each) => each.ply === ply + 1)];
    const strike = moves.slice(0, ply).findLast((move) => move.attacker);
    this.#drawn.board.draw({ ...scene, played: next, hint: verdict?.preferred, strike });
    if (!next) {
      const { title, detail } = last.state === "over" ? outcome(last, names) : { title: "The record ends here", detail: "" };
      write(this.#headline, title);
      return write(this.#verdict, detail);
    }
    write(this.#headline, `Ply ${ply + 1}: ${names[next.seat - 1]} plays ${next.move}`);
    const told = html("span", {}, ...this.#drawing.tell(next, scene.view), verdict && ` ${judgement(verdict, unit)}`);
    if (told.textContent !== this.#verdict.textContent) fill(this.#verdict, told);
  }
}

/** @param {Verdict} verdict @param {string} unit */
function judgement({ played, preferred, cost, luck }, unit) {
  const skill =
    played === preferred
      ? "The engine’s choice too."
      : cost < NEGLIGIBLE
        ? `As good as the engine’s ${preferred}.`
        : `The engine’s ${preferred} was ${cost.toFixed(2)} ${unit} better.`;
  return Math.abs(luck) < NEGLIGIBLE ? skill : `${skill} Luck: ${signed(luck)}.`;
}
