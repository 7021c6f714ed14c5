// The page in Chromium, against the real daemon. Tables take no seed, so each test must hold for any deal.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { after, afterEach, test } from "node:test";

import { FOGLINE, Person, startBrowser, startFogline, startServer } from "./support.js";

const MARKUP = `<img src=x onerror=alert(1)>"'</b>&amp; \\ seat=2 #`;

const browser = await startBrowser();
const server = await startServer();

/** @type {Person[]} */
const people = [];

/** @param {string} [url] @param {import("playwright-core").BrowserContextOptions} [options] */
async function arrive(url = server.url, options = {}) {
  const person = await Person.open(browser, url, options);
  people.push(person);
  return person;
}

afterEach(async () => {
  const gone = people.splice(0);
  await Promise.all(gone.map(({ page }) => page.context().close()));
  assert.deepEqual(gone.flatMap(({ faults }) => faults), []);
});

after(() => Promise.all([browser.close(), server.stop()]));

/** Holds all that was sent before the end against the setup of `seat`. @param {Person} person @param {string} record @param {number} seat */
function assertNeverSaw(person, record, seat) {
  const layout = new RegExp(`setup seat=${seat} layout=(\\S+)`).exec(record)?.[1] ?? "";
  const end = person.frames.findIndex((frame) => frame.includes('"state":"over"'));
  assert.ok(person.frames.slice(end).some((frame) => frame.includes(layout)), "after the end, this search finds the setup");
  const views = [];
  for (const frame of person.frames.slice(0, end)) {
    assert.ok(!frame.includes(layout) && !/seed[="]/.test(frame), frame);
    if (frame.includes('"columns"')) views.push(JSON.parse(frame));
  }
  assert.ok(views.length > 0);
  for (const { tracking = [], pieces = {}, shown = [] } of views) {
    assert.match(tracking.join(""), /^[-/X]*$/);
    const known = Object.keys(pieces).filter((square) => pieces[square][0] === "rb"[seat - 1] && pieces[square][1] !== "X");
    assert.deepEqual(known.filter((square) => !shown.includes(square)), []);
  }
}

/** The page's totals must be those of `fogline review`. @param {Person} person @param {string} file */
async function assertReviewOf(person, file) {
  await person.page.getByText("Skill is what the moves gave up").waitFor();
  const review = JSON.parse(execFileSync(FOGLINE, ["review", file, "--seat", "1", "--json"], { encoding: "utf8" }));
  const totals = await person.page.locator(".totals dd").allInnerTexts();
  const [skill, luck, sound] = totals.map((text) => parseFloat(text.replace("−", "-")));
  assert.ok(Math.abs(skill + review.cost) < 0.011 && Math.abs(luck - review.luck) < 0.011, `${totals} beside ${review.text}`);
  assert.equal(sound, review.sound);
}

/** The record of a game that the program plays. @param {string[]} requests */
function recordAfter(...requests) {
  const replies = execFileSync(FOGLINE, ["--json"], { input: [...requests, "record"].join("\n"), encoding: "utf8" });
  const parsed = replies.trim().split("\n").map((line) => JSON.parse(line));
  assert.deepEqual(parsed.filter(({ error }) => error), []);
  return Buffer.from(parsed.at(-1).text.join("\n"));
}

/** The ranks that are drawn within some elements. @param {Person} person @param {string} selector */
const numerals = (person, selector) => person.page.locator(`${selector} .rank`).allTextContents();

test("a whole game of Sea Battle against the engine, and its review", async () => {
  const ann = await arrive();
  await ann.host(["Sea Battle", "Classic", "Easy"], { name: "Ann" });
  await ann.press("Ready");
  await ann.page.getByLabel("Show odds").check();
  await ann.page.locator(".chance").first().waitFor();
  assert.equal((await ann.squares("Enemy waters", /% chance of a ship/)).length, 100);
  await ann.page.getByLabel("Show odds").uncheck();
  await ann.press("Hint");
  await ann.page.getByText("The engine would play").waitFor();
  assert.equal((await ann.squares("Enemy waters", /engine's choice/)).length, 1);
  while (await ann.hasTurn()) await ann.fire();
  await ann.page.getByText("The last ship has sunk.").waitFor();
  assert.equal((await ann.squares("Enemy waters", / from .* to /)).length, 17);
  const file = await ann.downloadRecord();
  assertNeverSaw(ann, readFileSync(file, "utf8"), 2);

  await ann.press("Review the game");
  await ann.sees("Ply 1: Ann plays A1");
  await ann.page.keyboard.press("ArrowRight");
  await ann.sees("Ply 2: Engine plays");
  assert.equal((await ann.squares("Ann’s fleet", /aimed at/)).length, 1);
  await ann.press("End");
  await ann.sees(/ wins$/);
  await ann.press("Start");
  await ann.sees("Ply 1: Ann plays A1");
  assert.deepEqual(await ann.squares("Ann’s fleet", /miss|hit|sink/), []);
  await assertReviewOf(ann, file);
});

test("a whole game of Stratego against the engine, and its record opened again", async () => {
  const ann = await arrive();
  await ann.host(["Stratego", "Mini", "Easy"], { rules: { "max-plies": "120" } });
  await ann.press("Ready");
  await ann.page.getByLabel("Show odds").check();
  await ann.page.locator(".guess").first().waitFor();
  await ann.cell("Board", "A1").hover();
  assert.match(await ann.page.locator(".rank-odds").innerText(), /at A1[^]*Flag\s+\d+%/);
  while (await ann.hasTurn()) await ann.advance();
  assert.deepEqual(await ann.squares("Board", /unknown/), []);
  const file = await ann.downloadRecord();
  const record = readFileSync(file, "utf8");
  assert.match(record, /max-plies=120/);
  assertNeverSaw(ann, record, 2);

  await ann.page.getByRole("link", { name: "New game" }).click();
  await ann.openRecord(Buffer.from(`\ufeff${record.replaceAll("\n", "\r\n")}`, "utf16le"));
  await ann.sees("Ply 1: Red plays");
  await assertReviewOf(ann, file);
});

test("two browsers and a watcher at one table, with a reload, a restart, and a name full of markup", async () => {
  const ann = await arrive();
  await ann.host(["Stratego", "Classic", "A friend"], { name: MARKUP, clock: "900+10", listed: true });
  const invitation = await ann.page.getByLabel("Link to this table").inputValue();
  const { token } = JSON.parse(ann.frames.find((frame) => frame.includes('"token"')) ?? "");
  await ann.press("Protocol");
  await ann.page.locator("#lines").getByText("rejoin").waitFor();
  assert.ok(![invitation, ann.page.url(), await ann.page.content()].some((text) => text.includes(token)));
  await ann.press("Protocol");
  await ann.press("Ready");

  const bo = await arrive(invitation);
  await bo.page.getByText(`${MARKUP} is waiting`).waitFor();
  await bo.page.getByLabel("Your name").fill("Bo");
  await bo.press("Join the game");
  await bo.press("Ready");
  const cy = await arrive();
  await cy.page.getByRole("link", { name: `${MARKUP} and Bo` }).click();

  const playRound = async () => {
    for (const player of [ann, bo]) if (await player.hasTurn()) await player.advance(/empty.*legal move/);
  };
  await playRound();
  const before = await bo.squares("Board", /Blue/);
  await bo.page.reload();
  await bo.sees(`${MARKUP} to move`);
  assert.deepEqual(await bo.squares("Board", /Blue/), before);
  await server.restart(() => Promise.all(people.map(({ page }) => page.locator("#offline").waitFor())));
  for (const { page } of people) await page.locator("#offline").waitFor({ state: "hidden" });
  await playRound();
  await bo.press("Resign");

  await ann.sees("You win");
  await cy.sees(`${MARKUP} wins`);
  const record = readFileSync(await cy.downloadRecord(), "utf8");
  assert.equal(record.match(/^move /gm)?.length, 4);
  for (const [person, seat] of /** @type {const} */ ([[ann, 2], [bo, 1], [cy, 1], [cy, 2]])) {
    await person.sees(/wins?$/);
    assertNeverSaw(person, record, seat);
    assert.deepEqual(await person.page.locator(".players .name").allInnerTexts(), [MARKUP, "Bo"]);
    assert.match((await person.page.getByRole("timer").allInnerTexts()).join(), /^1\d:\d\d,1\d:\d\d$/);
    assert.equal(await person.page.locator("main img").count(), 0);
  }
});

test("ships are placed by drag, tap and key, and a salvo is fired by keys alone", async () => {
  const ann = await arrive();
  const { page } = ann;
  await ann.host(["Sea Battle", "Salvo", "Random"]);
  await ann.press("Protocol");
  await page.getByLabel("Request").fill("setup layout=A:A1-E1,B:A2-D2,C:A3-C3,S:A4-C4,P:A5-B5");
  await ann.press("Send");
  await ann.press("Protocol");
  const own = (/** @type {string} */ square) => ann.cell("Your fleet", square);
  await ann.finds("Patrol Boat from A5 to B5");
  await own("B5").dragTo(own("H8"));
  await ann.finds("Patrol Boat from G8 to H8");
  await own("A4").click();
  await own("J6").click();
  await ann.finds("Submarine from H6 to J6");
  await own("A3").click();
  await page.keyboard.press("r");
  await ann.finds("Cruiser from A3 to A5");
  await own("A1").click();
  await own("A4").dragTo(own("B1"));
  await page.locator("#toast").getByText("Cruiser").waitFor();
  await ann.finds("Cruiser from A3 to A5");

  await page.getByRole("button", { name: "Ready" }).press("Enter");
  await page.locator(".tracking-grid :focus").waitFor();
  for (let shot = 0; shot < 5; shot++) for (const key of ["Enter", "ArrowDown"]) await page.keyboard.press(key);
  await ann.moves(() => page.keyboard.press("f"));
  assert.deepEqual(await ann.squares("Enemy waters", /miss|hit|sink/), ["A1", "A2", "A3", "A4", "A5"]);
});

test("every variant starts on a phone, and fits its width", async () => {
  const ann = await arrive(server.url, { viewport: { width: 360, height: 700 }, hasTouch: true, colorScheme: "dark" });
  const { titles, variants } = JSON.parse(execFileSync(FOGLINE, ["--json"], { input: "games", encoding: "utf8" }));
  const overflow = () => ann.page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  for (const game of Object.keys(titles)) {
    for (const variant of Object.keys(variants[game])) {
      await ann.host([titles[game], variant[0].toUpperCase() + variant.slice(1), "Random"]);
      await ann.press("Shuffle");
      await ann.press("Ready");
      await ann.sees("Your move");
      assert.equal(await overflow(), 0, variant);
      await ann.page.getByRole("link", { name: "New game" }).tap();
    }
  }
  await ann.page.getByText("Your games").waitFor();
  assert.equal(await overflow(), 0);
});

test("in fogline gui, pieces swap by tap and by drag, and the engine says why one cannot move", async (context) => {
  const gui = await startFogline(["gui", "--port", "0", "--no-open"]);
  context.after(gui.stop);
  const ann = await arrive(gui.url, { hasTouch: true });
  await ann.host(["Stratego", "Solo"]);
  await ann.press("Protocol");
  await ann.page.getByLabel("Request").fill("setup layout=4B8S6/B1F5B");
  await ann.press("Send");
  await ann.page.locator("#lines").getByText('"layout":"4B8S6/B1F5B"').first().waitFor();
  await ann.press("Protocol");
  await ann.finds("E2, Red Marshal");
  await ann.cell("Board", "D1").tap();
  await ann.cell("Board", "E2").tap();
  await ann.finds("D1, Red Marshal");
  await ann.cell("Board", "D1").dragTo(ann.cell("Board", "D3"));
  await ann.finds("D3, Red Marshal");
  await ann.press("Ready");
  await ann.sees("Your move");
  await ann.cell("Board", "D2").tap();
  await ann.page.locator("#toast").getByText(/bomb/i).waitFor();
  await ann.moves(() => ann.cell("Board", "D3").dragTo(ann.cell("Board", "C3")));
  await ann.finds("C3, Red Marshal, has moved, last move");
});

test("a bad record names its line, and a seat's record shows one side", async () => {
  const ann = await arrive();
  const opening = "# fogline record 1\nnew seabattle variant=classic seat=2 first=2\n";
  for (const [text, message] of [
    [`${opening}host seabattle\n`, /^game.fog: line 3: a record has/],
    [`${opening}\nmove K11 result=miss\n`, /^game.fog: line 4: K11/],
    ["# fogline record 9\nnew seabattle\n", /format 9/],
    ["", /^game.fog is not a game record/],
  ]) {
    await ann.openRecord(Buffer.from(String(text)));
    await ann.page.getByText(message).waitFor();
    await ann.page.getByRole("link", { name: "Back to the start" }).click();
  }
  await ann.openRecord(Buffer.from(`${opening}move E5 result=hit`));
  await ann.sees("Ply 1: Player 2 plays E5");
  await ann.press("End");
  await ann.sees("The record ends here");
  assert.deepEqual(await ann.squares("Player 1’s fleet", / from |hit/), ["E5"]);
});

test("other programs' games open, even when one request cannot hold the file", async () => {
  const ann = await arrive();
  const fixture = (/** @type {string} */ name) => readFileSync(new URL(`../../fixtures/imports/${name}`, import.meta.url), "utf8");
  const large = fixture("duel-agreed.xml").replaceAll("<move", `${" ".repeat(10_000)}<move`);
  for (const [text, name, ending] of [
    [large, "duel-agreed", "The two sides agreed to it."],
    [fixture("classic-resigned.log"), "classic-resigned", "The game was resigned."],
  ]) {
    await ann.openRecord(Buffer.from(text));
    await ann.sees("Ply 1: Red plays");
    await ann.page.reload();
    await ann.press("End");
    await ann.page.getByText(ending).waitFor();
    assert.equal(readFileSync(await ann.downloadRecord(), "utf8"), fixture(`${name}.fog`));
    await ann.page.getByRole("link", { name: "New game" }).click();
  }
});

test("modern numbers apply to every rank that is drawn, and are remembered", async () => {
  const ann = await arrive();
  const setups = ["setup seat=1 layout=4B8S6/B1F5B", "setup seat=2 layout=B1F5B/6B8S4"];
  await ann.openRecord(recordAfter("new stratego variant=mini", ...setups, "move D1-C1", "move B5-C5", "move C1-B1", "move C5-B5"));
  for (let ply = 0; ply < 3; ply++) await ann.press("Forward");
  await ann.sees("Ply 4");
  await ann.page.locator(".guess").first().waitFor();
  await ann.cell("Board", "A2").hover();
  const drawn = async () => ({
    marshal: await numerals(ann, '[data-grip="E2"]'),
    strike: await numerals(ann, ".last-strike"),
    lost: await numerals(ann, ".losses"),
    legend: (await numerals(ann, ".legend")).join(),
    strongest: (await ann.page.locator(".legend p").textContent())?.split(" ")[0],
    odds: await ann.page.locator(".rank-odds li", { hasText: "Marshal" }).locator("b").innerText(),
  });
  assert.deepEqual(await drawn(), { marshal: ["1"], strike: ["4", "6"], lost: ["6"], legend: "1,2,3,4,5,6,7,8,S", strongest: "1", odds: "1" });
  await ann.page.getByLabel("Modern numbers").check();
  assert.deepEqual(await drawn(), { marshal: ["10"], strike: ["7", "5"], lost: ["5"], legend: "10,9,8,7,6,5,4,3,S", strongest: "10", odds: "10" });

  await ann.page.reload();
  await ann.sees("Ply 1");
  assert.deepEqual(await numerals(ann, '[data-grip="E2"]'), ["10"]);
  await ann.page.getByLabel("Modern numbers").uncheck();
  assert.deepEqual(await numerals(ann, '[data-grip="E2"]'), ["1"]);
});

test("a pasted army stands as it was written, for either side and in either numbering", async () => {
  const ann = await arrive();
  const modern = "2 5 9 2 2 4 6 2 5 2\n6 4 2 3 10 2 8 3 7 4\n\n7,B,5,S,2,7,6,3,B,5\n4\tB\t3\tB\t8\tB\tF\tB\t3\t6\n";
  await ann.host(["Stratego", "Classic", "Random"]);
  await ann.paste(modern.replace("7,B,", ""));
  await ann.page.locator(".fault").getByText("has 8").waitFor();
  await ann.paste(modern);
  for (const label of ["C4, Red General", "E3, Red Marshal", "G1, Red Flag"]) await ann.finds(label);
  assert.equal(await ann.page.locator(".fault").textContent(), "");

  await ann.page.getByRole("link", { name: "New game" }).click();
  await ann.host(["Stratego", "Classic", "Random"], { seat: "Blue" });
  await ann.paste(modern);
  for (const label of ["H7, Blue General", "F8, Blue Marshal", "D10, Blue Flag"]) await ann.finds(label);

  // With the Marshal as 1 this is no army, and with the Spy as 1 it lacks its Marshal.
  const noTen = modern.replace("10", "1");
  await ann.page.getByLabel("Modern numbers").check();
  await ann.paste(noTen);
  await ann.page.locator(".fault").getByText("rank 10 (Marshal)").waitFor();
  await ann.cell("Board", "F8").dragTo(ann.cell("Board", "H7"));
  await ann.finds("H7, Blue Marshal");
  await ann.press("Ready");
  await ann.page.getByText("Paste a layout").waitFor({ state: "hidden" });
});

test("a pasted fleet is a grid or a list, and a solo game without sinks tells of none", async () => {
  const ann = await arrive();
  await ann.host(["Sea Battle", "Classic", "Random"], { rules: { size: "4x4", fleet: "C3,P2", solo: "yes", sinks: "no" } });
  await ann.paste("C C C .\n. . . .\n. . . P\n. . . P\n");
  for (const label of ["Cruiser from A1 to C1", "Patrol Boat from D3 to D4"]) await ann.finds(label);
  await ann.paste("C:A2-A4,\nP:C1-D1");
  for (const label of ["Cruiser from A2 to A4", "Patrol Boat from C1 to D1"]) await ann.finds(label);
  await ann.press("Ready");
  while (await ann.hasTurn()) {
    assert.equal(await ann.page.locator(".tracking-grid .afloat").innerText(), "sinks are not told");
    assert.equal(await ann.page.locator(".tracking-grid .sunk").count(), 0);
    await ann.fire();
  }
  await ann.sees("You win");
  assert.equal(await ann.page.locator(".tracking-grid .afloat").innerText(), "0 of 2 afloat");
  assert.deepEqual(await ann.squares("Your fleet", /miss|hit|sink/), []);
  await ann.press("Review the game");
  await ann.page.getByText("Skill is what the moves gave up").waitFor();
  await ann.page.getByRole("radio", { name: "Engine" }).check();
  await ann.page.locator(".totals").getByText("of 0").waitFor();
});

test("a record that starts from a position shows it", async () => {
  const ann = await arrive();
  const board = "position misses=A1,E5 hits=C3,H8,H9 sunk=P:H8-H9";
  await ann.openRecord(recordAfter("new seabattle variant=classic seat=1 solo=yes", board, "move C4 result=hit"));
  await ann.sees("Ply 1: Player 1 plays C4");
  assert.deepEqual(await ann.squares("Player 2’s fleet", /miss/), ["A1", "E5"]);
  assert.deepEqual(await ann.squares("Player 2’s fleet", /hit/), ["C3", "H8", "H9"]);
  assert.equal(await ann.page.locator(".tracking-grid .sunk").getAttribute("aria-label"), "Patrol Boat, length 2, sunk");
  await ann.press("End");
  await ann.finds("C4, hit");

  await ann.page.getByRole("link", { name: "New game" }).click();
  const endgame = "position pieces=A10:bF,E6:b8,J1:rX,J2:rX,B4:r2 moved=B4";
  await ann.openRecord(recordAfter("new stratego variant=classic seat=2", endgame, "move E6-E5"));
  await ann.sees("Ply 1: Blue plays E6-E5");
  await ann.finds("B4, Red General");
  await ann.page.getByLabel("Unknown rank: 37").waitFor();
  await ann.page.getByText("Skill is what the moves gave up").waitFor();

  await ann.page.getByRole("link", { name: "New game" }).click();
  await ann.openRecord(recordAfter("new stratego variant=mini", "position pieces=E1:rF,C1:r1,A1:bF,A5:b8"));
  await ann.sees("The record ends here");
  await ann.finds("A5, Blue Miner");
  await ann.page.getByLabel("Colonel to Sergeant").first().waitFor();
});
