// The analysis board: a position that is edited or played on, with the engine's thoughts beside it.

import { link } from "../../context.js";
import { button, choice, html, setChildren, setText } from "../../dom.js";
import { keepingFocus } from "../../focus.js";
import { outcome } from "../../format.js";
import { profileOf, titleOf } from "../../games.js";
import { Notice } from "../../notice.js";
import { Playhead } from "../../playhead.js";
import { RequestError, request } from "../../request.js";
import { coalesced } from "../../sequencing.js";
import { Draft, getStored } from "../../storage.js";
import { inWords } from "../../wording.js";
import { fetchRulebook, rulesPanel } from "../rulebook.js";
import { sharing } from "../sharing.js";
import { transport } from "../transport.js";
import { Candidates } from "./candidates.js";
import { newBoardForm } from "./new-board.js";
import { addressOf, positionIn, studyIn } from "./study.js";
import { Thinker } from "./thinker.js";

/** @import { Connection } from "../../connection.js" */
/** @import { ScreenContext } from "../../context.js" */
/** @import { Board, Position, Renderer, Rulebook, Scene, Study, View, Workbench } from "../../types.d.ts" */
/** @import { Thoughts } from "./thinker.js" */

/** @typedef {{context: ScreenContext, connection: Connection, workbench: Workbench, renderer: Renderer, book: Rulebook, blank: View}} Parts */

const MAX_UNDO = 200;

/** @param {ScreenContext} context */
export async function showAnalysis(context, game = "") {
  const connection = await context.connect();
  if (!game) {
    const about = html("p", {}, "Set up a position, mark the shots of a game on paper, or open a saved game, a Gravon file or a UCC log.");
    const form = await newBoardForm(context, connection, getStored("preferences"));
    return context.show("Analysis", html("div", { class: "lobby single" }, html("header", {}, html("h1", {}, "Analysis board"), about), form));
  }
  const profile = profileOf(game);
  const [workbench, renderer, second] = await Promise.all([profile.workbench(), profile.renderer(), context.connect()]);
  const linked = studyIn(game, workbench, location.hash.split("?")[1] ?? "");
  await connection.send(request("new", game, { ...linked.rules, variant: linked.variant || undefined }));
  const blank = await connection.send(request("view", { seat: linked.seat }));
  const study = { ...linked, variant: blank.variant };
  await new AnalysisScreen({ context, connection, workbench, renderer, book: await fetchRulebook(connection, study), blank }, second, study).open();
}

class AnalysisScreen {
  #parts;
  #study;
  #isEditing;
  #playhead;
  #thinker;
  #editor;
  #candidates;
  #transport;
  /** What each edit has replaced. @type {Study[]} */
  #earlier = [];
  /** What the engine has made of a study: its scene and position, or why it cannot be. @type {{study: Study, scene?: Scene, position?: Position, fault?: string} | undefined} */
  #verdict;
  /** @type {Pick<Scene, "hint" | "odds">} */
  #marks = {};
  /** @type {{board: Board, seat: number} | undefined} */
  #drawn;
  #draft = new Draft("analysis");
  #notice = new Notice({ "not-your-turn": "The other side is on turn." });
  #sharing = sharing("Link to this position");
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #instructions = html("p", { class: "instructions" });
  #question = html("section", { class: "offer", "aria-label": "Question", hidden: true });
  #takeBack = button("Take back", () => this.#undo());

