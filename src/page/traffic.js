// The panel that shows the protocol's lines as they pass, and takes requests typed by hand.

import { byId, html } from "./dom.js";
import { RequestError } from "./request.js";
import { getStored } from "./storage.js";

const KEPT_LINES = 200;

/** @type {[kind: string, line: string][]} */
const pending = [];

/** @param {"sent" | "received" | "body"} kind @param {string} line */
export function logLine(kind, line) {
  if (pending.push([kind, line]) > KEPT_LINES) pending.shift();
  if (pending.length === 1) requestAnimationFrame(flush);
}

/** New lines wait while a person reads old ones. */
function flush() {
  if (byId("traffic").hidden) return;
  const list = byId("lines");
  const isReading = list.scrollHeight - list.scrollTop - list.clientHeight > 8;
  byId("newer").hidden = !isReading || pending.length === 0;
  if (isReading || pending.length === 0) return;
  const tokens = (getStored("tickets") ?? []).map(({ token }) => token);
  list.append(...pending.splice(0).map(([kind, line]) => entry(kind, masked(line, tokens))));
  while (list.childElementCount > KEPT_LINES) list.firstElementChild?.remove();
  list.scrollTop = list.scrollHeight;
}

/** The panel may be on a shared screen, and a token is all it takes to play a seat. @param {string} line @param {string[]} tokens */
const masked = (line, tokens) =>
  tokens.reduce((text, token) => text.replaceAll(token, "(secret)"), line).replace(/(\brejoin\s+"?|"token":"|\btoken=)[\w-]{16,}/gi, "$1(secret)");

/** A long line folds to its start. @param {string} kind @param {string} line */
function entry(kind, line) {
  const wrapped = kind === "body" ? html("pre", {}, line) : line.length > 160 && html("details", {}, html("summary", {}, line));
  return html("li", { class: kind }, wrapped || line);
}

/** @param {(line: string) => Promise<{text?: string[]} | undefined>} send */
export function startTraffic(send) {
  const [opener, panel, list] = [byId("show-traffic"), byId("traffic"), byId("lines")];
  const catchUp = () => {
    list.scrollTop = list.scrollHeight;
    flush();
  };
  opener.onclick = () => {
    panel.hidden = !panel.hidden;
    opener.ariaExpanded = String(!panel.hidden);
    catchUp();
  };
  list.onscroll = flush;
  byId("newer").onclick = () => {
    catchUp();
    list.focus();
  };
  byId("prompt").onsubmit = async (event) => {
    event.preventDefault();
    const input = /** @type {HTMLInputElement} */ (byId("request"));
    const line = input.value.trim();
    input.value = "";
    if (!/^[^#]/.test(line)) return;
    catchUp();
    try {
      const body = (await send(line))?.text;
      if (body) logLine("body", body.join("\n"));
    } catch (error) {
      // The panel has shown it already.
      if (!(error instanceof RequestError)) throw error;
    }
  };
}
