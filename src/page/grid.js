// A board of squares for pointer, touch, keyboard and screen reader. A game paints the art under it.

import { figure, html, setChildren, svg } from "./dom.js";

/** @import { Child, View } from "./types.d.ts" */

/** The side of a square in the units of the art. */
export const SIDE = 100;

/** A grid with more columns scrolls on a phone, so that a finger can still hit a square. */
const MAX_NARROW = 16;

/** How far, in pixels, a press must travel to be a drag. */
const DRAG_THRESHOLD = 6;

/** @type {Record<string, number[]>} */
const STEPS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};

/**
 * @typedef {object} Handlers
 * @property {(square: string, isRepeat?: boolean) => unknown} [tap] A click, Enter or Space. A repeat is the rest of a double click, or a key held down.
 * @property {(square: string) => unknown} [dragStart] The start of a drag.
 * @property {(from: string, to: string) => unknown} [drop]
 * @property {(square: string) => unknown} [hover] The pointer or the focus came to a square.
 * @property {Record<string, () => unknown>} [keys] By lower-case name.
 */

/** @typedef {{label: string, active?: boolean, draggable?: boolean, selected?: boolean}} Cell */

/** @param {number} value @param {number} most */
export const clamp = (value, most) => Math.max(0, Math.min(value, most));

/** Art that fills a square. @param {string} kind */
export const tile = (kind) => svg("rect", { class: kind, x: -50, y: -50, width: SIDE, height: SIDE });

export class Grid {
  /** @type {Map<string, {x: number, y: number, cell: HTMLElement}>} */
  #places = new Map();
  #names;
  #art;
  #cells;
  #handlers;
  #dragged = false;

