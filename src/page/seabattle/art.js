// Ships seen from above, and the marks of shots.

import { figure, path, svg } from "../dom.js";
import { SIDE } from "../grid.js";

/** @type {Record<string, string>} */
const NAMES = { A: "Aircraft Carrier", B: "Battleship", C: "Cruiser", D: "Destroyer", P: "Patrol Boat", S: "Submarine" };

/** @param {string} code */
export const shipName = (code) => NAMES[code] ?? `ship ${code}`;

/** @param {string} kind @param {number} x The middle. @param {number} width @param {number} height @param {number} rx */
const block = (kind, x, width, height, rx, y = 0) =>
  svg("rect", { class: kind, x: x - width / 2, y: y - height / 2, width, height, rx });

/** @param {number} x @param {number} facing 1 for the bow, -1 for the stern. */
const turret = (x, facing) => [
  path("barrel", `M${x} -5h${facing * 32}M${x} 5h${facing * 32}`),
  block("house", x, 30, 28, 11),
];

/** @param {number} bow */
const carrier = (bow) => [
  path("hull", `M-40 -26l14 -10H${bow - 60}l${54} 14q12 22 0 44l-54 14H-26l-14 -10z`),
  path("deck", `M-30 -20l8 -7H${bow - 62}l48 12v30l-48 12H-22l-8 -7z`),
  path("runway", `M-16 4H${bow - 24}`),
  block("house", bow * 0.45, 70, 20, 5, -25),
  ...[0.1, 0.72].map((at) => path("plane", `M${bow * at} -14l-9 -11h-5l3 8h-10v6h10l-3 8h5z`)),
];

/** @param {number} bow */
const submarine = (bow) => [
  path("hull", `M-42 -22l26 14v16l-26 14z`),
  path("hull", `M-36 0Q-10 -25 40 -25H${bow - 36}Q${bow} -24 ${bow} 0T${bow - 36} 25H40Q-10 25 -36 0z`),
  path("barrel", `M4 0H${bow - 22}M${bow * 0.55} -19v38`),
  block("house", bow * 0.5, 54, 22, 11),
];

/** @param {number} bow @param {number} length */
function warship(bow, length) {
  const [beam, taper] = length > 2 ? [32, 95] : [26, 48];
  const outline = (/** @type {number} */ inset) => {
    const [half, stern, tip] = [beam - inset, -42 + inset, bow - inset * 2];
    const side = `H${bow - taper}Q${tip - taper / 3} ${-half} ${tip} 0Q${tip - taper / 3} ${half} ${bow - taper} ${half}`;
    return `M${stern} ${12 - half}q0 -12 18 -12${side}H${stern + 18}q-18 0 -18 -12z`;
  };
  const middle = (length - 1) * SIDE * 0.45 - 6;
  const guns = [
    ...(length > 1 ? turret(bow - (length > 2 ? 82 : 62), 1) : []),
    ...(length > 2 ? turret(8, -1) : []),
    ...(length > 3 ? turret(bow - 134, 1) : []),
  ];
  const bridge = [block("house", middle, 14 + length * 20, beam, 8), block("funnel", middle, length * 8, 12, 6)];
  return [path("hull", outline(0)), path("deck", outline(7)), ...bridge, ...guns];
}

/** A ship that heads right, from a first square around the origin. @param {string} code @param {number} length */
export function ship(code, length) {
  const bow = (length - 0.5) * SIDE - 6;
  const special = length > 1 && { A: carrier, S: submarine }[code];
  return svg("g", { class: "ship" }, ...(special ? special(bow) : warship(bow, length)));
}

/** A ship on its own, as wide as it is long. @param {string} code @param {number} length */
export function silhouette(code, length) {
  return figure("silhouette", `-50 -42 ${length * SIDE} 84`, ship(code, length));
}

const BURST = "M0 -38L10 -20L28 -27L22 -8L38 2L20 11L25 30L6 22L-4 38L-12 20L-31 25L-22 6L-38 -5L-19 -12L-23 -31L-6 -22z";

/** Each result has a shape of its own. @param {string} result */
export function shot(result) {
  const parts =
    result === "miss"
      ? [svg("circle", { class: "ripple", r: 20 }), svg("circle", { class: "splash", r: 9 })]
      : [path("burst", BURST), result === "sink" ? path("cross", "M-11 -11L11 11M11 -11L-11 11") : svg("circle", { class: "core", r: 10 })];
  return svg("g", { class: `shot ${result}` }, ...parts);
}

/** A result on its own, in a line of text. @param {string} result */
export const shotToken = (result) => figure("token", "-42 -42 84 84", shot(result));

export const corners = () => path("corners", "M-44 -24v-20h20M24 -44h20v20M44 24v20h-20M-24 44h-20v-20");

export const crosshair = () =>
  svg("g", { class: "crosshair" }, svg("circle", { r: 33 }), path("", "M-46 0h20M26 0h20M0 -46v20M0 26v20"));

export const diamond = () => path("hint", "M0 -47L47 0L0 47L-47 0z");
