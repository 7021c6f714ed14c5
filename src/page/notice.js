// A line that says what came of an action, in the place where it was asked for.

import { html, setText } from "./dom.js";
import { RequestError } from "./request.js";
import { inWords } from "./wording.js";

export class Notice {
  element = html("p", { class: "notice", role: "alert" });
  #here;

  /** @param {Record<string, string>} [here] What some error codes mean in this place. */
  constructor(here) {
    this.#here = here;
  }

  /** @param {string} text An empty one clears the last. */
  say(text, isFault = true) {
    setText(this.element, text);
    this.element.classList.toggle("fault", isFault);
  }

  /** Does something, and shows why if it is refused. @template T @param {() => T | Promise<T>} work */
  async attempt(work) {
    this.say("");
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      this.say(inWords(error, this.#here));
    }
  }

  /** The same with `element` marked as busy, unless it still is. @param {Element} element @param {() => unknown} work */
  async once(element, work) {
    if (element.ariaBusy) return;
    element.ariaBusy = "true";
    await this.attempt(work).finally(() => (element.ariaBusy = null));
  }

  /** A button that acts once, however it is pressed. @param {string} label @param {() => unknown} work @param {string} [kind] */
  button(label, work, kind) {
    const click = (/** @type {MouseEvent} */ event) => event.detail > 1 || this.once(element, work);
    /** @type {HTMLButtonElement} */
    const element = html("button", { type: "button", class: kind, click }, label);
    return element;
  }

  /** The same for a form. @param {HTMLFormElement} form @param {() => unknown} work */
  submits(form, work) {
    form.onsubmit = (event) => {
      event.preventDefault();
      this.once(form.querySelector("button:not([type])") ?? form, work);
    };
    return form;
  }
}
