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
  const placed = (/** @type {string} */ name) => page.getByRole("gridcell", { name }).first().waitFor();
  await placed("Patrol Boat from A5 to B5");
  await own("B5").dragTo(own("H8"));
  await placed("Patrol Boat from G8 to H8");
  await own("A4").click();
  await own("J6").click();
  await placed("Submarine from H6 to J6");
  await own("A3").click();
  await page.keyboard.press("r");
  await placed("Cruiser from A3 to A5");
  await own("A1").click();
  await own("A4").dragTo(own("B1"));
  await page.locator("#toast").getByText("Cruiser").waitFor();
  await placed("Cruiser from A3 to A5");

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
  const placed = (/** @type {string} */ name) => ann.page.getByRole("gridcell", { name }).waitFor();
  await placed("E2, Red Marshal");
  await ann.cell("Board", "D1").tap();
  await ann.cell("Board", "E2").tap();
  await placed("D1, Red Marshal");
  await ann.cell("Board", "D1").dragTo(ann.cell("Board", "D3"));
  await placed("D3, Red Marshal");
  await ann.press("Ready");
  await ann.sees("Your move");
  await ann.cell("Board", "D2").tap();
  await ann.page.locator("#toast").getByText(/bomb/i).waitFor();
  await ann.moves(() => ann.cell("Board", "D3").dragTo(ann.cell("Board", "C3")));
  await placed("C3, Red Marshal, has moved, last move");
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
