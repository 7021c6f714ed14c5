// Making moves, with help or without, and coming back to them.

import assert from "node:assert/strict";

import { playMini } from "../support/samples.js";
import { scenario } from "../support/scenario.js";

const ENEMY = "Enemy waters";

scenario("a piece that cannot move, a move out of turn and one that the chase rule forbids are each told why", async (stage) => {
  const [{ ann }, bo] = [stage, await playMini(stage)];
  await ann.drag("D2", "C2");
  await ann.reads("D2 is a bomb, and bombs never move", ".status");
  for (const round of "D1-C1 B5-C5,C1-D1 B4-B5,D3-C3 B3-B4,C3-B3 B4-C4,B3-B4 C4-C3,B4-C4 C3-B3".split(",")) {
    const [own, answer] = round.split(" ");
    await ann.moves(() => ann.tapSquares(own.replace("-", " ")));
    if (own === "D1-C1") await ann.tapSquares("C1").then(() => ann.reads("It is not your turn."));
    await ann.moves(() => bo.send(`move ${answer}`));
  }
  await ann.tapSquares("C4 C3");
  await ann.reads("C4-C3 breaks the chase rule: a side that keeps chasing may not repeat a position.", ".status");
  await ann.finds("C4, Red Miner");
});

scenario("with the odds on, a tap on an enemy only looks, and a reload brings all back", async (stage) => {
  const [{ ann }, bo] = [stage, await playMini(stage, "assist=yes")];
  await ann.moves(() => ann.drag("D1", "C1"));
  await ann.moves(() => bo.send("move B5-C5"));
  await ann.page.getByLabel("Show odds").check();
  await ann.tapSquares("C1 A2");
  await ann.reads("Likely ranks at A2");
  await ann.tapSquares("B1 B1");
  await ann.reads("Likely ranks at B1");
  assert.equal((await bo.send("status")).ply, 2);
  await ann.moves(() => ann.press("Strike B1"));
  await ann.moves(() => bo.send("move C5-C4"));
  await ann.press("Hint");
  await ann.reads("The engine would play");
  const seen = () => Promise.all([".log", ".last-strike", ".advice"].map((part) => ann.page.locator(part).textContent()));
  const before = await seen();
  assert.match(before.join(), /C5 to C4.*D1 to C1.*Red Major takes .*Blue Lieutenant/);
  await ann.reload();
  await ann.page.locator(".guess").first().waitFor();
  assert.deepEqual(await seen(), before);
});

scenario("a hint and the odds stay together, and an aimed salvo outlasts a reload and is fired by keys", async ({ ann }) => {
  await ann.host(["Sea Battle", "Salvo", "Random"]);
  await ann.button("Ready").press("Enter");
  await ann.page.locator(".tracking-grid :focus").waitFor();
  for (let shot = 0; shot < 3; shot++) for (const key of ["Enter", "ArrowDown"]) await ann.page.keyboard.press(key);
  await ann.press("Hint");
  await ann.reads("The engine would play");
  await ann.page.getByLabel("Show odds").check();
  await ann.finds(/chance of a ship, the engine's choice/);
  await ann.reads("The engine would play");
  await ann.reload();
  await ann.finds(/chance of a ship, the engine's choice/);
  assert.deepEqual(await ann.squares(/aimed at/, ENEMY), ["A1", "A2", "A3"]);
  for (const square of ["A4", "A5"]) await ann.cell(square, ENEMY).press("Enter");
  await ann.moves(() => ann.page.keyboard.press("f"));
  assert.deepEqual(await ann.squares(/miss|hit|sink/, ENEMY), ["A1", "A2", "A3", "A4", "A5"]);
});

scenario(
  "on a phone the board and what just happened are in sight together, also sideways",
  async (stage) => {
    const { ann, server } = stage;
    const assertInSight = async (/** @type {string[]} */ ...more) => {
      for (const viewport of [{ width: 700, height: 340 }, { width: 360, height: 700 }]) {
        await ann.page.setViewportSize(viewport);
        await ann.page.evaluate(() => scrollTo(0, 0));
        for (const part of [".grid", ".latest", "h1", ...more]) assert.ok(await ann.hasInSight(part), `${part} at ${viewport.width}`);
      }
    };
    const bo = await playMini(stage, "assist=yes clock=600");
    await ann.moves(() => ann.tapSquares("D1 C1"));
    await ann.moves(() => bo.send("move B1-C1"));
    await ann.reads("falls to", ".latest");
    await assertInSight();
    const place = await ann.page.locator(".grid").boundingBox();
    await bo.send("draw");
    await ann.reads("Bo offers a draw.");
    assert.deepEqual([await ann.page.locator(".grid").boundingBox(), await ann.hasInSight(".offer")], [place, true]);
    const cy = await server.client("host seabattle variant=salvo name=Cy assist=yes");
    await ann.join(server.url, cy.reply.table);
    await ann.press("Ready");
    await ann.sees("Waiting");
    await ann.moves(() => cy.send("ready", "move A1,B2,C3,D4,E5"));
    await ann.reads(/\d (miss|hit)/, ".latest");
    await assertInSight(".tracking-grid > button");
  },
  { sizes: ["phone"] },
);

scenario("the protocol's panel masks tokens, keeps the board in step, and stays where it is scrolled to", async (stage) => {
  const [{ ann }, bo] = [stage, await playMini(stage)];
  const { token } = JSON.parse((await ann.messages()).find((message) => message.includes('"token"')) ?? "");
  await ann.type(`@1 REJOIN  "${token}"`);
  await ann.reads("@1 REJOIN", "#lines");
  await ann.type("move D1-C1");
  await ann.finds("C1, Red Major");
  await ann.reads("D1 to C1", ".log");
  assert.ok(![ann.page.url(), await ann.page.content()].some((text) => text.includes(token)));
  await ann.type("leave");
  await ann.page.locator("#lines .sent", { hasText: /^leave$/ }).locator("~ .sent", { hasText: "rejoin (secret)" }).waitFor();
  await ann.settles();

  const lines = ann.page.locator("#lines");
  const place = () => lines.evaluate((list) => [list.scrollTop, list.textContent]);
  await lines.evaluate((list) => (list.scrollTop = 30));
  const before = await place();
  await ann.moves(() => bo.send("move B5-C5"));
  await ann.button("Newer lines").waitFor();
  assert.deepEqual(await place(), before);
  await ann.press("Newer lines");
  await ann.reads("B5-C5", "#lines");
});
