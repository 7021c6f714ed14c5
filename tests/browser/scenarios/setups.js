// Arranging a side, and keeping setups.

import assert from "node:assert/strict";

import { startRelay } from "../support/relay.js";
import { MARKUP, MINI_RED, MODERN_ARMY } from "../support/samples.js";
import { scenario } from "../support/scenario.js";

const FLEET = "Your fleet";

scenario("ships are placed by drag, tap and key, and one that is turned is nudged to fit", async ({ ann }) => {
  await ann.host(["Sea Battle", "Classic"]);
  await ann.paste("A:A1-E1,\nB:A2-D2\nC:A3-C3\nS:A4-C4\nP:A5-B5");
  await ann.drag("B5", "H8", FLEET);
  await ann.finds("Patrol Boat from G8 to H8");
  await ann.tapSquares("A4 J10", FLEET);
  await ann.finds("Submarine from H10 to J10");
  // Turned about H10 it would be off the grid, and pushed up it would lie on the Patrol Boat.
  await ann.press("Turn the ship");
  await ann.finds("Submarine from I8 to I10");
  await ann.tapSquares("A3", FLEET);
  await ann.cell("A3", FLEET).press("r");
  await ann.finds("Cruiser from A3 to A5");
  await ann.drag("A4", "B1", FLEET);
  await ann.reads("Cruiser", ".status .notice");
  await ann.finds("Cruiser from A3 to A5");

  await ann.follow("New game");
  await ann.host(["Russian"], { "Columns by rows": "5x3", "The ships, or their lengths": "C3,P1" });
  await ann.paste("C C C . .\n. . . . .\nP . . . .\n");
  await ann.tapSquares("A1", FLEET);
  await ann.press("Turn the ship");
  await ann.finds("Cruiser from C1 to C3");
  await ann.tapSquares("B2", FLEET);
  await ann.reads("ships may not touch, even at a corner", ".status .notice");
});

scenario("Shuffle and any other change can be undone, also after a reload", async ({ ann }) => {
  await ann.host(["Stratego", "Classic"]);
  await ann.paste(MODERN_ARMY);
  await ann.tapSquares("E3 A4");
  await ann.finds("A4, Red Marshal");
  const arranged = await ann.labels();
  await ann.press("Shuffle");
  await ann.settles();
  await ann.reload();
  await ann.sees("Set up your side");
  assert.notDeepEqual(await ann.labels(), arranged);
  await ann.press("Undo");
  await ann.finds(...arranged.slice(60, 70).map((label) => new RegExp(`^${label}$`)));
  assert.deepEqual(await ann.labels(), arranged);
  await ann.press("Undo");
  await ann.finds("E3, Red Marshal");
});

scenario("quick swaps all count, and a second tab has the true board", async ({ ann, server, during }) => {
  const relay = await during(startRelay(server.url));
  await ann.page.goto(relay.url);
  await ann.host(["Stratego", "Mini"]);
  await ann.paste(MINI_RED);
  const tab = await ann.inAnotherTab();
  await tab.finds("E2, Red Marshal");
  await ann.page.bringToFront();
  await relay.hold(async () => {
    await ann.tapSquares("E2 D1 D1 D3");
    await ann.finds("D3, Red Marshal");
  });
  for (const person of [tab, ann]) await person.finds("D3, Red Marshal", "D1, Red Miner", "E2, Red Major");
  await ann.tapSquares("E3 D5");
  await ann.reads(/flag/i, ".status .notice");
  await ann.finds("E3, Red Flag");
});

scenario("a pasted army stands as it was written, for either side and in either numbering", async ({ ann }) => {
  await ann.host(["Stratego", "Classic", "Blue"]);
  await ann.paste(MODERN_ARMY.replace("7,B,", ""));
  await ann.reads("has 8", ".paste");
  await ann.paste(MODERN_ARMY);
  await ann.finds("H7, Blue General", "F8, Blue Marshal", "D10, Blue Flag");
  assert.equal(await ann.page.locator(".paste .notice").textContent(), "");
  // With the Marshal as 1 this is no army, and with the Spy as 1 it lacks its Marshal.
  await ann.page.getByLabel("Modern numbers").check();
  await ann.paste(MODERN_ARMY.replace("10", "1"));
  await ann.reads("rank 10 (Marshal)", ".paste");
  await ann.press("Copy this setup");
  await ann.reads(/Copied|selected/, ".paste");
  assert.deepEqual((await ann.page.locator(".paste textarea").inputValue()).split(/\s/), MODERN_ARMY.trim().split(/[\s,]+/));
});

scenario("a setup is saved by name, used from the other seat, renamed and deleted", async ({ ann }) => {
  const name = MARKUP.slice(0, 40).trim();
  const save = async () => {
    await ann.page.getByLabel("A name for this setup").fill(name);
    await ann.press("Save");
  };
  await ann.host(["Stratego", "Classic"]);
  await ann.paste(MODERN_ARMY);
  await ann.unfold("My setups");
  await save();
  await ann.button("Use").waitFor();
  await save();
  await ann.reads("already: choose another name");

  await ann.follow("New game");
  await ann.host(["Blue"]);
  await ann.page.getByLabel("Modern numbers").check();
  await ann.unfold("My setups");
  await ann.press("Use");
  await ann.finds("H7, Blue General", "F8, Blue Marshal", "D10, Blue Flag");
  await ann.follow("New game");
  await ann.host(["Duel"]);
  await ann.unfold("My setups");
  await ann.reads("None is saved for these forces");

  await ann.follow("New game");
  await ann.follow("All games and setups");
  await ann.page.getByLabel(`Name of the setup ${name}`).press("ControlOrMeta+a");
  await ann.page.keyboard.type("Left flag");
  await ann.press("Copy");
  await ann.reads(/Copied|selected/);
  assert.match(await ann.page.getByLabel("The setup as text").inputValue(), /^2 5 9 2 2 4 6 2 5 2\n/);
  await ann.press("Delete");
  await ann.press("Bring it back");
  await ann.reload();
  await ann.page.getByLabel("Name of the setup Left flag").waitFor();
});
