// The analysis board: a position that is edited or played on, with the engine's thoughts beside it.

import { link } from "../../context.js";
import { button, choice, html, setChildren, setText } from "../../dom.js";
import { keepingFocus } from "../../focus.js";
import { outcome } from "../../format.js";
import { profileOf, titleOf } from "../../games.js";
import { Notice } from "../../notice.js";
import { Playhead } from "../../playhead.js";
import { RequestError, items, request } from "../../request.js";
import { coalesced } from "../../sequencing.js";
import { getStored } from "../../storage.js";
import { inWords } from "../../wording.js";
import { fetchRulebook, rulesPanel } from "../rulebook.js";
import { sharing } from "../sharing.js";
import { transport } from "../transport.js";
import { Candidates } from "./candidates.js";
import { newBoardForm } from "./new-board.js";
import { positionIn, studyIn } from "./study.js";
import { Thinker } from "./thinker.js";
import { examine, scriptFor } from "./verdict.js";
import { Worksheet } from "./worksheet.js";

/** @import { Connection } from "../../connection.js" */
/** @import { ScreenContext } from "../../context.js" */
/** @import { Board, Position, Renderer, Rulebook, Scene, Study, View, Workbench } from "../../types.d.ts" */
/** @import { Thoughts } from "./thinker.js" */
/** @import { Verdict } from "./verdict.js" */

