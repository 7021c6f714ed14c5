// Files, and the review of what they hold.

import assert from "node:assert/strict";

import { MARKUP, MINI, SMALL_SEA, imported } from "../support/samples.js";
import { scenario } from "../support/scenario.js";
import { recordAfter } from "../support/server.js";

const OPENING = ["move D1-C1", "move B5-C5", "move C1-B1", "move C5-B5"];

scenario("a file that is no game gets a plain message, and a bad record names its line", async ({ ann }) => {
  const opening = "# fogline record 1\nnew seabattle variant=classic seat=2 first=2\n";
  /** @type {[string | Buffer, RegExp][]} */
  const files = [
    ['Dear Bo,\n"hello\n', /^This file cannot be opened\. game.fog is not a game record: Fogline opens its own/],
    [`${opening}host seabattle\n`, /game.fog: line 3: a record has/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /is not a game record/],
    [`${opening}\nmove K11 result=miss\n`, /game.fog: line 4: K11/],
    ["", /is not a game record/],
    ["# fogline record 9\nnew seabattle\n", /format 9/],
    [Buffer.alloc(1 + (1 << 20)), /the limit is 1 MiB/],
  ];
  for (const [content, message] of files) {
    await ann.openFile(content);
    await ann.reads(message, ".picker");
  }
  await ann.openFile(`${opening}move E5 result=hit`);
  await ann.sees("Ply 1: Player 2 plays E5");
  await ann.press("End");
  await ann.sees("The record ends here");
  assert.deepEqual(await ann.squares(/ from |hit/, "Player 1’s fleet"), ["E5"]);
});

scenario("downloads have names of their own, and keep the players' names and the side", async ({ ann }) => {
  await ann.host(["Player 2"], { "Your name": MARKUP, ...SMALL_SEA });
  const files = [];
  for (const next of ["Rematch", "Download record"]) {
    await ann.press("Ready");
    await ann.sees("Your move");
    await ann.resign();
    await ann.sees("You lost");
    files.push(await ann.download());
    if (next === "Rematch") await ann.press(next);
  }
  assert.notEqual(files[0].name, files[1].name);
  assert.match(files[0].name, /^seabattle-standard-Engine-img-src-x-onerror-a-\d{4}-[\w-]+\.fog$/);
  await ann.follow("New game");
  await ann.openFile(files[0].text);
  await ann.sees("Ply 1: Engine plays");
  assert.ok(await ann.page.getByRole("radio", { name: MARKUP }).isChecked());
});

scenario("a record without a seed or setups has one deal", async ({ ann }) => {
  const deal = async () => {
    await ann.sees("The record ends here");
    return ann.labels();
  };
  await ann.openFile("new stratego variant=classic\n");
  const first = await deal();
  await ann.reload();
  assert.deepEqual(await deal(), first);
  await ann.follow("New game");
  await ann.openFile("new stratego variant=classic\n");
  assert.deepEqual(await deal(), first);
  await ann.follow("Analysis");
  await ann.sees("Analysis board");
  await ann.openFile("new stratego variant=classic\n");
  await ann.sees("Red to move");
  const redPieces = (/** @type {string[]} */ labels) => labels.map((label) => /^\w+, Red \w+/.exec(label)?.[0]);
  assert.deepEqual(redPieces(await ann.labels()), redPieces(first));
});

scenario("in a review the arrows step wherever the focus is, a turning point leads to its move, and a reload keeps the place", async ({ ann }) => {
  await ann.openFile(recordAfter(...MINI, ...OPENING, "resign seat=2"));
  await ann.choose("Blue");
  await ann.page.getByRole("radio", { name: "Blue" }).press("ArrowRight");
  await ann.sees("Ply 2");
  await ann.cell("C3").press("ArrowRight");
  await ann.sees("Ply 3");
  await ann.seesReview();
  await ann.page.getByLabel("Show both sides").check();
  await ann.reload();
  await ann.sees("Ply 3");
  assert.ok(await ann.page.getByRole("radio", { name: "Blue" }).isChecked());
  assert.deepEqual(await ann.squares(/unknown/), []);
  await ann.press(/^Ply 4: C5-B5, from \S+% to 0% ?Red wins: Blue resigned\.$/);
  await ann.sees("Ply 4: Blue plays C5-B5");

  await ann.follow("New game");
  await ann.openFile(recordAfter(...MINI, ...OPENING.slice(0, 3), "resign seat=2"));
  await ann.reads("C1 to B1: Red Major takes Blue Lieutenant.", ".turning-points");
});

