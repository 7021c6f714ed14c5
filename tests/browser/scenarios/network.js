// A network that goes silent, a server that restarts, and what the first screen weighs.

import assert from "node:assert/strict";

import { startRelay } from "../support/relay.js";
import { MINI, playMini } from "../support/samples.js";
import { scenario } from "../support/scenario.js";
import { recordAfter } from "../support/server.js";

scenario("through a proxy that goes silent, a tap shows at once, the silence is noticed, and the game goes on", async (stage) => {
  const { ann, server, during } = stage;
  const relay = await during(startRelay(server.url));
  await ann.page.clock.install();
  const bo = await playMini(stage, "", relay.url);
  await relay.silence(async () => {
    await ann.tapSquares("D1 C1");
    await ann.page.locator(".stage[aria-busy] .art .arrow.played").waitFor();
    await ann.page.clock.runFor(10_000);
    assert.ok(await ann.page.getByText("cannot be reached").isVisible());
  });
  await ann.page.locator("#offline").waitFor({ state: "hidden" });
  await ann.moves(() => ann.tapSquares("D1 C1"));
  assert.equal((await bo.send("status")).ply, 1);

  await relay.silence(async () => {
    await ann.page.clock.runFor(10_000);
    assert.ok(await ann.page.getByText("cannot be reached").isVisible());
    await bo.send("move B5-C5");
  });
  await ann.sees("Your move");
});

scenario("a connection that dies while the server can be reached is noticed as soon, and a review keeps its place", async ({ ann, server, during }) => {
  const relay = await during(startRelay(server.url));
  await ann.page.clock.install();
  await ann.page.goto(relay.url);
  await ann.openFile(recordAfter(...MINI, "move D1-C1", "move B5-C5", "move C1-B1"));
  await ann.press("Forward");
  await ann.sees("Ply 2");
  await ann.page.locator(".stage:not(.stale-odds) .guess").first().waitFor();
  relay.loseConnections();
  await ann.press("Forward");
  await ann.page.clock.runFor(10_000);
  assert.match(String(await ann.page.locator("#offline").textContent()), /It has stopped answering/);
  await ann.sees("Ply 3");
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
