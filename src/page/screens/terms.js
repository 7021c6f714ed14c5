// The choice of a game, its variant and any house rules, out of the engine's own lists.

import { choice, html, setChildren, setText } from "../dom.js";
import { capitalize, sentence } from "../format.js";
import { PROFILES, profileOf } from "../games.js";
import { RequestError, expecting, request } from "../request.js";
import { coalesced } from "../sequencing.js";
import { HouseRules } from "./house-rules.js";
import { fetchRulebook, sentencesOn } from "./rulebook.js";

/** @import { Connection } from "../connection.js" */
/** @import { Preferences, Rulebook, Terms } from "../types.d.ts" */

export class TermsChooser {
  /** The rules that are chosen, once the engine has accepted them. @type {Rulebook | undefined} */
  book;
  /** Called when the choice changes, and again when the engine has judged it. */
  onChange = () => {};
  /** What the variant has without house rules. @type {Record<string, any> | undefined} */
  #usual;
  #shownVariant = "";
  #connection;
  #catalog;
  #rules = new HouseRules((rules) => this.#choose({ rules }));
  #variants = html("div", { change: (event) => this.#choose({ variant: event.target.value }) });
  #summary = html("p", { class: "summary", "aria-live": "polite" });

  /** @param {Connection} connection @param {Preferences} [preferences] */
  static async open(connection, preferences) {
    const chooser = new TermsChooser(connection, await connection.send("games"), preferences);
    await chooser.#check();
    return chooser;
  }

  /** @param {Connection} connection @param {any} catalog The reply to `games`. @param {Preferences} [preferences] */
  constructor(connection, catalog, preferences) {
    this.#connection = connection;
    this.#catalog = catalog;
    const games = /** @type {string[]} */ (catalog.games).filter((game) => PROFILES.has(game));
    this.preferences = preferences && games.includes(preferences.game) ? preferences : { game: games[0], games: {} };
    const tabs = choice("Game", "game", games.map((game) => [game, profileOf(game).emblem(), catalog.titles[game]]), this.terms.game);
    tabs.onchange = ({ target }) => {
      this.preferences = { ...this.preferences, game: /** @type {HTMLInputElement} */ (target).value };
      this.#showVariants();
      this.#choose({});
    };
    this.#showVariants();
    this.element = html("div", { class: "terms" }, tabs, html("div", {}, this.#variants, this.#summary));
    this.panel = html("details", {}, html("summary", {}, "House rules"), this.#rules.element);
  }

  /** @returns {Terms} */
  get terms() {
    const { game, games } = this.preferences;
    const [variants, { variant = "", rules = {} } = {}] = [Object.keys(this.#catalog.variants[game]), games[game]];
    return { game, variant: variants.includes(variant) ? variant : variants[0], rules };
  }

  /** Gives the rules if the engine takes them, or else leads to the field at fault. */
  async confirm() {
    await this.#check();
    this.panel.open ||= !this.book;
    this.#rules.focusFault();
    return this.book;
  }

  #showVariants() {
    const { game, variant } = this.terms;
    setChildren(this.#variants, choice("Variant", "variant", Object.keys(this.#catalog.variants[game]).map((name) => [name, capitalize(name)]), variant));
  }

  /** Each game keeps its own variant and house rules. @param {Partial<Terms>} changes */
  #choose(changes) {
    const { game, variant, rules } = { ...this.terms, ...changes };
    this.preferences = { game, games: { ...this.preferences.games, [game]: { variant, rules } } };
    this.#summary.ariaBusy = "true";
    this.onChange();
    this.#check();
  }

  #check = coalesced(async () => {
    const { game, variant } = this.terms;
    if (this.#shownVariant !== `${game} ${variant}`) {
      const usual = await this.#connection.send(request("games", game, { variant }));
      if (game !== this.terms.game || variant !== this.terms.variant) return;
      [this.#usual, this.#shownVariant] = [usual, `${game} ${variant}`];
      this.#rules.show(profileOf(game).rules, usual, this.terms.rules);
    }
    const chosen = this.preferences;
    const reply = await fetchRulebook(this.#connection, this.terms).catch(expecting("bad-argument"));
    if (chosen !== this.preferences) return;
    this.book = reply instanceof RequestError ? undefined : reply;
    this.#rules.blame(reply instanceof RequestError ? reply.message : undefined);
    const custom = this.book ? sentencesOn(this.book, this.book.custom) : ["A house rule needs mending."];
    setText(this.#summary, custom.length > 0 ? `Custom: ${custom.join(" ")}` : sentence(this.#usual?.summary ?? ""));
    this.#summary.ariaBusy = null;
    this.onChange();
  });
}
