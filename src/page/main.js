// Starts the page, and shows the screen that the address names.

import { byId, html, say } from "./dom.js";
import { showInvitation } from "./screens/invitation.js";
import { showLobby } from "./screens/lobby.js";
import { showOpenedRecord, showTableRecord } from "./screens/replay.js";
import { showSeat, showWatched } from "./screens/table.js";
import { recall, remember } from "./store.js";
import { startTraffic } from "./traffic.js";
import { Visit, link } from "./visit.js";
import { Closed, Refusal } from "./wire.js";

/** @type {Map<string, (visit: Visit, ...parts: string[]) => Promise<void>>} */
const SCREENS = new Map(
  Object.entries({
    table: showInvitation,
    play: showSeat,
    watch: showWatched,
    review: showTableRecord,
    record: showOpenedRecord,
  }),
);

const RETRY_MILLISECONDS = 1500;

/** @type {Visit | undefined} */
let visit;

async function route() {
  visit?.end();
  const current = (visit = new Visit(() => retry(current)));
  const [, name, ...parts] = location.hash.split("/");
  try {
    await (SCREENS.get(name) ?? showLobby)(current, ...parts);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const back = html("a", { class: "button primary", href: link() }, "Back to the start");
    const title = "This cannot be opened";
    current.show(title, html("section", { class: "card lone" }, html("h1", {}, title), html("p", {}, error.message), back));
  }
}

/** Every screen can be rebuilt from its address, so that is all there is to reconnecting. @param {Visit} broken */
function retry(broken) {
  broken.end();
  byId("offline").hidden = false;
  setTimeout(() => visit === broken && route(), RETRY_MILLISECONDS);
}

function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (recall("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    byId("theme").ariaPressed = String(isDark());
  };
  system.onchange = apply;
  byId("theme").onclick = () => {
    remember("theme", isDark() ? "light" : "dark");
    apply();
  };
  apply();
}

// Whatever action the engine refuses, its own message says best why.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal) say(event.reason.message);
  if (event.reason instanceof Refusal || event.reason instanceof Closed) event.preventDefault();
});
addEventListener("hashchange", route);
startTheme();
startTraffic(async (line) => visit?.type(line));
route();
