// The rules in the engine's words, and a table's own terms.

import { html } from "../dom.js";
import { sentence, timeControl } from "../format.js";
import { keysIn, request } from "../request.js";

/** @import { Connection } from "../connection.js" */
/** @import { Rulebook, Table, Terms } from "../types.d.ts" */

/** @param {Connection} connection @param {Terms} terms @returns {Promise<Rulebook>} */
export const fetchRulebook = (connection, { game, variant, rules }) => connection.send(request("rules", game, { variant, ...rules }));

/** @param {Table} table @returns {Terms} */
export const termsOf = ({ game, variant, rules }) => ({ game, variant, rules: keysIn(rules) });

/** @param {Rulebook} book @param {string[]} topics */
export const sentencesOn = (book, topics) => topics.map((topic) => sentence(book.text[book.topics.indexOf(topic)]));

/** @param {Rulebook} book @param {string[]} topics */
const clauses = (book, topics) =>
  sentencesOn(book, topics).map((text, at) => html("li", {}, book.custom.includes(topics[at]) && html("b", {}, "House rule: "), text));

/** @param {Table} table */
function tableTerms(table) {
  const clock = table.base ? `Clock: ${timeControl(table)}. Each move gains those seconds, and whoever runs out loses.` : "There is no clock.";
  return [clock, table.assist ? "Hints and odds are allowed." : "There are no hints or odds."].map((text) => html("li", {}, text));
}

/** The goal, and what sets this game apart. @param {Rulebook} book @param {Table} [table] */
export const briefing = (book, table) => html("ul", { class: "clauses briefing" }, ...clauses(book, book.notable), ...(table ? tableTerms(table) : []));

/** @param {Rulebook} book @param {Table} [table] */
export const rulesPanel = (book, table) =>
  html("details", { class: "rules" }, html("summary", {}, "The rules"), html("ul", { class: "clauses" }, ...clauses(book, book.topics), ...(table ? tableTerms(table) : [])));
