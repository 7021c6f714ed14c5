// Whole games, and the secrets that they must keep.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";

import { MARKUP } from "../support/samples.js";
import { scenario } from "../support/scenario.js";
import { FOGLINE, replyTo, startFogline } from "../support/server.js";

/** @import { Person } from "../support/person.js" */

/** Holds all that was sent before the end against the setup of `seat`. @param {Person} person @param {string} record @param {number} seat */
async function assertNeverSaw(person, record, seat) {
  const [layout, messages] = [new RegExp(`setup seat=${seat} layout=(\\S+)`).exec(record)?.[1] ?? "", await person.messages()];
  const end = messages.findIndex((message) => message.includes('"state":"over"'));
  assert.ok(messages.slice(end).some((message) => message.includes(layout)), "after the end, this search finds the setup");
  const views = messages.slice(0, end).filter((message) => message.includes('"columns":')).map((message) => JSON.parse(message));
  // On a small grid both sides may be dealt the same.
  const isOwnToo = views.some((view) => view.layout === layout && view.seat !== seat);
  for (const message of messages.slice(0, end)) assert.ok((isOwnToo || !message.includes(layout)) && !/seed[="]/.test(message), message);
  assert.ok(views.length > 0);
  for (const { tracking = [], pieces = {}, shown = [] } of views) {
    assert.match(tracking.join(""), /^[-/X]*$/);
    const known = Object.keys(pieces).filter((square) => pieces[square][0] === "rb"[seat - 1] && pieces[square][1] !== "X");
    assert.deepEqual(known.filter((square) => !shown.includes(square)), []);
  }
}

/** The page's totals and turning points must be those of `fogline review`. @param {Person} person @param {string} file */
async function assertReviewOf(person, file) {
  await person.seesReview();
  const review = JSON.parse(execFileSync(FOGLINE, ["review", file, "--seat", "1", "--json"], { encoding: "utf8" }));
  const totals = await person.page.locator(".totals dd").allInnerTexts();
  const [skill, luck, sound] = totals.map((text) => parseFloat(text.replace("−", "-")));
  assert.ok(Math.abs(skill + review.cost) < 0.011 && Math.abs(luck - review.luck) < 0.011, `${totals} beside ${review.text}`);
  assert.equal(sound, review.sound);
  const turning = await person.page.locator(".report > :first-child button").allInnerTexts();
  assert.deepEqual(turning.map((text) => parseInt(text.slice("Ply ".length))), review.turning);
  await person.page.getByRole("img", { name: `The chance of winning, which goes from ${Math.round(100 * review.wins[0])}%` }).waitFor();
}

scenario("a whole game of Sea Battle against the engine, and its review", async ({ ann }) => {
  await ann.host(["Sea Battle", "Classic", "Easy"], { "Your name": "Ann", "Columns by rows": "4x4", "The ships, or their lengths": "C3,P2" });
  await ann.press("Ready");
  while (await ann.hasTurn()) await ann.fire();
  await ann.sees(/^(You win: Engine’s|You lost: your) fleet was sunk$/);
  assert.equal((await ann.squares(/ from .* to /, "Enemy waters")).length, 5);
  const { path, text } = await ann.download();
  await assertNeverSaw(ann, text, 2);

  await ann.follow("Review the game");
  await ann.sees("Ply 1: Ann plays A1");
  await ann.press("Forward");
  await ann.sees("Ply 2: Engine plays");
  assert.equal((await ann.squares(/aimed at/, "Ann’s fleet")).length, 1);
  await ann.press("End");
  await ann.sees(" wins: ");
  await ann.press("Start");
  await ann.sees("Ply 1: Ann plays A1");
  assert.deepEqual(await ann.squares(/miss|hit|sink/, "Ann’s fleet"), []);
  await assertReviewOf(ann, path);
});

scenario("a whole game of Stratego against the engine, and its record opened again", async ({ ann }) => {
  await ann.host(["Stratego", "Mini", "Easy"], { "Moves until a draw": "14" });
  await ann.press("Ready");
  while (await ann.hasTurn()) await ann.advance();
  assert.deepEqual(await ann.squares(/unknown/), []);
  const { path, text } = await ann.download();
  assert.match(text, /max-plies=14/);
  await assertNeverSaw(ann, text, 2);

  await ann.follow("New game");
  await ann.openFile(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"));
  await ann.sees("Ply 1: Red plays");
  await ann.page.getByRole("radio", { name: "Engine" }).waitFor();
  await assertReviewOf(ann, path);
});

scenario("two browsers and a watcher at one table, with a restart, and a name full of markup", async ({ ann, server, arrive }) => {
  await ann.host(["Stratego", "Classic", "A friend"], { "Your name": MARKUP, Clock: "900+10", "List the table": true });
  const invitation = await ann.page.getByLabel("Link to this table").inputValue();
  await ann.press("Ready");
  const bo = await arrive(invitation);
  await bo.reads(`${MARKUP} is ready`);
  await bo.page.getByLabel("Your name").fill("Bo");
  await bo.press("Join the game");
  await bo.press("Ready");
  const cy = await arrive();
  await cy.follow(/and Bo/);
  await cy.sees("to move");

  const playRound = async () => {
    for (const player of [ann, bo]) if (await player.hasTurn()) await player.advance(/empty.*legal move/);
  };
  await playRound();
  await server.restart(() => Promise.all([ann, bo, cy].map((person) => person.reads("cannot be reached"))));
  for (const { page } of [ann, bo, cy]) await page.locator("#offline").waitFor({ state: "hidden" });
  await playRound();
  await bo.resign();

  await Promise.all([ann.sees("You win: Bo resigned"), bo.sees("You lost: you resigned"), cy.sees(`${MARKUP} wins: Bo resigned`)]);
  const { text } = await cy.download();
  assert.equal(text.match(/^move /gm)?.length, 4);
  for (const [person, seat] of /** @type {const} */ ([[ann, 2], [bo, 1], [cy, 1], [cy, 2]])) {
    await assertNeverSaw(person, text, seat);
    assert.deepEqual(await person.page.locator(".players .name").allTextContents(), [MARKUP, "Bo"]);
    assert.match((await person.page.locator(".clock").allInnerTexts()).join(), /^1\d:\d\d,1\d:\d\d$/);
    assert.equal(await person.page.locator("main img").count(), 0);
  }
});

scenario(
  "in fogline gui every variant starts, and fits the width",
  async ({ ann, during }) => {
    const gui = await during(startFogline(["gui", "--port", "0", "--no-open"]));
    const { titles, variants } = replyTo("games");
    for (const game of Object.keys(titles)) {
      for (const variant of Object.keys(variants[game])) {
        await ann.page.goto(`${gui.url}#/`);
        await ann.host([titles[game], variant[0].toUpperCase() + variant.slice(1)]);
        await ann.press("Ready");
        await ann.sees("Your move");
        assert.ok(await ann.page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), variant);
      }
    }
  },
  { sizes: ["phone"] },
);

scenario("a solo game without sinks tells of none", async ({ ann }) => {
  await ann.host(["Sea Battle"], { "Columns by rows": "3x1", "The ships, or their lengths": "P2", "Only I fire": true, "Sinks are announced": false });
  await ann.press("Ready");
  while (await ann.hasTurn()) {
    assert.equal(await ann.page.locator(".tracking-grid .afloat").innerText(), "sinks are not told");
    await ann.fire();
  }
  await ann.sees("You win");
  assert.equal(await ann.page.locator(".tracking-grid .afloat").innerText(), "0 of 1 afloat");
  await ann.follow("Review the game");
  await ann.choose("Engine");
  await ann.reads("of 0", ".totals");
});
