// The list that says what the signs on a board mean.

import { figure, html } from "./dom.js";

/** @import { Child } from "./types.d.ts" */

/** @param {[meaning: string, ...art: Child[]][]} entries Each is drawn on one square. */
export const signs = (entries) =>
  html("ul", { class: "signs" }, ...entries.map(([meaning, ...art]) => html("li", {}, figure("token", "-50 -50 100 100", ...art), meaning)));
