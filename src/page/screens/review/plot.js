// The plots of a review, over the plies of a game. A press on one goes to that ply.

import { path, setChildren, svg } from "../../dom.js";
import { percent, signed } from "../../format.js";

/** @import { Child, ReviewedMove } from "../../types.d.ts" */

/** @typedef {[ply: number, value: number]} Point */

const [WIDTH, HEIGHT] = [320, 130];
const MARGIN = { left: 36, right: 36, top: 10, bottom: 20 };
const SPAN = WIDTH - MARGIN.left - MARGIN.right;

/** @param {string} kind @param {number} x @param {number} y @param {string} text */
const label = (kind, x, y, text) => svg("text", { class: kind, x, y }, text);

export class Plot {
  #plies;
  #low = 0;
  #high = 1;
  #art = svg("g");
  #cursor = path("cursor", `M0 ${MARGIN.top}V${HEIGHT - MARGIN.bottom}`);

  /** @param {number} plies The length of the game. @param {(ply: number) => void} seek */
  constructor(plies, seek) {
    this.#plies = plies;
    const point = (/** @type {PointerEvent} */ event) => {
      const box = this.element.getBoundingClientRect();
      const across = ((event.clientX - box.left) * WIDTH) / box.width;
      if (event.buttons === 1) seek(Math.round(((across - MARGIN.left) / SPAN) * plies));
    };
    /** @type {SVGSVGElement} */
    this.element = svg("svg", { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", pointerdown: point, pointermove: point }, this.#art, this.#cursor);
  }

  /** @param {number} ply */
  mark(ply) {
    this.#cursor.setAttribute("transform", `translate(${this.#x(ply)} 0)`);
  }

  /** The chance of winning. @param {Point[]} chances @param {Point[]} turningPoints */
  drawChances(chances, turningPoints) {
    const [first, last] = [chances[0], chances.at(-1)];
    const area = last && path("won", `${this.#line(chances)}V${this.#y(0)}H${this.#x(first[0])}z`);
    const dots = turningPoints.map(([ply, chance]) => svg("circle", { class: "turning", cx: this.#x(ply), cy: this.#y(chance), r: 3.5 }));
    this.#draw([0.5, 0, 1], (tick) => `${percent(tick)}%`, area, last && path("skill", this.#line(chances)), ...dots);
    this.element.ariaLabel = `The chance of winning${last ? `, which goes from ${percent(first[1])}% to ${percent(last[1])}%` : ""}.`;
  }

  /** Skill and luck, each added up over the game. @param {ReviewedMove[]} reviewed @param {string} unit */
  drawTotals(reviewed, unit) {
    const [skill, luck] = [runningTotal(reviewed, ({ cost }) => -cost), runningTotal(reviewed, (move) => move.luck)];
    const values = [...skill, ...luck].map(([, total]) => total);
    [this.#low, this.#high] = [Math.floor(Math.min(-1, ...values)), Math.ceil(Math.max(1, ...values))];
    const [skillEnd, luckEnd] = [skill, luck].map((totals) => totals[totals.length - 1][1]);
    // Keeps the two labels from overlapping.
    const apart = (Math.max(0, 12 - Math.abs(this.#y(skillEnd) - this.#y(luckEnd))) / 2) * (skillEnd <= luckEnd ? 1 : -1);
    const right = this.#x(this.#plies) + 5;
    this.#draw(
      [0, ...[this.#low, this.#high].filter((value) => Math.abs(this.#y(value) - this.#y(0)) > 12)],
      (tick) => signed(tick, 0),
      path("luck", this.#line(luck)),
      path("skill", this.#line(skill)),
      label("luck", right, this.#y(luckEnd) - apart, "luck"),
      label("skill", right, this.#y(skillEnd) + apart, "skill"),
    );
    this.element.ariaLabel = `Over the game, skill adds up to ${signed(skillEnd)} ${unit} and luck to ${signed(luckEnd)}.`;
  }

  /** @param {number[]} ticks The first is the baseline. @param {(tick: number) => string} format @param {Child[]} art */
  #draw(ticks, format, ...art) {
    const rules = ticks.flatMap((tick, index) => [
      path(index ? "rule" : "rule zero", `M${this.#x(0)} ${this.#y(tick)}h${SPAN}`),
      label("tick end", MARGIN.left - 5, this.#y(tick), format(tick)),
    ]);
    setChildren(this.#art, ...rules, label("tick", this.#x(0), HEIGHT - 6, "start"), label("tick end", this.#x(this.#plies), HEIGHT - 6, `ply ${this.#plies}`), ...art);
  }

  /** @param {number} ply */
  #x(ply) {
    return MARGIN.left + (SPAN * ply) / Math.max(this.#plies, 1);
  }

  /** @param {number} value */
  #y(value) {
    return MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (this.#high - value)) / (this.#high - this.#low);
  }

  /** @param {Point[]} points */
  #line(points) {
    return `M${points.map(([ply, value]) => `${this.#x(ply)} ${this.#y(value)}`).join("L")}`;
  }
}

/** Starts at 0. @param {ReviewedMove[]} reviewed @param {(move: ReviewedMove) => number} amount @returns {Point[]} */
function runningTotal(reviewed, amount) {
  let total = 0;
  return [[0, 0], ...reviewed.map((move) => /** @type {Point} */ ([move.ply, (total += amount(move))]))];
}
