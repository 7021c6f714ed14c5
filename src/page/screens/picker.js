// The button that opens a game file, and says beside itself why one cannot be.

import { button, html } from "../dom.js";
import { Notice } from "../notice.js";
import { readGameFile } from "../record.js";
import { getStored, setStored } from "../storage.js";

/** @import { Connection } from "../connection.js" */
/** @import { ScreenContext } from "../context.js" */
/** @import { SavedGame } from "../types.d.ts" */

/** @param {ScreenContext} context @param {(game: SavedGame, connection: Connection) => unknown} open */
export function filePicker(context, open) {
  const [input, notice] = [html("input", { type: "file", hidden: true }), new Notice()];
  const opener = button("Open a file…", () => input.click());
  input.onchange = async () => {
    const [file] = input.files ?? [];
    if (file) await notice.once(opener, () => context.briefly(async (connection) => open(keep(await readGameFile(connection, file)), connection)));
    input.value = "";
  };
  return html("div", { class: "picker" }, input, opener, notice.element);
}

/** A file without setups is dealt anew at each load, so the first deal is kept. @param {SavedGame} game */
function keep(game) {
  if (getStored("opened")?.source !== game.source) setStored("opened", { ...game, at: Date.now() });
  return getStored("opened") ?? game;
}
