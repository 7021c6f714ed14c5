// The list of saved setups, each with what can be done with it.

import { copyFrom } from "../clipboard.js";
import { html, setChildren } from "../dom.js";
import { profileOf } from "../games.js";
import { Notice } from "../notice.js";
import { MAX_NAME_LENGTH, deleteSetup, saveSetup, savedSetups } from "../saved-setups.js";
import { isKept } from "../storage.js";

/** @import { SavedSetup } from "../types.d.ts" */

export class SetupList {
  #notice = new Notice();
  #list = html("ul", { tabindex: -1 });
  #copied = html("textarea", { readonly: true, rows: 4, hidden: true, "aria-label": "The setup as text" });
  #table;
  element = html("div", { class: "my-setups" }, this.#list, this.#copied, this.#notice.element);

  /** @param {{forces: string, use(setup: SavedSetup): Promise<void>}} [table] Where some of them can be used. */
  constructor(table) {
    this.#table = table;
    this.show();
  }

  show() {
    const setups = savedSetups().filter(({ forces }) => forces === (this.#table?.forces ?? forces));
    const none = this.#table ? "None is saved for these forces yet." : "Save one while you set up a game.";
    setChildren(this.#list, ...setups.map((setup) => this.#row(setup)), setups.length === 0 && html("li", { class: "none" }, none));
    this.#warnIfUnkept();
  }

  #warnIfUnkept() {
    if (!isKept("setups")) this.#notice.say("This browser stores nothing more, so these changes last only until the page is reloaded.");
  }

  /** @param {SavedSetup} saved */
  #row(saved) {
    const [notice, table] = [this.#notice, this.#table];
    let setup = saved;
    const input = html("input", { value: setup.name, maxlength: MAX_NAME_LENGTH, "aria-label": `Name of the setup ${setup.name}` });
    input.onchange = async () => {
      const renamed = { ...setup, name: input.value.trim() };
      await notice.attempt(() => {
        if (renamed.name !== setup.name) saveSetup(renamed, setup);
        setup = renamed;
        this.#warnIfUnkept();
      });
      input.value = setup.name;
    };
    const copy = async () => {
      Object.assign(this.#copied, { hidden: false, value: (await profileOf(setup.game).renderer()).setups.shown(setup.text) });
      await copyFrom(this.#copied, notice);
    };
    const remove = () => {
      deleteSetup(setup);
      this.show();
      this.#list.focus();
      const restore = () => {
        saveSetup(setup);
        this.show();
        this.#list.focus();
      };
      this.#list.prepend(html("li", { class: "none" }, html("bdi", {}, `“${setup.name}” is deleted.`), notice.button("Bring it back", restore, "quiet")));
    };
    const use = table && notice.button("Use", () => table.use(setup));
    return html("li", {}, !table && html("small", {}, setup.title), input, use, notice.button("Copy", copy, "quiet"), notice.button("Delete", remove, "quiet"));
  }
}
