// Setting up: each change is shown at once, sent in its turn, and can be undone.

import { copyFrom } from "../../clipboard.js";
import { button, field, html } from "../../dom.js";
import { Notice } from "../../notice.js";
import { RequestError, expecting, ignoring, request } from "../../request.js";
import { MAX_NAME_LENGTH, saveSetup } from "../../saved-setups.js";
import { queue } from "../../sequencing.js";
import { SetupList } from "../my-setups.js";

/** @import { View } from "../../types.d.ts" */
/** @import { Sitting } from "./sitting.js" */

/** Many times the largest grid, and well within the longest request. */
const MAX_PASTE_LENGTH = 8000;
const MAX_UNDO = 100;

export class Setup {
  /** How many changes the server has yet to answer. Until then its view is behind the board's. */
  unanswered = 0;
  #enqueue = queue();
  #sitting;
  #view;
  /** The last one that the server has accepted. */
  #layout;
  #undo;

  /** @param {Sitting} sitting @param {View} view */
  constructor(sitting, view) {
    const { notice, connection, refresh } = (this.#sitting = sitting);
    this.#view = view;
    this.#layout = view.layout;
    this.#undo = button("Undo", () => notice.attempt(() => this.#takeBack()));
    const deal = (/** @type {string} */ label, /** @type {string} */ style) => notice.button(label, () => this.#change([{ style }]));
    const ready = notice.button("Ready", () => this.#enqueue(() => connection.send("ready")).then(refresh), "primary");
    this.buttons = html("div", { class: "actions" }, ready, deal("Shuffle", "random"), deal("Engine’s setup", "strong"), this.#undo);
    this.panels = html("div", { class: "panels" }, this.#savedPanel(), this.#textPanel());
  }

  /** @param {View} view As the server has it. */
  show(view) {
    this.#view = view;
    this.#layout = view.layout;
    this.#undo.ariaDisabled = String(this.#earlier.length === 0);
  }

  /** Sets the first of some layouts that is legal, and tells which. @param {string[]} layouts */
  arrange(layouts) {
    return this.#sitting.notice.attempt(() => this.#change(layouts.map((layout) => ({ layout }))));
  }

  /** @returns {string[]} */
  get #earlier() {
    return this.#sitting.draft.get("layouts") ?? [];
  }

  /** @param {Record<string, string>[]} tries The keys of `setup`. If none will do, the first has the error. */
  #change(tries) {
    return this.#send(async () => {
      const refusals = [];
      for (const [index, keys] of tries.entries()) {
        const reply = await this.#sitting.connection.send(request("setup", keys)).catch(expecting("bad-layout"));
        if (reply instanceof RequestError) {
          refusals.push(reply);
          continue;
        }
        if (reply.layout !== this.#layout) this.#sitting.draft.set("layouts", [...this.#earlier, this.#layout].slice(-MAX_UNDO));
        this.#layout = reply.layout;
        return index;
      }
      throw refusals[0];
    });
  }

  #takeBack() {
    return this.#send(async () => {
      const layout = this.#earlier.at(-1);
      if (!layout) return;
      await this.#sitting.connection.send(request("setup", { layout })).catch(ignoring("bad-layout"));
      this.#sitting.draft.set("layouts", this.#earlier.slice(0, -1));
      this.#layout = layout;
    });
  }

  /** @template T @param {() => Promise<T>} task */
  async #send(task) {
    this.unanswered++;
    try {
      return await this.#enqueue(task);
    } finally {
      this.unanswered--;
      await this.#sitting.refresh();
    }
  }

  /** @param {string} text */
  async #paste(text) {
    const lines = text.split("\n").filter((line) => line.trim() !== "");
    await this.#change([this.#sitting.renderer.setups.keys(lines, this.#view.seat ?? 1)]);
  }

  /** The text of the setup that the board shows, once the server has it too. */
  async #stored() {
    return this.#sitting.renderer.setups.stored(await this.#enqueue(() => this.#sitting.connection.send("view")));
  }

  #savedPanel() {
    const { renderer, draft, title } = this.#sitting;
    const forces = renderer.setups.forces(this.#view);
    const [notice, list] = [new Notice(), new SetupList({ forces, use: ({ text }) => this.#paste(renderer.setups.shown(text)) })];
    const name = html("input", { maxlength: MAX_NAME_LENGTH, value: draft.get("name") });
    name.oninput = () => draft.set("name", name.value);
    const form = notice.submits(html("form", { class: "inline" }, field("A name for this setup", name), html("button", {}, "Save"), notice.element), async () => {
      saveSetup({ name: name.value.trim(), game: this.#view.game, title, forces, text: await this.#stored() });
      draft.set("name", (name.value = ""));
      list.show();
    });
    return draft.panel("setups", html("details", {}, html("summary", {}, "My setups"), form, list.element));
  }

  #textPanel() {
    const { renderer, draft } = this.#sitting;
    const notice = new Notice();
    const attributes = { rows: 5, required: true, maxlength: MAX_PASTE_LENGTH, autocapitalize: "off", spellcheck: "false" };
    const text = html("textarea", attributes, draft.get("text"));
    text.oninput = () => draft.set("text", text.value);
    const copy = notice.button("Copy this setup", async () => {
      text.value = renderer.setups.shown(await this.#stored());
      await copyFrom(text, notice);
    });
    const buttons = html("div", { class: "actions" }, html("button", {}, "Use this layout"), copy);
    const form = notice.submits(html("form", {}, field(renderer.instructions.paste, text), notice.element, buttons), () => this.#paste(text.value));
    return draft.panel("paste", html("details", { class: "paste" }, html("summary", {}, "Paste or copy a layout"), form));
  }
}
