// The chance of winning, and the best few moves with their lines.

import { html, setChildren, setText } from "../../dom.js";
import { percent, sentence, signed } from "../../format.js";
import { items } from "../../request.js";

export class Candidates {
  #meter = html("span", { class: "bar" });
  #chance = html("b");
  #whose = html("span");
  #win = html("p", { class: "win" }, this.#whose, this.#chance, html("span", { class: "meter" }, this.#meter));
  #why = html("p", { class: "none" });
  #list = html("ol");
  #isSolo;
  #choose;
  element = html("section", { class: "candidates", "aria-label": "Best moves" }, this.#win, this.#list, this.#why);

  /** @param {boolean} isSolo @param {(move: string) => void} choose */
  constructor(isSolo, choose) {
    this.#isSolo = isSolo;
    this.#choose = choose;
  }

  /** It keeps its height until the next come, so that what is below does not jump at every move. */
  expect() {
    const height = this.element.offsetHeight;
    this.clear("Thinking…");
    this.element.style.minHeight = `${height}px`;
  }

  /** Shows that there are none, and why. @param {string} reason */
  clear(reason) {
    this.element.style.minHeight = "";
    this.#win.classList.add("stale");
    setChildren(this.#list);
    setText(this.#why, reason);
  }

  /** @param {any} hint The reply to `hint multipv=`. @param {string} whose Such as `Red’s`. */
  show({ candidates, scores, chances, lines, win, why }, whose) {
    this.element.style.minHeight = "";
    // With nobody to fire back, a win is certain.
    this.#win.hidden = win === undefined || (this.#isSolo && chances !== undefined);
    this.#win.classList.remove("stale");
    setText(this.#whose, `${whose} chance of winning`);
    setText(this.#chance, `${percent(win)}%`);
    this.#meter.style.setProperty("--share", String(win));
    const row = (/** @type {string} */ move, /** @type {number} */ index) => {
      const worth = chances ? `${percent(chances[index])}% to hit` : this.#isSolo ? `${percent(scores[index])}% to win` : `${signed(scores[index], 0)} points`;
      const sequel = lines?.[index].split(" ").slice(1).join(" ");
      return html("li", {}, html("button", { click: () => this.#choose(move) }, html("b", {}, move), html("span", {}, worth), sequel && html("small", {}, `then ${sequel}`)));
    };
    setChildren(this.#list, ...(candidates ?? []).map(row));
    const reason = why ? sentence(`why ${candidates?.[0] ?? "this"}: ${why}`) : "";
    const scale = chances ? "The best shot need not be the likeliest." : this.#isSolo ? "" : "Points compare the moves: higher is better.";
    setText(this.#why, `${reason} ${scale}`);
  }

  /** Puts the board's own odds in place of the search's rougher chances of a hit. @param {any} hint @param {Record<string, number>} odds */
  refine({ candidates, chances }, odds) {
    if (!chances) return;
    for (const [index, worth] of this.#list.querySelectorAll("span").entries()) {
      const squares = items(candidates[index]);
      setText(worth, `${percent(squares.reduce((sum, square) => sum + (odds[square] ?? 0), 0) / squares.length)}% to hit`);
    }
  }
}
