// Starts the page, and shows the screen that the address names.

import { ConnectionClosed, RequestError } from "./connection.js";
import { ScreenContext, link } from "./context.js";
import { byId, html, setText, showToast } from "./dom.js";
import { showInvitation } from "./screens/invitation.js";
import { showLobby } from "./screens/lobby.js";
import { showOpenedRecord, showTableRecord } from "./screens/replay.js";
import { showSeat, showWatched } from "./screens/table.js";
import { getStored, setStored } from "./storage.js";
import { startTraffic } from "./traffic.js";

/** @type {Map<string, (context: ScreenContext, ...parts: string[]) => Promise<void>>} */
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

/** @type {ScreenContext | undefined} */
let context;

async function route() {
  context?.end();
  const [, name, ...parts] = location.hash.split("/");
  const table = name === "record" ? undefined : parts[0];
  const current = (context = new ScreenContext((reason) => retry(current, reason), table));
  try {
    await (SCREENS.get(name) ?? showLobby)(current, ...parts);
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    const back = html("a", { class: "button primary", href: link() }, "Back to the start");
    const title = "This cannot be opened";
    current.show(title, html("section", { class: "card lone" }, html("h1", {}, title), html("p", {}, error.message), back));
  }
}

/**
 * Every screen can be rebuilt from its address, so that is all there is to reconnecting.
 * @param {ScreenContext} failed @param {Promise<string | undefined>} reason
 */
async function retry(failed, reason) {
  failed.end();
  const notice = byId("offline");
  const explain = (why = "") => setText(notice, `The server cannot be reached. ${why} Trying again…`);
  if (notice.hidden) explain();
  notice.hidden = false;
  setTimeout(() => context === failed && route(), RETRY_MILLISECONDS);
  explain(await reason);
}

function startTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (getStored("theme") ?? (system.matches ? "dark" : "light")) === "dark";
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    byId("theme").ariaPressed = String(isDark());
  };
  system.onchange = apply;
  byId("theme").onclick = () => {
    setStored("theme", isDark() ? "light" : "dark");
    apply();
  };
  apply();
}

// Whatever action the engine refuses, its own message says best why.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof RequestError) showToast(event.reason.message);
  if (event.reason instanceof RequestError || event.reason instanceof ConnectionClosed) event.preventDefault();
});
addEventListener("hashchange", route);
startTheme();
startTraffic(async (line) => context?.type(line));
route();
