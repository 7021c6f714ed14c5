// What the engine makes of a study.

import { profileOf } from "../../games.js";
import { RequestError, request } from "../../request.js";
import { inWords } from "../../wording.js";
import { positionIn } from "./study.js";

/** @import { Playhead, Script } from "../../playhead.js" */
/** @import { Position, Scene, Study, Workbench } from "../../types.d.ts" */
/** @import { Question } from "./thinker.js" */

/**
 * It has either a `fault`, or a `scene` and the `position` in it.
 * @typedef {{study: Study, fault?: string, scene?: Scene, position?: Position, question?: Question}} Verdict
 */

const FAULTS = { "not-your-turn": "The line has a move out of turn.", "game-over": "The line goes on after the end." };

/** @param {Workbench} workbench @param {Study} study @returns {Script} */
export const scriptFor = ({ opening, line }, study) => ({ opening: opening(study), moves: line ? study.moves.slice(0, study.ply).map(line.request) : [] });

/** @param {Playhead} playhead @param {Workbench} workbench @param {Study} study @returns {Promise<Verdict>} */
export async function examine(playhead, workbench, study) {
  const [script, knower] = [scriptFor(workbench, study), workbench.knower(study)];
  const reveal = knower ? undefined : "yes";
  try {
    const lines = [request("view", { reveal }), request("position", { reveal }), "moves"];
    const [view, position, { moves }] = await playhead.at(script, (send) => Promise.all(lines.map(send)));
    const [isPlaying, isOnTurn] = [view.state === "playing", (knower ?? view.turn) === view.turn];
    return {
      study,
      scene: { view, names: profileOf(study.game).sides, mode: isPlaying ? "move" : "view", legal: isOnTurn ? moves : undefined },
      position: positionIn(workbench, position),
      question: isPlaying ? { script, knower: knower ?? view.turn, isOnTurn } : undefined,
    };
  } catch (error) {
    if (!(error instanceof RequestError) || error.code === "busy") throw error;
    return { study, fault: inWords(error, FAULTS) };
  }
}
