// A network that goes silent, a server that restarts, and what the first screen weighs.

import assert from "node:assert/strict";

import { startRelay } from "../support/relay.js";
import { playMini } from "../support/samples.js";
import { scenario } from "../support/scenario.js";

scenario("through a proxy that goes silent, a tap shows at once, the silence is noticed, and the game goes on", async (stage) => {
  const { ann, server, during } = stage;
  const relay = await during(startRelay(server.url));
  await ann.page.clock.install();
  const bo = await playMini(stage, "", relay.url);
  await relay.silence(async () => {
    await ann.tapSquares("D1 C1");
    await ann.page.locator(".stage[aria-busy] .art .arrow.played").waitFor();
    await ann.page.clock.runFor(10_000);
    assert.match(await ann.page.locator("#offline").innerText(), /cannot be reached/);
  });
  await ann.page.locator("#offline").waitFor({ state: "hidden" });
  await ann.moves(() => ann.tapSquares("D1 C1"));
  assert.equal((await bo.send("status")).ply, 1);

  await relay.silence(async () => {
    await ann.page.clock.runFor(10_000);
    assert.match(await ann.page.locator("#offline").innerText(), /cannot be reached/);
    await bo.send("move B5-C5");
  });
  await ann.sees("Your move");
});

scenario("after a restart a watcher's clock stands until a player is back, and a form keeps what was typed", async ({ ann, server }) => {
  const bo = await server.client("host seabattle opponent=engine clock=600");
  const { table, token } = bo.reply;
  await bo.send("ready");
  await ann.fillIn(["Salvo"], { "Your name": "Ann" });
  const watcher = await ann.inAnotherTab(`${server.url}#/watch/${table}`);
  await watcher.sees("to move");
  await server.restart(() => watcher.reads("cannot be reached"));
  await watcher.reads("clock stopped");
  await watcher.page.waitForTimeout(1300);
  const clock = watcher.page.locator(".clock").first();
  assert.equal(await clock.innerText(), "10:00");
  await server.client(`rejoin ${token}`);
  await clock.filter({ hasText: /^9:/ }).waitFor();

  await ann.page.bringToFront();
  await ann.page.locator("#offline").waitFor({ state: "hidden" });
  assert.ok(await ann.page.getByRole("radio", { name: "Salvo" }).isChecked());
  assert.equal(await ann.page.getByLabel("Your name").inputValue(), "Ann");
});

scenario("the first screen loads less than 150 KiB", async ({ ann, server, during }) => {
  const relay = await during(startRelay(server.url));
  await ann.page.goto(relay.url);
  await ann.sees("What is out there?");
  assert.ok(relay.received() > 30_000 && relay.received() < 150 * 1024, `${relay.received()} bytes`);
});
