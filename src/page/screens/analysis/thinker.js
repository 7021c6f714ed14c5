// The engine's thoughts on a position, from a connection of their own: the best few moves, and the odds.

import { Playhead } from "../../playhead.js";
import { RequestError, request } from "../../request.js";
import { coalesced } from "../../sequencing.js";

/** @import { Connection } from "../../connection.js" */
/** @import { Script } from "../../playhead.js" */

const CANDIDATES = 3;

/** The first pause before a busy server is asked again. Each next one is twice as long. */
const BACKOFF_MILLISECONDS = 1000;

/** The replies to `hint` and `odds`, or why there are none. @typedef {{hint?: any, odds?: any, refusal?: RequestError}} Thoughts */

/** `knower` is the seat whose odds are wanted, and `isOnTurn` whether it has a move to choose. @typedef {{script: Script, knower: number, isOnTurn: boolean}} Question */

export class Thinker {
  #connection;
  #playhead;
  #onThought;
  /** @type {Question | undefined} */
  #question;
  #isSearching = false;
  /** What has come for that question so far. @type {Thoughts} */
  #thoughts = {};
  #refusals = 0;

  /** @param {Connection} connection @param {(thoughts: Thoughts) => void} onThought It is told only of the latest question. */
  constructor(connection, onThought) {
    this.#connection = connection;
    this.#playhead = new Playhead(connection);
    this.#onThought = onThought;
  }

  /** Drops the question before it. @param {Question} [question] */
  ask(question) {
    [this.#question, this.#thoughts, this.#refusals] = [question, {}, 0];
    if (this.#isSearching) this.#connection.send("stop");
    this.#isSearching = false;
    this.#think();
  }

  #think = coalesced(async () => {
    const question = this.#question;
    if (!question) return;
    const searches = { ...(question.isOnTurn ? { hint: request("hint", { multipv: CANDIDATES }) } : {}), odds: request("odds", { seat: question.knower }) };
    const thoughts = Object.assign(this.#thoughts, { refusal: /** @type {RequestError | undefined} */ (undefined) });
    for (const [kind, line] of Object.entries(searches).filter(([asked]) => !(asked in thoughts))) {
      try {
        Object.assign(thoughts, { [kind]: await this.#playhead.at(question.script, (send) => this.#search(question, () => send(line))) });
      } catch (error) {
        if (!(error instanceof RequestError)) throw error;
        thoughts.refusal = error;
      }
      if (question !== this.#question) return;
      this.#onThought({ ...thoughts });
    }
    if (thoughts.refusal?.code === "busy") setTimeout(() => question === this.#question && this.#think(), BACKOFF_MILLISECONDS * 2 ** this.#refusals++);
  });

  /** @param {Question} question @param {() => Promise<unknown>} search */
  async #search(question, search) {
    if (question !== this.#question) return undefined;
    this.#isSearching = true;
    return search().finally(() => (this.#isSearching = false));
  }
}
