// The panel that shows the protocol's lines as they pass, and takes requests typed by hand.

import { byId, html } from "./dom.js";

const KEPT_LINES = 200;

/** @type {[direction: string, line: string][]} */
const pending = [];

/** @param {"sent" | "received"} direction @param {string} line */
export function logLine(direction, line) {
  // The panel may be on a shared screen, and a token is all it takes to play a seat.
  const masked = line.replace(/(^rejoin |"token":"| token=)\w+/i, "$1(secret)");
  if (pending.push([direction, masked]) > KEPT_LINES) pending.shift();
  if (pending.length === 1) requestAnimationFrame(flush);
}

function flush() {
  if (byId("traffic").hidden) return;
  const list = byId("lines");
  const atEnd = list.scrollHeight - list.scrollTop - list.clientHeight < 40;
  list.append(...pending.splice(0).map(([direction, line]) => entry(direction, line)));
  while (list.childElementCount > KEPT_LINES) list.firstElementChild?.remove();
  if (atEnd) list.scrollTop = list.scrollHeight;
}

/** A long line folds to its start. @param {string} direction @param {string} line */
function entry(direction, line) {
  const folded = line.length > 160 && html("details", {}, html("summary", {}, line));
  return html("li", { class: direction }, folded || line);
}

/** @param {(line: string) => Promise<{text?: string[]} | undefined>} send */
export function startTraffic(send) {
  const [opener, panel] = [byId("show-traffic"), byId("traffic")];
  opener.onclick = () => {
    panel.hidden = !panel.hidden;
    opener.ariaExpanded = String(!panel.hidden);
    flush();
  };
  byId("prompt").onsubmit = async (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (byId("request"));
    const line = input.value.trim();
    input.value = "";
    if (!/^[^#]/.test(line)) return;
    const body = (await send(line))?.text;
    flush();
    if (body) byId("lines").appendChild(html("li", {}, html("pre", {}, body.join("\n")))).scrollIntoView(false);
  };
}