  /** @param {View} view @param {Handlers} handlers @param {boolean} [flipped] Seen from the far side. */
  constructor(view, handlers, flipped = false) {
    const [columns, rows] = [view.columns, view.rows].map((labels) => (flipped ? labels.toReversed() : labels));
    this.width = columns.length;
    this.height = rows.length;
    this.#handlers = handlers;
    // The letter comes first, whichever axis has it.
    this.#names = rows.map((row) => columns.map((column) => (/\d/.test(row) ? column + row : row + column)));
    this.#art = figure("art", `0 0 ${this.width * SIDE} ${this.height * SIDE}`);
    this.#cells = html(
      "div",
      { class: "cells", role: "grid", keydown: (event) => this.#onKey(event) },
      ...this.#names.map((row, y) => html("div", { role: "row" }, ...row.map((name, x) => this.#cell(name, x, y)))),
    );
    const labels = (/** @type {string} */ kind, /** @type {string[]} */ all) =>
      html("div", { class: kind, "aria-hidden": "true" }, ...all.map((label) => html("span", {}, label)));
    const field = html("div", { class: "board-area" }, this.#art, this.#cells);
    this.element = html("div", { class: this.width > MAX_NARROW ? "grid wide" : "grid" }, labels("columns", columns), labels("rows", rows), field);
    this.element.style.setProperty("--shape", String(this.width / this.height));
  }

  get squares() {
    return this.#names.flat();
  }

  /** Counted from the top left of the screen. @param {string} square */
  place(square) {
    const { x, y } = this.#places.get(square) ?? { x: 0, y: 0 };
    return { x, y };
  }

  /** The square there, or the nearest one. @param {number} x @param {number} y */
  at(x, y) {
    return this.#names[clamp(y, this.height - 1)][clamp(x, this.width - 1)];
  }

  /** Puts art, drawn around the origin, on the middle of a square. @param {string} square @param {Child[]} art */
  on(square, ...art) {
    const { x, y } = this.place(square);
    return svg("g", { transform: `translate(${(x + 0.5) * SIDE} ${(y + 0.5) * SIDE})` }, ...art);
  }

  /**
   * Art that has `data-grip` follows a drag from any of the squares listed there.
   * @param {string} title
   * @param {Child[]} art
   * @param {(square: string) => Cell} describe
   */
  draw(title, art, describe) {
    this.#cells.ariaLabel = title;
    setChildren(this.#art, ...art);
    for (const [square, { cell }] of this.#places) {
      const { label, active = false, draggable = false, selected = false } = describe(square);
      cell.ariaLabel = `${square}, ${label}`;
      cell.ariaSelected = String(selected);
      cell.classList.toggle("active", active);
      cell.classList.toggle("draggable", draggable);
    }
  }

  /** Returns the focus to the square that had it last: a roving tabindex. */
  focus() {
    /** @type {HTMLElement | null} */ (this.#cells.querySelector('[tabindex="0"]'))?.focus({ preventScroll: true });
  }

  /** @param {string} square @param {number} x @param {number} y */
  #cell(square, x, y) {
    /** @type {HTMLElement} */
    const cell = html("div", {
      role: "gridcell",
      tabindex: x + y === 0 ? 0 : -1,
      "data-square": square,
      click: (event) => this.#dragged || this.#handlers.tap?.(square, event.detail > 1),
      pointerenter: (event) => event.pointerType === "touch" || this.#handlers.hover?.(square),
      pointerdown: (event) => cell.classList.contains("draggable") && event.button === 0 && this.#drag(square, event),
      focus: () => {
        for (const other of this.#places.values()) other.cell.tabIndex = other.cell === cell ? 0 : -1;
        this.#handlers.hover?.(square);
      },
    });
    this.#places.set(square, { x, y, cell });
    return cell;
  }

  /** @param {KeyboardEvent & {target: HTMLElement}} event */
  #onKey(event) {
    const square = event.target.dataset.square;
    if (!square || event.ctrlKey || event.metaKey || event.altKey) return;
    const [step, shortcut] = [STEPS[event.key], this.#handlers.keys?.[event.key.toLowerCase()]];
    const { x, y } = this.place(square);
    if (step) this.#places.get(this.at(x + step[0], y + step[1]))?.cell.focus();
    else if (event.key === "Enter" || event.key === " ") this.#handlers.tap?.(square, event.repeat);
    else if (shortcut) shortcut();
    else return;
    event.preventDefault();
  }

  /** @param {string} from @param {PointerEvent} start */
  #drag(from, start) {
    const listeners = new AbortController();
    const scale = (this.width * SIDE) / this.#cells.clientWidth;
    const draggedArt = () => /** @type {SVGElement | null} */ (this.#art.querySelector(`[data-grip~="${from}"]`));
    const follow = (/** @type {PointerEvent} */ event) => {
      const [dx, dy] = [event.pageX - start.pageX, event.pageY - start.pageY];
      if (!this.#dragged && Math.hypot(dx, dy) < DRAG_THRESHOLD) return;
      if (!this.#dragged) this.#handlers.dragStart?.(from);
      this.#dragged = true;
      const art = draggedArt();
      art?.style.setProperty("translate", `${dx * scale}px ${dy * scale}px`);
      if (art?.nextSibling) this.#art.append(art);
    };
    const release = (/** @type {PointerEvent} */ event) => {
      listeners.abort();
      if (!this.#dragged) return;
      // The click that ends a drag comes next, and is no tap.
      setTimeout(() => (this.#dragged = false));
      draggedArt()?.style.removeProperty("translate");
      // The page may have scrolled meanwhile.
      const { left, top } = this.#cells.getBoundingClientRect();
      const [x, y] = [event.clientX - left, event.clientY - top].map((at) => Math.floor((at * scale) / SIDE));
      const to = this.#names[y]?.[x];
      if (to && to !== from && event.type === "pointerup") this.#handlers.drop?.(from, to);
    };
    addEventListener("pointermove", follow, { signal: listeners.signal });
    addEventListener("pointerup", release, { signal: listeners.signal });
    addEventListener("pointercancel", release, { signal: listeners.signal });
  }
}
