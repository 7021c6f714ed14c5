// Where another analysis starts: a new board, or a game's file.

import { html } from "../../dom.js";
import { Notice } from "../../notice.js";
import { Draft } from "../../storage.js";
import { filePicker } from "../picker.js";
import { TermsChooser } from "../terms.js";
import { analysisOf, freshAnalysis } from "./study.js";

/** @import { Connection } from "../../connection.js" */
/** @import { ScreenContext } from "../../context.js" */
/** @import { Preferences } from "../../types.d.ts" */

/** @param {ScreenContext} context @param {Connection} connection @param {Preferences} [preferences] */
export async function newBoardForm(context, connection, preferences) {
  const draft = new Draft("new board");
  const [chooser, notice] = [await TermsChooser.open(connection, draft.get("preferences") ?? preferences), new Notice()];
  chooser.onChange = () => draft.set("preferences", chooser.preferences);
  const picker = filePicker(context, async (game, reader) => (location.hash = await analysisOf(reader, game)));
  const footer = html("footer", {}, picker, html("button", { class: "primary" }, "Set up a position"));
  const form = html("form", { class: "card new-game", "aria-label": "New analysis" }, chooser.element, draft.panel("rules", chooser.panel), notice.element, footer);
  return notice.submits(form, async () => (await chooser.confirm()) && (location.hash = await freshAnalysis(connection, chooser.terms)));
}
