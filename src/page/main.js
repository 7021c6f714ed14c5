// Starts the page, and shows the screen that the address names. A screen's code is fetched when it is first needed.

import { ScreenContext } from "./context.js";
import { byId, setText } from "./dom.js";
import { probe } from "./probe.js";
import { ConnectionClosed, PageError, RequestError } from "./request.js";
import { showLobby } from "./screens/lobby/lobby.js";
import { sleep } from "./sequencing.js";
import { startTheme } from "./theme.js";
import { startTraffic } from "./traffic.js";

/** @typedef {(context: ScreenContext, ...parts: string[]) => Promise<void>} Screen */

/** The first part of their address is a table's id. @type {Record<string, () => Promise<Screen>>} */
const TABLE_SCREENS = {
  table: async () => (await import("./screens/invitation.js")).showInvitation,
  play: async () => (await import("./screens/table/table.js")).showSeat,
  watch: async () => (await import("./screens/table/table.js")).showWatched,
  review: async () => (await import("./screens/review/review.js")).showTableRecord,
};

/** @type {Map<string, () => Promise<Screen>>} */
const SCREENS = new Map(
  Object.entries({
    ...TABLE_SCREENS,
    record: async () => (await import("./screens/review/review.js")).showOpenedRecord,
    analysis: async () => (await import("./screens/analysis/analysis.js")).showAnalysis,
    mine: async () => (await import("./screens/mine.js")).showMine,
  }),
);

const RETRY_MILLISECONDS = 1000;

/** @type {ScreenContext | undefined} */
let context;

async function route() {
  context?.end();
  byId("screen").ariaBusy = "true";
  const [, name, ...parts] = location.hash.split("?")[0].split("/");
  const table = Object.hasOwn(TABLE_SCREENS, name) ? parts[0] : undefined;
  /** @type {ScreenContext} */
  const current = new ScreenContext((reason) => retry(current, table, reason, route), table);
  context = current;
  try {
    await ((await SCREENS.get(name)?.()) ?? showLobby)(current, ...parts);
  } catch (error) {
    if (error instanceof RequestError) return current.fail(error);
    // A browser may never ask again for a module that did not arrive.
    const isMissingCode = error instanceof TypeError && /module/i.test(error.message);
    if (isMissingCode) return retry(current, table, Promise.resolve(undefined), () => location.reload());
    if (!(error instanceof ConnectionClosed)) current.fail(new PageError(`The page has failed (${error}). If what this browser keeps is damaged, clearing the site’s data mends it.`));
    throw error;
  }
}

/**
 * Every screen can be rebuilt from its address, so that is all there is to reconnecting. It waits
 * for the server by HTTP, since Firefox delays a WebSocket the longer, the more have failed.
 * @param {ScreenContext} failed @param {string | undefined} table @param {Promise<string | undefined>} cause @param {() => unknown} resume
 */
async function retry(failed, table, cause, resume) {
  failed.end();
  const notice = byId("offline");
  const explain = (why = "") => setText(notice, `The server cannot be reached. ${why} Trying again…`);
  if (notice.hidden) explain();
  notice.hidden = false;
  explain(await cause);
  // The probes overlap, as each may be lost on a connection that the browser has kept from before.
  let isOver = false;
  const ask = async () => {
    const { isUp, reason } = await probe(table);
    if (isOver || context !== failed) return;
    if (reason) explain(reason);
    isOver = isUp;
    if (isUp) resume();
  };
  for (await sleep(RETRY_MILLISECONDS); !isOver && context === failed; await sleep(RETRY_MILLISECONDS)) ask();
}

// What a person asks for shows its refusal where it was asked. These are the page's own requests.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof RequestError) context?.fail(event.reason);
  if (event.reason instanceof RequestError || event.reason instanceof ConnectionClosed) event.preventDefault();
});
addEventListener("hashchange", route);
startTheme();
startTraffic(async (line) => context?.type(line));
route();
