// Measures what the first screen loads, and how soon a tap shows its effect: `npm run measure`.
//
// A tap's time runs from its `pointerup` to the end of the first frame that follows the change which it causes.

import { BROWSERS, SIZES } from "./support/browsers.js";
import { Person } from "./support/person.js";
import { startRelay } from "./support/relay.js";
import { startServer } from "./support/server.js";

const TAPS = 30;

/** Runs in the page. @param {string} selector Where the effect shows. */
function timeNextTap(selector) {
  const time = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("the tap had no effect")), 10_000);
    const onTap = (/** @type {PointerEvent} */ { timeStamp }) => {
      const observer = new MutationObserver(() => {
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      });
      observer.observe(/** @type {Element} */ (document.querySelector(selector)), { subtree: true, childList: true, attributeFilter: ["aria-busy"] });
    };
    addEventListener("pointerup", onTap, { once: true, capture: true });
  });
  Object.assign(window, { time });
}

/** @param {Person} ann */
async function measureTaps(ann) {
  /** @type {Record<string, number[]>} */
  const times = {};
  const timed = async (/** @type {string} */ kind, /** @type {() => Promise<unknown>} */ tap, selector = ".stage") => {
    await ann.page.evaluate(timeNextTap, selector);
    await tap();
    (times[kind] ??= []).push(await ann.page.evaluate("window.time"));
    await ann.settles();
  };
  const repeat = async (/** @type {(count: number) => Promise<unknown>} */ step) => {
    for (let count = 0; count < TAPS; count++) await step(count);
  };
  const square = (/** @type {number} */ count) => "ACEGIBDFHJ"[count % 10] + (1 + Math.floor(count / 10));

  await ann.host(["Sea Battle", "Random"]);
  await ann.press("Ready");
  await ann.page.getByLabel("Show odds").check();
  await repeat(async (count) => (await ann.hasTurn()) && timed("a shot, with the odds on", () => ann.tapSquares(square(count), "Enemy waters")));
  await ann.page.evaluate(() => (location.hash = "#/analysis/seabattle"));
  await ann.sees("Fire at");
  await repeat((count) => timed("a mark in an analysis", () => ann.tapSquares(square(count), "Enemy waters")));
  await ann.follow("New game");
  await ann.host(["Stratego", "Classic"]);
  await repeat((count) => timed("picking up or swapping a piece", () => ann.tapSquares(square(count))));
  await ann.press("Ready");
  await ann.page.getByLabel("Show odds").check();
  await repeat(async () => {
    if (!(await ann.hasTurn())) return;
    await ann.tapSquares((await ann.squares(/can move/))[0]);
    const [target] = await ann.squares(/legal move/);
    await timed("a move, with the odds on", () => ann.tapSquares(target));
    if (await ann.button(`Strike ${target}`).isVisible()) await ann.moves(() => ann.press(`Strike ${target}`));
  });
  if (await ann.hasTurn()) await ann.resign();
  await ann.follow("Review the game");
  await ann.sees("Ply 1");
  await repeat((count) => timed("a step in a review", () => ann.press(count % 2 === 1 ? "Back" : "Forward")));
  await ann.seesReview();
  await ann.press("Start");
  await ann.sees("Ply 1:");
  await ann.press("Analyse this position");
  await repeat(async () => {
    await ann.reads(/ points/, ".candidates");
    await ann.tapSquares((await ann.squares(/can move/))[0]);
    const [target] = await ann.squares(/empty.*legal move/);
    if (target) await timed("a move tried in an analysis", () => ann.tapSquares(target));
    if (target) await ann.press("Take back");
  });
  return times;
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  const [browser, server] = await Promise.all([launch(), startServer()]);
  const relay = await startRelay(server.url);
  try {
    const ann = await Person.open(browser, relay.url, SIZES.phone, name === "chromium");
    await ann.sees("What is out there?");
    console.log(`${name} ${browser.version()}: the first screen loads ${(relay.received() / 1024).toFixed(0)} KiB`);
    for (const [kind, times] of Object.entries(await measureTaps(ann))) {
      times.sort((one, other) => one - other);
      console.log(`  ${kind}: median ${times[times.length >> 1].toFixed(0)} ms, worst ${times.at(-1)?.toFixed(0)} ms, of ${times.length}`);
    }
  } finally {
    await Promise.all([browser.close(), relay.stop(), server.stop()]);
  }
}
