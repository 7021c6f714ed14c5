// A tour of every screen, for axe-core. With SCREENSHOTS set to a folder, it also saves a picture of each.

import assert from "node:assert/strict";

import axe from "axe-core";

import { SIZES } from "../support/browsers.js";
import { MODERN_ARMY } from "../support/samples.js";
import { scenario } from "../support/scenario.js";

scenario("axe-core finds nothing on any screen, and none is wider than the window", async ({ ann, server, size, browser }) => {
  const { page } = ann;
  /** @type {string[]} */
  const findings = [];
  const check = async (/** @type {string} */ screen) => {
    await ann.settles();
    if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
    /** @type {axe.Result[]} */
    const violations = await page.evaluate("axe.run({ resultTypes: ['violations'], preload: false }).then((results) => results.violations)");
    findings.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${screen}: ${id}: ${html}`)));
    if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) findings.push(`${screen} is too wide`);
    const cutOff = await page.locator(".choice label").evaluateAll((labels) => labels.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.textContent));
    findings.push(...cutOff.map((label) => `${screen}: ${label} is cut off`));
    if (process.env.SCREENSHOTS) await page.screenshot({ path: `${process.env.SCREENSHOTS}/${browser}-${size}-${screen}.png`, fullPage: true, caret: "initial" });
  };
  // So both themes are covered.
  await ann.sees("What is out there?");
  if (size === "phone") await ann.press("Dark theme");

  const bo = await server.client("host stratego variant=classic seat=2 name=Bo clock=900+10 assist=yes two-squares=5");
  await page.goto(`${server.url}#/table/${bo.reply.table}`);
  await page.getByLabel("Your name").fill("Ann");
  await check("invitation");
  await ann.press("Join the game");
  for (const panel of ["My setups", "Paste or copy"]) await ann.unfold(panel);
  await page.getByLabel("A name for this setup").fill("My first");
  await ann.press("Save");
  await ann.paste("1 2 3");
  await check("stratego-setup");
  await ann.paste(MODERN_ARMY);
  await ann.press("Ready");
  await ann.sees("Waiting");
  await bo.send("setup style=strong", "ready");
  for (let round = 0; round < 3; round++) {
    await ann.sees("Your move");
    await ann.advance();
    await ann.moves(async () => bo.send(`move ${(await bo.send("go level=easy")).move}`));
  }
  await page.getByLabel("Show odds").check();
  await ann.press("Hint");
  await ann.finds(/unknown rank, \d+%/);
  await ann.tapSquares("A10");
  await bo.send("draw");
  await ann.reads("offers a draw");
  await check("stratego-play");
  await ann.press("Resign");
  await page.setViewportSize({ width: 700, height: 340 });
  await check("sideways");
  await page.setViewportSize(SIZES[/** @type {keyof SIZES} */ (size)]);
  await bo.send("resign", "rematch");
  await ann.reads("asks for a rematch");
  await check("over");
  await ann.follow("Review the game");
  await ann.seesReview();
  await check("stratego-review");
  await ann.press("Analyse this position");
  await ann.reads("chance of winning", ".win");
  await check("stratego-analysis");
  await ann.choose("Set up");
  await check("stratego-editor");
  await page.goto(`${server.url}#/analysis/stratego?variant=mini&pieces=E1:rF,C1:r1,A1:bX,B1:bX`);
  await ann.finds(/B1, Blue piece of unknown rank, \d+%/);
  await ann.drag("C1", "B1");
  await ann.reads("What is it?");
  await check("question");

  await ann.follow("New game");
  await ann.host(["Russian", "Easy"], { Clock: "900+10" });
  await check("seabattle-setup");
  await ann.press("Ready");
  for (const square of ["E5", "C3", "G8"]) if (await ann.hasTurn()) await ann.moves(() => ann.tapSquares(square, "Enemy waters"));
  await ann.sees("Your move");
  await page.getByLabel("Show odds").check();
  await ann.press("Hint");
  await ann.finds(/chance of a ship, the engine's choice/);
  await check("seabattle-play");
  await ann.press("Analyse");
  await ann.sees("Fire at");
  await ann.finds(/chance of a ship, the engine's choice/);
  await ann.reads("chance of winning", ".win");
  for (const panel of ["The rules", "The signs"]) await ann.unfold(panel);
  await check("seabattle-analysis");
  await ann.follow("Another board or file");
  await ann.sees("Analysis board");
  await check("new-analysis");

  const cy = await server.client("host seabattle variant=salvo name=Cy opponent=engine level=random");
  await page.goto(`${server.url}#/watch/${cy.reply.table}`);
  await cy.send("ready", "move A1,B2,C3,D4,E5");
  await ann.finds(/E5, (miss|hit|sink)/);
  await check("watcher");
  await cy.send("resign");
  await ann.follow("Review the game");
  await ann.seesReview();
  await check("seabattle-review");

  await server.client("host seabattle name=Cy", "leave");
  await ann.follow("New game");
  await ann.sees("What is out there?");
  await ann.fillIn([], { "Shots in a move": "0" });
  await ann.openFile("no game");
  await ann.reads("cannot be opened");
  await check("lobby");
  await ann.follow("All games and setups");
  await ann.sees("My games and setups");
  await ann.type("help quit");
  await check("mine");
  await server.restart(() => ann.reads("cannot be reached").then(() => check("offline")));
  await page.goto(`${server.url}#/watch/t404`);
  await ann.sees("This cannot be shown");
  await check("failure");
  assert.deepEqual(findings, []);
  // To take a picture in Firefox, Playwright tries to add a style.
  if (process.env.SCREENSHOTS) ann.faults = ann.faults.filter((fault) => !fault.includes("inline style"));
});
