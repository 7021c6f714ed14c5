// The analysis board.

import assert from "node:assert/strict";

import { MINI, imported, playMini } from "../support/samples.js";
import { scenario } from "../support/scenario.js";
import { recordAfter, replyTo } from "../support/server.js";

/** @import { Person } from "../support/person.js" */

const ENEMY = "Enemy waters";

/** @param {Person} person @param {string[]} choices */
async function newBoard(person, choices) {
  await person.follow("Analysis");
  await person.sees("Analysis board");
  await person.fillIn(choices, {});
  await person.press("Set up a position");
  await person.reads("chance of winning");
}

/** @param {Person} person */
async function candidates(person) {
  await person.page.locator(".candidates li").first().waitFor();
  return person.page.locator(".candidates li b").allInnerTexts();
}

scenario("a game on paper is marked by tapping, gets the engine's own advice, and is in the link", async ({ ann, arrive }) => {
  await newBoard(ann, ["Sea Battle", "Classic"]);
  await ann.tapSquares("A1 E5 J10", ENEMY);
  await ann.press("Take back");
  await ann.choose("Hit");
  await ann.tapSquares("C3 C4", ENEMY);
  await ann.choose("Whole ship");
  await ann.tapSquares("H9 H8", ENEMY);
  const advice = replyTo("new seabattle variant=classic seat=1 seed=1", "position misses=A1,E5 hits=C3,C4,H8,H9 sunk=H8-H9", "hint multipv=3");
  await ann.sees(`Fire at ${advice.move}`);
  assert.deepEqual(await candidates(ann), advice.candidates);
  await ann.reads(`${Math.round(100 * advice.win)}%`, ".win");
  await ann.finds(/chance of a ship, the engine's choice/, "H8, sink");

  const bo = await arrive(await ann.page.getByLabel("Link to this position").inputValue());
  await bo.sees(`Fire at ${advice.move}`);
  await bo.press("Miss");
  await bo.finds(`${advice.move}, miss`);
  await bo.choose("Sink");
  await bo.tapSquares("F1", ENEMY);
  await bo.sees("This position cannot be");
  await bo.reads("F1", ".status .notice");
  await bo.reload();
  await bo.finds("F1, sink");
  assert.ok(await bo.page.getByRole("radio", { name: "Sink" }).isChecked());
  await bo.press("Take back");
  await bo.sees("Fire at");
});

scenario("on paper the size of a salvo can be set, and marks made without a connection are kept", async ({ ann, server }) => {
  await newBoard(ann, ["Sea Battle", "Salvo"]);
  await ann.page.getByLabel("Shots in your next salvo").selectOption("2");
  await ann.sees(/^Fire at \w+, \w+$/);
  await server.restart(() => ann.reads("cannot be reached").then(() => ann.tapSquares("J10", ENEMY)));
  await ann.page.locator("#offline").waitFor({ state: "hidden" });
  await ann.sees(/^Fire at \w+, \w+$/);
  await ann.finds("J10, miss");
});

scenario(
  "advice that a busy server refuses is asked for again",
  async ({ ann, server }) => {
    const hog = await server.client("new stratego", "analyze");
    await ann.page.goto(`${server.url}#/analysis/seabattle?variant=classic&hits=C3`);
    await ann.reads("The server is busy", ".candidates");
    await hog.send("stop");
    await ann.sees("Fire at");
  },
  { flags: ["--max-searches", "1", "--max-wait", "200ms", "--max-think", "60s"] },
);

scenario("a choice that passes over a likelier square says why", async ({ ann, server }) => {
  await ann.page.goto(`${server.url}#/analysis/seabattle?variant=classic&hits=C2,D2,E2,F2,F8,G2,G8,H8,I8&misses=B3,B7,C6,D5,E4,F3,H7,J8&sunk=A:C2-G2`);
  await ann.reads(/[A-J]\d+ is likelier, but /, ".candidates");
});

scenario("a Stratego position is set up by tapping, and moves are tried and taken back", async ({ ann }) => {
  await newBoard(ann, ["Stratego", "Mini"]);
  await ann.choose("Set up");
  await ann.press("Clear the board");
  await ann.sees("This position cannot be");
  for (const [piece, squares] of [["Red Flag", "E1"], ["Red Marshal", "D2"], ["Blue piece of unknown rank", "A1 B1 A5"]]) {
    await ann.choose(piece);
    await ann.tapSquares(squares);
  }
  await ann.drag("D2", "C1");
  await ann.page.getByLabel("Add a captured piece").selectOption("Spy");
  await ann.choose("Try moves");
  await ann.sees("Red to move");
  await ann.finds(/B1, Blue piece of unknown rank, \d+%/);
  assert.equal((await candidates(ann)).length, 3);

  await ann.tapSquares("C1 B1");
  await ann.press("Strike B1");
  await ann.reads("What is it?");
  assert.equal(await ann.button(/^Spy/).count(), 0);
  await ann.press(/^Miner \d+%$/);
  await ann.sees("Blue to move");
  await ann.reads("The engine cannot think for Blue");
  await ann.tapSquares("A5 A4");
  await ann.sees("Red to move");
  await ann.cell("C3").press("ArrowLeft");
  await ann.cell("C2").and(ann.page.locator(":focus")).waitFor();
  await ann.reload();
  await ann.finds("B1, Red Marshal", "A4, Blue piece");
  await ann.press("Take back");
  await ann.finds("A5, Blue piece");
  await ann.press("Take back");
  await ann.finds("C1, Red Marshal", /B1, Blue piece of unknown rank, \d+%/);
  await ann.tapSquares("C1 B1");
  await ann.press("Strike B1");
  await ann.press("Never mind");
  await ann.press("Turn the board");
  await ann.page.locator('[role=row]:first-child [role=gridcell]:first-child[data-square="E5"]').waitFor();
  await ann.press("Take back");
  await ann.page.waitForURL((url) => !url.hash.includes("bS"));
  const [best] = await candidates(ann);
  await ann.press(new RegExp(`^${best}`));
  await ann.reads(/Blue to move|What is it\?/);
});

scenario("a position comes from a game, a review, or another program's file", async (stage) => {
  const [{ ann }, bo] = [stage, await playMini(stage, "assist=yes")];
  await ann.moves(() => ann.tapSquares("D1 C1"));
  await ann.moves(() => bo.send("move B1-C1"));
  await ann.press("Analyse");
  await ann.sees("Red to move");
  await ann.finds("C1, Red Major", "A3, Blue piece of unknown rank");

  await ann.follow("New game");
  await ann.openFile(recordAfter(...MINI, "move D1-C1", "move B5-C5"));
  await ann.press("Forward");
  await ann.seesReview();
  await ann.press("Analyse this position");
  await ann.sees("Blue to move");
  await ann.finds("A3, Blue Flag");
  await ann.reads("Blue’s chance of winning");
  await ann.reads(/ points/, ".candidates");
  await ann.type("move B3-C3");
  await ann.finds("C3, Blue Miner");
  await ann.reads("Red’s chance of winning");
  await ann.press("Protocol");

  await ann.follow("Another board or file");
  await ann.sees("Analysis board");
  await ann.openFile(imported("duel-agreed.xml"));
  await candidates(ann);
  assert.equal(await ann.page.getByLabel("Ply").inputValue(), "12");

  await ann.follow("Another board or file");
  await ann.sees("Analysis board");
  await ann.openFile(recordAfter("new seabattle variant=classic seed=1 size=6x6", "auto plies=7 level=easy"));
  await ann.sees("Fire at");
  assert.deepEqual([(await ann.squares(/miss|hit|sink/, ENEMY)).length, (await ann.squares(/miss|hit|sink/, "Your fleet")).length], [4, 3]);
});

scenario("a link that is damaged says what is wrong, and sends nothing of its own", async ({ ann, server }) => {
  for (const [address, message] of [
    ["chess", "cannot draw the game “chess”"],
    ["stratego?variant=mini&pieces=Z9:r1,A1:,:,E1:rF", /Z9|A1/],
    ["stratego?variant=mini&pieces=E1:rF,D1:r1,A1:bF,B5:b8&moves=D1-A5", "diagonal"],
    ["seabattle?x%0Aquit=1", "x_quit"],
    ["seabattle?hits=K11,%22&primary=?&sunk=:-", "K11"],
  ]) {
    await ann.page.goto(`${server.url}#/analysis/${address}`);
    await ann.reads(message);
  }
});