scenario("other programs' games open, even when one request cannot hold the file", async ({ ann }) => {
  const large = imported("duel-agreed.xml").replaceAll("<move", `${" ".repeat(10_000)}<move`);
  for (const [text, name, ending] of [[large, "duel-agreed", "A draw: both sides agreed to it"], [imported("classic-resigned.log"), "classic-resigned", " resigned"]]) {
    await ann.openFile(text);
    await ann.press("End");
    await ann.sees(ending);
    await ann.seesReview();
    assert.equal((await ann.download()).text, imported(`${name}.fog`));
    await ann.follow("New game");
  }
});

scenario("modern numbers apply to every rank that is drawn, and are remembered", async ({ ann }) => {
  const numerals = (/** @type {string} */ selector) => ann.page.locator(`${selector} .rank`).allTextContents();
  await ann.openFile(recordAfter(...MINI, ...OPENING));
  await ann.press("End");
  await ann.sees("The record ends here");
  await ann.press("Back");
  await ann.sees("Ply 4");
  await ann.finds(/A2, Blue piece of unknown rank, \d+%/);
  await ann.tapSquares("A2");
  const drawn = async () => ({
    marshal: await numerals('[data-grip="E2"]'),
    strike: await numerals(".last-strike"),
    lost: await numerals(".losses"),
    legend: (await numerals(".legend .ranks")).join(),
    strongest: (await ann.page.locator(".legend p").textContent())?.split(" ")[0],
    odds: await ann.page.locator(".rank-odds li", { hasText: "Marshal" }).locator("b").innerText(),
  });
  assert.deepEqual(await drawn(), { marshal: ["1"], strike: ["4", "6"], lost: ["6"], legend: "1,2,3,4,5,6,7,8,S", strongest: "1", odds: "1" });
  await ann.page.getByLabel("Modern numbers").check();
  assert.deepEqual(await drawn(), { marshal: ["10"], strike: ["7", "5"], lost: ["5"], legend: "10,9,8,7,6,5,4,3,S", strongest: "10", odds: "10" });
  await ann.reload();
  await ann.sees("Ply 4");
  assert.deepEqual(await numerals('[data-grip="E2"]'), ["10"]);
});

scenario("a record that starts from a position shows it", async ({ ann }) => {
  const board = "position misses=A1,E5 hits=C3,H8,H9 sunk=P:H8-H9";
  await ann.openFile(recordAfter("new seabattle variant=classic seat=1 solo=yes", board, "move C4 result=hit"));
  await ann.sees("Ply 1: Player 1 plays C4");
  assert.deepEqual(await ann.squares(/miss|hit/, "Player 2’s fleet"), ["A1", "C3", "E5", "H8", "H9"]);
  assert.equal(await ann.page.locator(".tracking-grid .sunk").getAttribute("aria-label"), "Patrol Boat, length 2, sunk");

  await ann.follow("New game");
  await ann.openFile(recordAfter("new stratego variant=classic seat=2", "position pieces=A10:bF,E6:b8,J1:rX,J2:rX,B4:r2 moved=B4", "move E6-E5"));
  await ann.finds("B4, Red General");
  await ann.page.getByLabel("Unknown rank: 37").waitFor();

  await ann.follow("New game");
  await ann.openFile(recordAfter("new stratego variant=mini", "position pieces=E1:rF,C1:r1,A1:bF,A5:b8"));
  await ann.finds("A5, Blue Miner");
  await ann.page.getByLabel("Colonel to Sergeant").first().waitFor();
});
