// Hints and odds. They have a connection of their own, so that no move waits for them.

import { html, setText, toggle } from "../../dom.js";
import { sentence } from "../../format.js";
import { ignoring, request } from "../../request.js";
import { coalesced } from "../../sequencing.js";

/** @import { Connection } from "../../connection.js" */
/** @import { Scene, View } from "../../types.d.ts" */
/** @import { Sitting } from "./sitting.js" */

/** Tells a position from the one that a take-back and another move lead to. @param {View} view */
const momentOf = ({ ply, history, state }) => `${state} ${ply} ${history.slice(-4)}`;

export class Assist {
  /** What the engine would play, and why. */
  advice = html("p", { class: "advice" });
  /** @type {Promise<Connection> | undefined} */
  #connection;
  /** @type {{moment: string, chances: Scene["odds"]} | undefined} */
  #odds;
  #moment = "";
  #sitting;
  #redraw;
  #hint;

  /** @param {Sitting} sitting @param {() => void} redraw */
  constructor(sitting, redraw) {
    this.#sitting = sitting;
    this.#redraw = redraw;
    this.#hint = sitting.notice.button("Hint", () => this.#fetchHint());
    const change = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      sitting.draft.set("odds", target.checked);
      this.#odds = undefined;
      redraw();
    };
    this.element = html("div", { class: "actions" }, this.#hint, toggle("Show odds", { checked: sitting.draft.get("odds"), change }));
  }

  /** Whether the odds that are drawn are still those of an earlier position. */
  get isStale() {
    return this.#odds?.moment !== this.#moment;
  }

  /** What there is to draw in a position. It asks for any odds that are missing. @param {View} view @returns {Pick<Scene, "hint" | "odds">} */
  show(view) {
    const { table, draft } = this.#sitting;
    const [isOn, isOnTurn] = [table.assist && table.seat !== undefined && table.state === "playing", table.turn === table.seat];
    this.element.hidden = !isOn;
    this.#hint.ariaDisabled = String(!isOnTurn);
    this.#moment = momentOf(view);
    const kept = draft.get("hint");
    const hint = kept?.moment === this.#moment ? kept : undefined;
    setText(this.advice, hint ? `The engine would play ${hint.move}. ${hint.why ? sentence(hint.why) : ""}` : "");
    const wantsOdds = isOn && draft.get("odds");
    // The engine is about to move, and would only make them stale.
    const canWait = this.#odds && table.opponent === "engine" && !isOnTurn;
    if (wantsOdds && !canWait) this.#fetchOdds();
    return { hint: hint?.move, odds: wantsOdds ? (this.#odds?.chances ?? {}) : undefined };
  }

  /** @param {string} line */
  async #ask(line) {
    const { context, saved } = this.#sitting;
    this.#connection ??= context.connect().then((connection) => connection.send(request("rejoin", saved?.token ?? "")).then(() => connection));
    const connection = await this.#connection.catch((error) => {
      this.#connection = undefined;
      throw error;
    });
    return connection.send(line);
  }

  async #fetchHint() {
    const moment = this.#moment;
    const { move, why } = await this.#ask("hint level=hard");
    this.#sitting.draft.set("hint", { moment, move, why });
    this.#redraw();
  }

  #fetchOdds = coalesced(async () => {
    const moment = this.#moment;
    if (this.#odds?.moment === moment) return;
    const reply = await this.#ask("odds").catch(ignoring("game-over", "busy"));
    this.#odds = { moment, chances: reply?.odds };
    if (!reply && this.#sitting.table.state === "playing") this.#sitting.notice.say("The server is too busy to work out the odds just now.");
    this.#redraw();
  });
}