  /** @param {Parts} parts @param {Connection} second @param {Study} study */
  constructor(parts, second, study) {
    const { context, connection, workbench, book, blank } = (this.#parts = parts);
    this.#study = study;
    const kept = this.#draft.get("work")?.address === addressOf(study) ? this.#draft.get("work") : undefined;
    this.#isEditing = !workbench.line || kept?.isEditing === true;
    this.#earlier = kept?.earlier ?? [];
    this.#playhead = new Playhead(connection);
    this.#thinker = new Thinker(second, (thoughts) => this.#showThoughts(thoughts));
    this.#editor = workbench.editor(blank, (position) => this.#edit(position));
    this.#candidates = new Candidates(book.solo, (move) => (workbench.line ? this.#try(move) : this.#mark({ hint: move })));
    this.#transport = transport(context.signal, (ply) => this.#change({ ...this.#study, ply }), "move");
  }

  async open() {
    const { context, workbench, book } = this.#parts;
    context.onManualRequest = (reply) => {
      this.#playhead.invalidate();
      return reply.result && workbench.line ? this.#try(workbench.line.written(reply)) : this.#refresh();
    };
    const modes = choice("On the board", "mode", [["move", "Try moves"], ["edit", "Set up"]], this.#isEditing ? "edit" : "move");
    modes.hidden = !workbench.line;
    modes.onchange = ({ target }) => {
      this.#isEditing = /** @type {HTMLInputElement} */ (target).value === "edit";
      this.#change(this.#study);
    };
    this.#editor.element.addEventListener("change", () => this.#draw());
    const flip = workbench.line && button("Turn the board", () => this.#change({ ...this.#study, seat: 3 - this.#study.seat }), "quiet");
    const title = `Analysis of ${titleOf(this.#study, book.custom)}`;
    const status = html("div", { class: "status" }, html("small", {}, title), html("div", { role: "status" }, this.#headline, this.#instructions), this.#notice.element);
    const footer = html("footer", {}, flip, html("a", { class: "button quiet", href: link("analysis") }, "Another board or file"));
    const tools = [html("div", { class: "actions modes" }, modes, this.#takeBack), this.#question, this.#editor.element, this.#transport.element];
    const side = html("div", { class: "card side" }, ...tools, this.#candidates.element, this.#sharing.element, rulesPanel(book), footer);
    await this.#change(this.#study);
    context.show(title, html("div", { class: "game-screen analysis" }, status, this.#stage, side));
  }

  /** @param {Study} study */
  #scriptOf(study) {
    const { opening, line } = this.#parts.workbench;
    return { opening: opening(study), moves: line ? study.moves.slice(0, study.ply).map(line.request) : [] };
  }

  /** The position on the board, without the line that led to it. */
  get #position() {
    return (this.#study.ply > 0 && this.#verdict?.position) || this.#study.position;
  }

  /** @param {Study} study */
  #change(study) {
    const isSame = study === this.#study && this.#verdict !== undefined;
    this.#study = study;
    this.#draft.set("work", { address: addressOf(study), isEditing: this.#isEditing, earlier: this.#earlier });
    this.#parts.context.relink(addressOf(study));
    this.#sharing.show(addressOf(study));
    this.#notice.say("");
    this.#keepingFocus(() => (this.#question.hidden = true));
    if (!isSame) {
      this.#thinker.ask(undefined);
      this.#marks = { odds: {} };
      this.#keepingFocus(() => this.#candidates.clear("Thinking…"));
    }
    this.#draw();
    return isSame ? undefined : this.#refresh();
  }

  /** @param {Position} position */
  #edit(position) {
    if (position === this.#position) return this.#draw();
    this.#earlier = [...this.#earlier, this.#study].slice(-MAX_UNDO);
    this.#change({ ...this.#study, position: positionIn(this.#parts.workbench, position), moves: [], ply: 0 });
  }

  #undo() {
    const [study, before] = [this.#study, this.#isEditing ? this.#earlier.pop() : undefined];
    if (before) this.#change(before);
    else if (!this.#isEditing && study.ply > 0) this.#change({ ...study, ply: study.ply - 1 });
  }

  /** Plays a move if it is legal. Unless it is the line's next, the rest of the line goes. @param {string} move */
  #try(move) {
    return this.#notice.once(this.#stage, async () => {
      const study = this.#study;
      const isNext = study.moves[study.ply]?.split(":")[0] === move;
      const next = { ...study, moves: isNext ? study.moves : [...study.moves.slice(0, study.ply), move], ply: study.ply + 1 };
      try {
        await this.#playhead.at(this.#scriptOf(next), async () => {});
      } catch (error) {
        if (error instanceof RequestError && error.code === "result-needed") return this.#askAbout(move);
        throw error;
      }
      if (study === this.#study) await this.#change(next);
    });
  }

  /** @param {string} move */
  #askAbout(move) {
    const scene = this.#verdict?.scene;
    const asked = scene && this.#parts.workbench.line?.question(move, { ...scene, ...this.#marks });
    if (!asked) return;
    const answers = asked.answers.map(([answered, ...label]) => html("button", { click: () => this.#try(answered) }, ...label));
    setChildren(this.#question, html("p", {}, asked.text), html("div", { class: "actions" }, ...answers, button("Never mind", () => this.#change(this.#study), "quiet")));
    this.#question.hidden = false;
    answers[0]?.focus();
  }

  #refresh = coalesced(async () => {
    const [study, { workbench }] = [this.#study, this.#parts];
    const [script, knower] = [this.#scriptOf(study), workbench.knower(study)];
    const reveal = knower ? undefined : "yes";
    try {
      const lines = [request("view", { reveal }), request("position", { reveal }), "moves"];
      const [view, position, { moves }] = await this.#playhead.at(script, (send) => Promise.all(lines.map(send)));
      const isOnTurn = (knower ?? view.turn) === view.turn;
      const scene = { view: { ...view, seat: study.seat }, names: profileOf(study.game).sides, mode: /** @type {const} */ ("move"), legal: isOnTurn ? moves : undefined };
      this.#verdict = { study, scene, position: positionIn(workbench, position) };
      if (study !== this.#study) return;
      if (view.state === "playing") this.#thinker.ask({ script, knower: knower ?? view.turn, isOnTurn });
      if (!isOnTurn || view.state !== "playing") this.#candidates.clear(view.turn ? `The engine cannot think for ${scene.names[view.turn - 1]}, whose ranks it does not know. Make that move yourself.` : "");
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.#verdict = { study, fault: inWords(error, { "not-your-turn": "The line has a move out of turn.", "game-over": "The line goes on after the end." }) };
      this.#candidates.clear("");
    }
    this.#draw();
  });

  /** @param {Thoughts} thoughts */
  #showThoughts({ hint, odds, refusal }) {
    const { scene } = this.#verdict ?? {};
    const whose = this.#parts.workbench.line ? `${scene?.names[(scene.view.turn ?? 1) - 1]}’s` : "Your";
    if (hint && !this.#marks.hint) this.#candidates.show(hint, whose);
    else if (refusal && !hint) this.#candidates.clear(inWords(refusal));
    this.#mark({ hint: this.#marks.hint ?? hint?.move, odds: odds?.odds ?? {} });
  }

  /** @param {Pick<Scene, "hint" | "odds">} marks */
  #mark(marks) {
    Object.assign(this.#marks, marks);
    this.#draw();
  }

  #draw() {
    const [study, { workbench, blank }] = [this.#study, this.#parts];
    const { scene, fault } = this.#verdict ?? {};
    const isCurrent = this.#verdict?.study === study;
    // An edit is drawn before the engine has seen it, and also if the engine refuses it.
    const isSketched = !scene || (this.#isEditing && study.ply === 0);
    const view = isSketched ? workbench.sketch({ ...(scene?.view ?? blank), seat: study.seat }, study.position) : scene.view;
    const mode = this.#isEditing ? "edit" : scene?.view.state === "playing" ? "move" : "view";
    this.#boardFor(view).draw({ names: [], ...scene, ...this.#marks, view, mode });
    this.#keepingFocus(() => {
      this.#editor.element.hidden = !this.#isEditing;
      this.#editor.show(this.#position, this.#marks.hint);
      this.#transport.element.hidden = this.#isEditing || study.moves.length === 0;
    });
    this.#transport.show(study.ply, study.moves.length);
    this.#takeBack.ariaDisabled = String(this.#isEditing ? this.#earlier.length === 0 : study.ply === 0);
    setText(this.#instructions, this.#isEditing ? this.#editor.instructions() : scene ? this.#parts.renderer.instructions.move(view) : "Choose Set up to mend it.");
    if (!isCurrent) return;
    setText(this.#headline, scene ? this.#standing(scene) : "This position cannot be");
    if (fault) this.#notice.say(fault);
  }

  /** @param {Scene} scene */
  #standing({ view, names }) {
    const hasLine = this.#parts.workbench.line !== undefined;
    if (view.state === "over") return outcome(view, hasLine ? names : ["the enemy", "the enemy"], hasLine ? undefined : view.seat);
    if (hasLine) return `${names[(view.turn ?? 1) - 1]} to move`;
    return this.#marks.hint ? `Fire at ${this.#marks.hint.split(/[, ]/).join(", ")}` : "Thinking…";
  }

  /** @param {View} view */
  #boardFor(view) {
    const { seat } = this.#study;
    if (this.#drawn?.seat === seat) return this.#drawn.board;
    const board = this.#parts.renderer.board(view, {
      play: (move) => this.#try(move),
      explain: (from) => this.#notice.attempt(() => this.#playhead.at(this.#scriptOf(this.#study), (send) => send(request("moves", { from })))),
      edit: (gesture) => this.#edit(this.#editor.apply(gesture, this.#position, this.#parts.blank)),
    });
    this.#drawn = { board, seat };
    setChildren(this.#stage, board.element);
    return board;
  }

  /** @param {() => void} change */
  #keepingFocus(change) {
    keepingFocus(change, () => this.#drawn?.board.focus());
  }
}
