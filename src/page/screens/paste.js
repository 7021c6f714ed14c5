// The form that takes a layout as text. The engine reads it, and says what is wrong with it.

import { RequestError, request } from "../connection.js";
import { field, html, setText } from "../dom.js";

/** @import { Renderer } from "../types.d.ts" */

/** Many times the largest grid, and well within the longest request. */
const MAX_LENGTH = 8000;

/** @param {Renderer} renderer @param {number} seat @param {(line: string) => Promise<void>} act */
export function pasteForm(renderer, seat, act) {
  const input = html("textarea", { rows: 5, required: true, maxlength: MAX_LENGTH, autocapitalize: "off", spellcheck: "false" });
  // Unlike a toast, it stays while the text is mended.
  const fault = html("p", { class: "fault", role: "alert" });
  const submit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    setText(fault, "");
    const lines = input.value.split("\n").filter((line) => line.trim() !== "");
    try {
      await act(request("setup", renderer.pasted(lines, seat)));
    } catch (error) {
      if (!(error instanceof RequestError)) throw error;
      setText(fault, error.message);
    }
  };
  const form = html("form", { submit }, field(renderer.instructions.paste, input), fault, html("button", {}, "Use this layout"));
  return html("details", { class: "paste" }, html("summary", {}, "Paste a layout"), form);
}
