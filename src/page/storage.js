// Web Storage. Without storage the page still works, until it is reloaded. The keys and values are a stored format.

/** @import { Stored } from "./types.d.ts" */

const MAX_DRAFTS = 20;

/** @type {Partial<Stored>} */
const unsaved = {};

/** An opened file and unfinished work belong to their tab. @param {keyof Stored} key */
const storage = (key) => (key === "opened" || key === "drafts" ? sessionStorage : localStorage);

/** @template {keyof Stored} K @param {K} key @returns {Stored[K] | undefined} */
export function getStored(key) {
  try {
    return unsaved[key] ?? JSON.parse(storage(key).getItem(`fogline.${key}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

/** @template {keyof Stored} K @param {K} key @param {Stored[K]} value */
export function setStored(key, value) {
  try {
    storage(key).setItem(`fogline.${key}`, JSON.stringify(value));
    delete unsaved[key];
  } catch {
    unsaved[key] = value;
  }
}

/** Whether what was stored last will outlast a reload. @param {keyof Stored} key */
export const isKept = (key) => !(key in unsaved);

/** What a screen must have back after a reload or a lost connection. */
export class Draft {
  #name;

  /** @param {string} name */
  constructor(name) {
    this.#name = name;
  }

  /** @param {string} key @returns {any} */
  get(key) {
    return getStored("drafts")?.[this.#name]?.[key];
  }

  /** @param {string} key @param {unknown} value */
  set(key, value) {
    const { [this.#name]: own, ...others } = getStored("drafts") ?? {};
    setStored("drafts", { ...Object.fromEntries(Object.entries(others).slice(1 - MAX_DRAFTS)), [this.#name]: { ...own, [key]: value } });
  }

  /** Has a panel stay open or closed as it was left. @param {string} key @param {HTMLDetailsElement} panel */
  panel(key, panel) {
    panel.open = this.get(key) ?? panel.open;
    panel.firstElementChild?.addEventListener("click", () => this.set(key, !panel.open));
    return panel;
  }
}
