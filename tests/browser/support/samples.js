// Names, setups and games that several scenarios use.

import { readFileSync } from "node:fs";

/** @import { Stage } from "./scenario.js" */

export const MARKUP = `<img src=x onerror=alert(1)>"'</b>&amp; \\ seat=2 #`;

/** The house rules of a game that is soon over. */
export const SMALL_SEA = { "Columns by rows": "3x3", "The ships, or their lengths": "P2" };

export const [MINI_RED, MINI_BLUE] = ["4B8S6/B1F5B", "B1F5B/6B8S4"];
export const MINI = ["new stratego variant=mini", `setup seat=1 layout=${MINI_RED}`, `setup seat=2 layout=${MINI_BLUE}`];

/** In modern numbers, and typed untidily. Its flag is walled in. */
export const MODERN_ARMY = "2 5 9 2 2 4 6 2 5 2\n6 4 2 3 10 2 8 3 7 4\n\n7,B,5,S,2,7,6,3,B,5\n4\tB\t3\tB\t8\tB\tF\tB\t3\t6\n";

/** @param {string} name */
export const imported = (name) => readFileSync(new URL(`../../../fixtures/imports/${name}`, import.meta.url), "utf8");

/** Starts a game of mini Stratego in which Ann is RED, and gives her opponent. @param {Pick<Stage, "ann" | "server">} stage */
export async function playMini({ ann, server }, terms = "", url = server.url) {
  const bo = await server.client(`host stratego variant=mini seat=2 name=Bo ${terms}`);
  await ann.join(url, bo.reply.table);
  await bo.send(`setup layout=${MINI_BLUE}`, "ready");
  await ann.sees("Bo is ready");
  await ann.paste(MINI_RED);
  await ann.press("Ready");
  await ann.sees("Your move");
  return bo;
}
