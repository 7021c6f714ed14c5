// Ending a table, and playing again.

import assert from "node:assert/strict";

import { SMALL_SEA, playMini } from "../support/samples.js";
import { scenario } from "../support/scenario.js";

scenario("a draw is offered, declined, withdrawn and agreed, and a rematch follows from either side", async (stage) => {
  const [{ ann }, bo] = [stage, await playMini(stage)];
  assert.equal(await ann.button("Take back").count(), 0);
  await ann.press("Offer a draw");
  await ann.reads("You have offered a draw.");
  await bo.send("draw no");
  await ann.reads("Bo has declined the draw.");
  await ann.press("Offer a draw");
  await ann.press("Withdraw it");
  await ann.button("Offer a draw").waitFor();
  await bo.send("draw");
  await ann.press("Decline");
  await ann.button("Offer a draw").waitFor();
  await ann.page.evaluate(() => scrollTo(0, 9999));
  await bo.send("draw");
  await ann.reads("Bo offers a draw.");
  assert.ok(await ann.hasInSight(".offer"));
  await ann.press("Accept the draw");
  await ann.sees("A draw: both sides agreed to it");

  await ann.press("Rematch");
  await ann.reads("You have asked Bo for a rematch.");
  await bo.send(`rejoin ${(await bo.send("rematch")).token}`, "ready");
  await ann.sees("Set up your side: Bo is ready");
  await ann.press("Ready");
  await ann.sees("Bo to move");
  await bo.send("resign", "rematch");
  await ann.reads("Bo asks for a rematch.");
  await ann.press("Play the rematch");
  await ann.sees(/^Set up your side$/);
});

scenario("an offer of a rematch is seen in the review, and one that was accepted unseen is in my games", async (stage) => {
  const [{ ann }, bo] = [stage, await playMini(stage)];
  await bo.send("resign");
  await ann.follow("Review the game");
  await ann.sees("Bo resigned");
  await bo.send("rematch");
  await ann.reads("Bo asks for a rematch.");
  await ann.press("Play the rematch");
  await ann.sees("Set up your side");
  await bo.send(`rejoin ${(await bo.send("rematch")).token}`, "resign");
  await ann.press("Rematch");
  await ann.reads("You have asked Bo for a rematch.");
  await ann.settles();
  await ann.follow("Analysis");
  await ann.sees("Analysis board");
  await bo.send("rematch");
  await ann.follow("New game");
  await ann.follow("Go on");
  await ann.sees("Set up your side");
});

scenario("against the engine a move is taken back, a resignation by keys keeps the focus, and a rematch starts at once", async ({ ann }) => {
  await ann.host(["Sea Battle", "Random"], SMALL_SEA);
  await ann.press("Ready");
  await ann.sees("Your move");
  for (const name of ["Take back", "Offer a draw"]) assert.equal(await ann.button(name).count(), 0);
  await ann.fire();
  await ann.sees("Your move");
  await ann.press("Take back");
  await ann.finds("A1, not fired at");
  assert.equal(await ann.page.locator(".log li").count(), 0);

  await ann.button("Resign").press("Enter");
  await ann.page.keyboard.press("Enter");
  await ann.button("Resign").and(ann.page.locator(":focus")).waitFor();
  for (const key of ["Enter", "Shift+Tab", "Enter"]) await ann.page.keyboard.press(key);
  await ann.page.locator("h1:focus", { hasText: "You lost: you resigned" }).waitFor();
  await ann.press("Rematch");
  await ann.sees("Set up your side");
  await ann.reads("Sea Battle · Custom");
});

scenario("the loser is told so, and whose flag or time it was", async (stage) => {
  const [{ ann, server }, bo] = [stage, await playMini(stage)];
  for (const round of ["D3-C3 B5-C5", "C3-C2 C5-C4", "D1-C1 C4-C3", "C1-D1 C3-D3", "D1-C1 D3-E3"]) {
    await ann.moves(() => ann.tapSquares(round.slice(0, 5).replace("-", " ")));
    await ann.moves(() => bo.send(`move ${round.slice(6)}`));
  }
  await ann.sees("You lost: your flag was taken");
  await ann.join(server.url, (await server.client("host seabattle seat=2 clock=0.1", "ready", "status")).reply.table);
  await ann.press("Ready");
  await ann.sees("You lost: your time ran out");
});

scenario(
  "an absent player's seat is freed, and later the win is claimed",
  async ({ ann, server }) => {
    await ann.host(["A friend"]);
    await server.client(`join ${ann.table} name=Bo`, "leave");
    await ann.press("Free the seat");
    await ann.reads("free seat", ".players");
    const cy = await server.client(`join ${ann.table} name=Cy`, "ready");
    await ann.sees("Cy is ready");
    await ann.press("Ready");
    await ann.fire();
    await cy.send("leave");
    await ann.reads(/Cy (is|has been) away/);
    await ann.press("Claim the win");
    await ann.sees("You win: Cy forfeited the game");
  },
  { flags: ["--max-absent", "1s"] },
);

scenario("a host cancels a table, a guest gives up a seat, and a guest is told of a cancellation", async ({ ann, server }) => {
  await ann.host(["A friend"], { "List the table": true });
  await ann.press("Cancel the table");
  await ann.reads("No table is listed");
  const bo = await server.client("host seabattle");
  const { table } = bo.reply;
  await ann.join(server.url, table);
  await ann.press("Give up your seat");
  await ann.sees("What is out there?");
  await ann.join(server.url, table);
  await bo.send("cancel");
  await ann.reads("The host has cancelled this table.");
  await ann.follow("Back to the start");
  await ann.sees("What is out there?");
  assert.equal(await ann.page.locator(".my-games").count(), 0);
});
