// The plot of a review: skill and luck, each added up over the game.

import { path, setChildren, svg } from "../dom.js";
import { signed } from "../format.js";

/** @import { ReviewedMove } from "../types.d.ts" */

const [WIDTH, HEIGHT] = [320, 150];
const MARGIN = { left: 34, right: 36, top: 10, bottom: 20 };

/** @param {number} plies The length of the game. @param {(ply: number) => void} seek */
export function plot(plies, seek) {
  const span = WIDTH - MARGIN.left - MARGIN.right;
  const x = (/** @type {number} */ ply) => MARGIN.left + (span * ply) / Math.max(plies, 1);
  const [lines, cursor] = [svg("g"), path("cursor", `M0 ${MARGIN.top}V${HEIGHT - MARGIN.bottom}`)];
  const point = (/** @type {PointerEvent} */ event) => {
    const box = element.getBoundingClientRect();
    const across = ((event.clientX - box.left) * WIDTH) / box.width;
    if (event.buttons === 1) seek(Math.round(((across - MARGIN.left) / span) * plies));
  };
  const attributes = { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", pointerdown: point, pointermove: point };
  const element = svg("svg", attributes, lines, cursor);

  /** @param {ReviewedMove[]} reviewed @param {string} unit */
  function draw(reviewed, unit) {
    const [skill, luck] = [runningTotal(reviewed.map(({ cost }) => -cost)), runningTotal(reviewed.map((each) => each.luck))];
    const [low, high] = [Math.floor(Math.min(-1, ...skill, ...luck)), Math.ceil(Math.max(1, ...luck))];
    const y = (/** @type {number} */ value) => MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (high - value)) / (high - low);
    const line = (/** @type {number[]} */ totals) => `M${totals.map((total, index) => `${x(reviewed[index - 1]?.ply ?? 0)} ${y(total)}`).join("L")}`;
    const label = (/** @type {string} */ kind, /** @type {number} */ across, /** @type {number} */ down, /** @type {string} */ text) =>
      svg("text", { class: kind, x: across, y: down }, text);
    const [skillEnd, luckEnd] = [skill.at(-1) ?? 0, luck.at(-1) ?? 0];
    // Keeps the two labels from overlapping.
    const apart = (Math.max(0, 12 - Math.abs(y(skillEnd) - y(luckEnd))) / 2) * (skillEnd <= luckEnd ? 1 : -1);
    const ticks = [0, ...[low, high].filter((value) => Math.abs(y(value) - y(0)) > 12)];
    setChildren(
      lines,
      ...ticks.flatMap((value) => [
        path(value ? "rule" : "rule zero", `M${x(0)} ${y(value)}h${span}`),
        label("tick end", MARGIN.left - 5, y(value), signed(value).replace(".00", "")),
      ]),
      label("tick", x(0), HEIGHT - 6, "start"),
      label("tick end", x(plies), HEIGHT - 6, `ply ${plies}`),
      path("luck", line(luck)),
      path("skill", line(skill)),
      label("luck", x(plies) + 5, y(luckEnd) - apart, "luck"),
      label("skill", x(plies) + 5, y(skillEnd) + apart, "skill"),
    );
    element.ariaLabel = `Over the game, skill adds up to ${signed(skillEnd)} ${unit} and luck to ${signed(luckEnd)}.`;
  }

  return { element, draw, mark: (/** @type {number} */ ply) => cursor.setAttribute("transform", `translate(${x(ply)} 0)`) };
}

/** Starts at 0. @param {number[]} amounts */
function runningTotal(amounts) {
  let total = 0;
  return [0, ...amounts.map((amount) => (total += amount))];
}