/** @typedef {{context: ScreenContext, connection: Connection, workbench: Workbench, renderer: Renderer, book: Rulebook, blank: View}} Parts */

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
  #sheet;
  #playhead;
  #thinker;
  #editor;
  #candidates;
  #transport;
  /** The last that has come, which may be of an earlier study. @type {Verdict | undefined} */
  #verdict;
  /** The last study that went to the engine. @type {Study | undefined} */
  #asked;
  /** @type {Pick<Scene, "hint" | "odds">} */
  #marks = {};
  /** @type {{board: Board, seat: number} | undefined} */
  #drawn;
  /** A move that is on its way to the engine. @type {Scene["next"]} */
  #tried;
  #notice = new Notice({ "not-your-turn": "The other side is on turn." });
  #sharing = sharing("Link to this position");
  #stage = html("div", { class: "stage" });
  #headline = html("h1");
  #instructions = html("p", { class: "instructions" });
  #question = html("section", { class: "offer", "aria-label": "Question", hidden: true });
  #takeBack = button("Take back", () => {
    this.#sheet.takeBack();
    this.#update();
  });

  /** @param {Parts} parts @param {Connection} second @param {Study} study */
  constructor(parts, second, study) {
    const { context, connection, workbench, book, blank } = (this.#parts = parts);
    this.#sheet = new Worksheet(study, !workbench.line);
    this.#playhead = new Playhead(connection);
    this.#thinker = new Thinker(second, (thoughts) => this.#showThoughts(thoughts));
    this.#editor = workbench.editor(blank, (position) => this.#edit(position), this.#sheet.tool);
    this.#candidates = new Candidates(book.solo, (move) => (workbench.line ? this.#try(move) : this.#mark({ hint: move })));
    this.#transport = transport(context.signal, (ply) => this.#change({ ply }), "move");
  }

  async open() {
    const { context, workbench, book } = this.#parts;
    context.onManualRequest = (reply) => {
      this.#playhead.invalidate();
      return reply.result && workbench.line ? this.#try(workbench.line.written(reply)) : this.#refresh();
    };
    const modes = choice("On the board", "mode", [["move", "Try moves"], ["edit", "Set up"]], this.#sheet.isEditing ? "edit" : "move");
    modes.hidden = !workbench.line;
    modes.onchange = ({ target }) => {
      this.#sheet.isEditing = /** @type {HTMLInputElement} */ (target).value === "edit";
      this.#update();
    };
    this.#editor.element.addEventListener("change", () => {
      this.#sheet.tool = this.#editor.tool;
      this.#update();
    });
    const flip = workbench.line && button("Turn the board", () => this.#change({ seat: 3 - this.#sheet.study.seat }), "quiet");
    const title = `Analysis of ${titleOf(this.#sheet.study, book.custom)}`;
    const status = html("div", { class: "status" }, html("small", {}, title), html("div", { role: "status" }, this.#headline, this.#instructions), this.#notice.element);
    const footer = html("footer", {}, flip, html("a", { class: "button quiet", href: link("analysis") }, "Another board or file"));
    const tools = [html("div", { class: "actions modes" }, modes, this.#takeBack), this.#question, this.#editor.element, this.#transport.element];
    const side = html("div", { class: "card side" }, ...tools, this.#candidates.element, this.#sharing.element, rulesPanel(book), footer);
    await this.#update();
    context.show(title, html("div", { class: `game-screen analysis${book.solo ? " solo" : ""}` }, status, this.#stage, side));
  }

  /** The position on the board, without the line that led to it. */
  get #position() {
    return (this.#sheet.study.ply > 0 && this.#verdict?.position) || this.#sheet.study.position;
  }

  /** @param {Partial<Study>} changes */
  #change(changes) {
    this.#sheet.study = { ...this.#sheet.study, ...changes };
    return this.#update();
  }

  /** Follows any change of the worksheet. */
  #update() {
    const [address, isNew] = [this.#sheet.keep(), this.#asked !== this.#sheet.study];
    this.#asked = this.#sheet.study;
    this.#parts.context.relink(address);
    this.#sharing.show(address);
    this.#notice.say("");
    this.#keepingFocus(() => (this.#question.hidden = true));
    if (isNew) {
      this.#thinker.ask(undefined);
      this.#marks = { odds: {} };
      this.#keepingFocus(() => this.#candidates.expect());
    }
    this.#draw();
    return isNew ? this.#refresh() : undefined;
  }

  /** @param {Position} position */
  #edit(position) {
    if (position !== this.#position) this.#sheet.edit(positionIn(this.#parts.workbench, position));
    this.#update();
  }

  /** Plays a move if it is legal. @param {string} move */
  #try(move) {
    return this.#notice.once(this.#stage, async () => {
      const [{ study }, { workbench }] = [this.#sheet, this.#parts];
      const next = this.#sheet.after(move, !workbench.knower(study));
      this.#tried = { seat: this.#verdict?.scene?.view.turn ?? 1, move: move.split(":")[0] };
      this.#draw();
      try {
        await this.#playhead.at(scriptFor(workbench, next), async () => {});
        if (study === this.#sheet.study) await this.#change(next);
      } catch (error) {
        if (!(error instanceof RequestError && error.code === "result-needed")) throw error;
        this.#askAbout(move);
      } finally {
        this.#tried = undefined;
        this.#draw();
      }
    });
  }

  /** @param {string} move */
  #askAbout(move) {
    const scene = this.#verdict?.scene;
    const asked = scene && this.#parts.workbench.line?.question(move, { ...scene, ...this.#marks });
    if (!asked) return;
    const answers = asked.answers.map(([answered, ...label]) => html("button", { click: () => this.#try(answered) }, ...label));
    setChildren(this.#question, html("p", {}, asked.text), html("div", { class: "actions" }, ...answers, button("Never mind", () => this.#update(), "quiet")));
    this.#question.hidden = false;
    answers[0]?.focus();
  }

  #refresh = coalesced(async () => {
    const { study, scene, question } = (this.#verdict = await examine(this.#playhead, this.#parts.workbench, this.#sheet.study));
    if (study !== this.#sheet.study) return;
    this.#thinker.ask(question);
    const mover = scene?.names[(scene.view.turn ?? 1) - 1];
    if (!question?.isOnTurn) this.#candidates.clear(question ? `The engine cannot think for ${mover}, whose ranks it does not know. Make that move yourself.` : "");
    this.#draw();
  });

  /** @param {Thoughts} thoughts */
  #showThoughts({ hint, odds, refusal }) {
    const { scene, question } = this.#verdict ?? {};
    const whose = this.#parts.workbench.line ? `${scene?.names[(scene.view.turn ?? 1) - 1]}’s` : "Your";
    if (hint && !this.#marks.hint) this.#candidates.show(hint, whose);
    else if (refusal && !hint && question?.isOnTurn) this.#candidates.clear(inWords(refusal));
    if (hint && odds) this.#candidates.refine(hint, odds.odds);
    this.#mark({ hint: this.#marks.hint ?? hint?.move, odds: odds?.odds ?? {} });
  }

  /** @param {Pick<Scene, "hint" | "odds">} marks */
  #mark(marks) {
    Object.assign(this.#marks, marks);
    this.#draw();
  }

  #draw() {
    const [study, { workbench, blank }] = [this.#sheet.study, this.#parts];
    const { scene, fault } = this.#verdict ?? {};
    const isCurrent = this.#verdict?.study === study;
    // An edit is drawn before the engine has seen it, and also if the engine refuses it.
    const isSketched = !scene || (this.#sheet.isEditing && study.ply === 0);
    const seen = { ...(scene?.view ?? blank), seat: study.seat };
    const view = isSketched ? workbench.sketch(seen, study.position) : seen;
    const mode = this.#sheet.isEditing ? "edit" : (scene?.mode ?? "view");
    this.#boardFor(view).draw({ names: [], ...scene, ...this.#marks, view, mode, next: this.#tried });
    this.#keepingFocus(() => {
      this.#editor.element.hidden = !this.#sheet.isEditing;
      this.#editor.show(this.#position, this.#marks.hint);
      this.#transport.element.hidden = this.#sheet.isEditing || study.moves.length === 0;
    });
    this.#transport.show(study.ply, study.moves.length);
    this.#takeBack.ariaDisabled = String(!this.#sheet.canTakeBack);
    const instructions = this.#sheet.isEditing ? this.#editor.instructions() : this.#parts.renderer.instructions.move(view);
    setText(this.#instructions, scene?.view.state === "over" ? "" : instructions);
    if (!isCurrent) return;
    setText(this.#headline, scene ? this.#standing(scene) : "This position cannot be");
    if (fault) this.#notice.say(fault);
  }

  /** @param {Scene} scene */
  #standing({ view, names }) {
    const hasLine = this.#parts.workbench.line !== undefined;
    if (view.state === "over") return outcome(view, hasLine ? names : ["the enemy", "the enemy"], hasLine ? undefined : this.#sheet.study.seat);
    if (hasLine) return `${names[(view.turn ?? 1) - 1]} to move`;
    return this.#marks.hint ? `Fire at ${items(this.#marks.hint).join(", ")}` : "Thinking…";
  }

  /** @param {View} view */
  #boardFor(view) {
    const { seat } = this.#sheet.study;
    if (this.#drawn?.seat === seat) return this.#drawn.board;
    const board = this.#parts.renderer.board(view, {
      play: (move) => this.#try(move),
      explain: (from) => this.#notice.attempt(() => this.#playhead.at(scriptFor(this.#parts.workbench, this.#sheet.study), (send) => send(request("moves", { from })))),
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
