// What the analysis board holds: its link, and where one comes from.

import { link } from "../../context.js";
import { profileOf } from "../../games.js";
import { Playhead, scriptOf, upTo } from "../../playhead.js";
import { termsIn } from "../../record.js";
import { request } from "../../request.js";
import { fetchRulebook } from "../rulebook.js";

/** @import { Connection } from "../../connection.js" */
/** @import { Position, SavedGame, Study, Terms, Workbench } from "../../types.d.ts" */

/** The keys of a position that say something. @param {Workbench} workbench @param {Record<string, unknown>} source @returns {Position} */
export const positionIn = ({ keys }, source) => Object.fromEntries(keys.flatMap((key) => (source[key] ? [[key, String(source[key])]] : [])));

/** @param {Study} study */
export function addressOf({ game, variant, rules, seat, position, moves, ply }) {
  const line = moves.length > 0 ? { moves: moves.join(), ply: String(ply) } : {};
  const query = new URLSearchParams(Object.entries({ variant, ...rules, seat: String(seat), ...position, ...line }).filter(([, value]) => value));
  // These need no escape in a fragment, and the link reads better so.
  return `${link("analysis", game)}?${String(query).replace(/%(2C|3A|2F)/g, decodeURIComponent)}`;
}

/** @param {string} game @param {Workbench} workbench @param {string} query @returns {Study} */
export function studyIn(game, workbench, query) {
  const { variant = "", seat, moves = "", ply, ...keys } = Object.fromEntries(new URLSearchParams(query));
  const line = workbench.line ? moves.split(",").filter(Boolean) : [];
  const rules = Object.fromEntries(Object.entries(keys).filter(([key]) => !workbench.keys.includes(key)));
  const shown = /^\d+$/.test(ply) ? Math.min(Number(ply), line.length) : line.length;
  return { game, variant, rules, seat: seat === "2" ? 2 : 1, position: positionIn(workbench, keys), moves: line, ply: shown };
}

/** The address of a new board. @param {Connection} connection @param {Terms} terms */
export async function freshAnalysis(connection, terms) {
  const { game, variant, rules } = terms;
  const [workbench] = await Promise.all([profileOf(game).workbench(), connection.send(request("new", game, { ...rules, variant }))]);
  const position = workbench.fresh(positionIn(workbench, await connection.send("position seat=1")));
  return addressOf({ ...terms, seat: 1, position, moves: [], ply: 0 });
}

/**
 * The address of the analysis of a game, after some plies. By default it is the last position in which there was a move to make.
 * @param {Connection} connection @param {SavedGame} game @param {number} [wanted]
 */
export async function analysisOf(connection, { record, seat: side = 1 }, wanted) {
  const [terms, script, playhead] = [termsIn(record), scriptOf(record), new Playhead(connection)];
  const profile = profileOf(terms.game);
  const [workbench, renderer, { custom }] = await Promise.all([profile.workbench(), profile.renderer(), fetchRulebook(connection, terms)]);
  const seat = Number(terms.keys.seat ?? side);
  const end = await playhead.at(script, (send) => send(request("view", { seat })));
  const ply = wanted ?? Math.max(0, end.ply - Number(end.state === "over"));
  const { line } = workbench;
  const asked = request("position", line && !terms.keys.seat ? { reveal: "yes" } : { seat });
  const position = positionIn(workbench, { layout: end.layout, ...(await playhead.at(upTo(script, line ? 0 : ply), (send) => send(asked))) });
  const rules = Object.fromEntries(custom.map((key) => [key, terms.rules[key]]));
  return addressOf({ game: terms.game, variant: terms.variant, rules, seat, position, moves: line ? renderer.moves(end).map(line.written) : [], ply: line ? ply : 0 });
}
