// The moves so far, newest first, and what each side did last.

import { html, setChildren } from "../../dom.js";

/** @import { Child, Move, Renderer, View } from "../../types.d.ts" */

const KEPT_MOVES = 200;

export class MoveLog {
  element = html("ol", { class: "log", "aria-label": "Moves", "aria-live": "polite", tabindex: 0 });
  /** For a small screen, on which the list is out of sight. */
  latest = html("div", { class: "latest", "aria-hidden": "true" });
  /** @type {string[]} */
  #history = [];
  #renderer;

  /** @param {Renderer} renderer */
  constructor(renderer) {
    this.#renderer = renderer;
  }

  /** @param {View} view @param {string[]} names */
  show(view, names) {
    const renderer = this.#renderer;
    const isContinued = this.#history.every((entry, index) => entry === view.history[index]);
    const known = isContinued ? this.#history.length : 0;
    if (isContinued && known === view.history.length) return;
    this.#history = view.history;
    const moves = renderer.moves(view);
    const entry = (/** @type {"li" | "p"} */ tag, /** @type {number} */ seat, /** @type {Child[]} */ words) =>
      html(tag, {}, html("bdi", {}, names[seat - 1]), html("span", {}, ...words));
    if (!isContinued) this.element.replaceChildren();
    for (const move of moves.slice(known).slice(-KEPT_MOVES)) this.element.prepend(entry("li", move.seat, renderer.describeMove(move, view)));
    while (this.element.childElementCount > KEPT_MOVES) this.element.lastElementChild?.remove();
    setChildren(this.latest, ...lastRuns(moves, view).map((run) => entry("p", run[0].seat, renderer.describeRun(run, view))));
  }
}

/** The last two unbroken runs of one side's moves. Where one side has all the moves, only its last. @param {Move[]} moves @param {View} view */
function lastRuns(moves, { ply }) {
  const startOfRun = (/** @type {number} */ end) => moves.slice(0, end).findLastIndex(({ seat }) => seat !== moves[end - 1].seat) + 1;
  const second = startOfRun(moves.length);
  const runs = second === 0 && ply > 1 ? [moves.slice(-1)] : [moves.slice(startOfRun(second), second), moves.slice(second)];
  return runs.filter((run) => run.length > 0);
}
