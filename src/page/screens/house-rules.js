// The fields for a variant's rules. The engine says which there are, and what is wrong with a value.

import { button, field, html, setChildren, setText, toggle } from "../dom.js";
import { asText } from "../request.js";
import { plainly } from "../wording.js";

/** @import { Profile } from "../types.d.ts" */

export class HouseRules {
  /** @type {Map<string, {input: HTMLInputElement | HTMLSelectElement, fault: HTMLElement}>} */
  #fields = new Map();
  /** Those that differ from the variant's. @type {Record<string, string>} */
  #rules = {};
  #lastChanged = "";
  #onChange;
  element = html("div", { class: "house-rules" });

  /** @param {(rules: Record<string, string>) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** @param {Profile["rules"]} labels @param {Record<string, any>} usual The reply to `games`. @param {Record<string, string>} rules */
  show(labels, usual, rules) {
    this.#rules = rules;
    this.#fields.clear();
    const reset = () => {
      this.show(labels, usual, {});
      this.#onChange({});
      this.element.querySelector("button")?.focus();
    };
    const fields = Object.keys(labels).map((key) => this.#field(key, labels[key], usual[key]));
    setChildren(this.element, ...fields, button("Back to the usual rules", reset, "quiet"));
  }

  /** Puts the engine's complaint beside the rule that it is about, or clears it. @param {string} [message] */
  blame(message) {
    const changed = [this.#lastChanged, ...Object.keys(this.#rules)].filter((key) => key in this.#rules);
    const named = changed.find((key) => message?.startsWith(key)) ?? changed[0];
    for (const [key, { input, fault }] of this.#fields) {
      const isAtFault = message !== undefined && key === named;
      input.ariaInvalid = String(isAtFault);
      setText(fault, isAtFault ? plainly(message.replace(new RegExp(`^${key}(=\\S+)? `), "this ")) : "");
    }
  }

  focusFault() {
    [...this.#fields.values()].find(({ fault }) => fault.textContent)?.input.focus();
  }

  /** @param {string} key @param {Profile["rules"][string]} naming @param {unknown} usual */
  #field(key, { label, choices }, usual) {
    const value = this.#rules[key] ?? asText(usual);
    const fault = html("p", { class: "notice fault", id: `fault-${key}`, "aria-live": "polite" });
    const input = (/** @type {{target: HTMLInputElement}} */ { target }) => {
      const typed = target.type === "checkbox" ? asText(target.checked) : target.value.trim();
      const others = Object.fromEntries(Object.entries(this.#rules).filter(([other]) => other !== key));
      this.#rules = typed === asText(usual) ? others : { ...others, [key]: typed };
      this.#lastChanged = key;
      this.#onChange(this.#rules);
    };
    const common = { "aria-describedby": fault.id, input };
    const options = Object.entries(choices ?? {}).map(([each, words]) => html("option", { value: each, selected: each === value }, words));
    const control =
      typeof usual === "boolean"
        ? toggle(label, { ...common, checked: value === "yes" })
        : field(label, choices ? html("select", common, ...options) : html("input", { ...common, value, spellcheck: "false", autocapitalize: "off" }));
    this.#fields.set(key, { input: /** @type {HTMLInputElement} */ (control.querySelector("input, select")), fault });
    return html("div", {}, control, fault);
  }
}
