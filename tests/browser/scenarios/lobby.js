// The first screen and an invitation: what they say, and what they remember.

import assert from "node:assert/strict";

import { startRelay } from "../support/relay.js";
import { SMALL_SEA } from "../support/samples.js";
import { scenario } from "../support/scenario.js";

scenario("the goal and what is special are said before the first move, and all the rules are at hand", async ({ ann }) => {
  await ann.host(["Sea Battle", "Russian"]);
  for (const rule of ["Sink the enemy’s hidden fleet", "Ships may not touch", "Whoever hits a ship fires again"]) await ann.reads(rule, ".briefing");
  await ann.follow("New game");
  await ann.host(["Salvo"], { "A square may be fired at twice": true });
  for (const rule of ["5 at first", "House rule: A square may be fired at again"]) await ann.reads(rule, ".briefing");
  await ann.press("Ready");
  await ann.reads("Aim 5 shots");
  await ann.unfold("The rules");
  await ann.reads("A ship is named when it sinks.");
  await ann.unfold("The signs");
  await ann.reads("The last shot");
});

scenario("solo offers only what can be played, and tells its goal", async ({ ann }) => {
  await ann.fillIn(["Stratego", "Mini", "Blue", "A friend", "Solo"], {});
  for (const name of ["Blue", "A friend", "Easy"]) assert.equal(await ann.page.getByRole("radio", { name }).count(), 0);
  await ann.host([]);
  for (const rule of ["Capture the enemy’s flag", "Blue never moves"]) await ann.reads(rule, ".briefing");
  await ann.press("Ready");
  await ann.sees("Your move");
});

scenario("house rules are in words and are kept, and a fault is beside its field", async ({ ann }) => {
  const size = ann.page.getByLabel("Columns by rows");
  await ann.fillIn(["Sea Battle", "Hard"], { "Your name": "Ann", Clock: "300+5", "Ships may touch": false, "Columns by rows": "80x8" });
  await ann.press("Start the game");
  await size.and(ann.page.locator(":focus[aria-invalid=true]")).waitFor();
  await ann.reads(/^This must be columns by rows/, `#${await size.getAttribute("aria-describedby")}`);
  await size.fill("9x9");
  await ann.choose("Stratego", "Sea Battle", "Classic");
  await ann.reload();
  await ann.reads("Custom: The grid is 9 by 9. Ships may not touch");
  await ann.host([], { "List the table": true });
  await ann.reads("Sea Battle · Custom", ".status");
  await ann.press("Ready");
  await ann.resign();

  await ann.tap(ann.page.locator("main").getByRole("link", { name: "New game" }));
  for (const list of [".tables", ".my-games"]) await ann.reads("Sea Battle · Custom", list);
  const chosen = await ann.page.locator("form.new-game").evaluate((form) => [...new FormData(/** @type {HTMLFormElement} */ (form)).values()].join());
  assert.deepEqual([chosen, await size.inputValue(), await ann.page.getByLabel("Your name").inputValue()], ["seabattle,classic,engine,hard,300+5,1,on", "9x9", "Ann"]);
  await ann.press("Back to the usual rules");
  await ann.reads("Five ships, and a sink names the ship.");
});

scenario(
  "a double click starts one game, and a refusal stays where it happened",
  async ({ ann, server, during }) => {
    const relay = await during(startRelay(server.url));
    await ann.page.goto(relay.url);
    await ann.fillIn(["A friend"], {});
    await relay.hold(() => ann.button("Start the game").dblclick());
    await ann.sees("Set up your side");
    assert.equal((await ann.messages()).filter((message) => /"token"|"error"/.test(message)).length, 1);
    await ann.inAnotherTab(relay.url).then(async (tab) => {
      await tab.press("Start the game");
      await tab.reads(/^The server is busy\. [^-]*$/, "form .notice");
      await tab.follow("Analysis");
      await tab.sees("Analysis board");
      assert.equal(await tab.page.getByText("busy").count(), 0);
    });
  },
  { flags: ["--max-tables-per-address", "1"] },
);

scenario("an invitation shows the terms and who is ready, and leads its own guest back to the seat", async ({ ann, server }) => {
  const bo = await server.client("host seabattle variant=classic name=Bo clock=180+2 assist=yes again=yes");
  const invitation = `${server.url}#/table/${bo.reply.table}`;
  await ann.page.goto(invitation);
  for (const text of ["Bo is setting up", "3 min + 2 s", "Hints and odds are allowed", "House rule: Whoever hits a ship fires again"]) await ann.reads(text);
  await bo.send("ready");
  await ann.reads("Bo is ready");
  await ann.press("Join the game");
  await ann.sees("Set up your side: Bo is ready");

  await ann.follow("New game");
  await ann.host(["A friend"]);
  const seat = ann.page.url();
  const tab = await ann.inAnotherTab(await ann.page.getByLabel("Link to this table").inputValue());
  await tab.sees("Set up your side");
  assert.equal(tab.page.url(), seat);
  await tab.reads("free seat");
});

scenario("the list marks a table with nobody at it, and can show only open ones", async ({ ann, server }) => {
  await server.client("host seabattle name=Gone", "leave", "host seabattle name=Busy opponent=engine", "ready");
  await server.client("host stratego name=Waiting");
  await ann.reload();
  const rows = ann.page.locator(".tables li small");
  await rows.first().waitFor();
  assert.deepEqual(await rows.allInnerTexts(), ["Waiting", "Busy and engine", "Nobody is here · Gone"]);
  await ann.page.getByLabel("Only open ones").check();
  await ann.reload();
  await rows.first().waitFor();
  assert.deepEqual(await rows.allInnerTexts(), ["Waiting", "Nobody is here · Gone"]);

  await server.client(...Array(4).fill(["host seabattle", "leave"]).flat());
  await ann.reload();
  await ann.button("Older").press("Enter");
  await ann.page.locator(".tables ul:focus", { hasText: "Gone" }).waitFor();
});

scenario("my games have their results, also one that ended unseen and one that release 1.0 stored", async ({ ann, server }) => {
  const { table, token } = (await server.client("host stratego opponent=engine")).reply;
  const tickets = [{ table, seat: 1, token, title: "Stratego · Solo", against: "the engine (hard)" }, { table: "t99", seat: 1, token: "0".repeat(32), title: "Lost", against: "a friend", result: "A draw" }];
  await ann.page.evaluate((text) => localStorage.setItem("fogline.tickets", text), JSON.stringify(tickets));
  await ann.host(["A friend"], SMALL_SEA);
  const bo = await server.client(`join ${ann.table} name=Bo`, "ready");
  await ann.sees("Bo is ready");
  await ann.press("Ready");
  await ann.sees("Your move");
  await ann.follow("New game");
  await ann.reads("Your move", ".my-games");
  await bo.send("resign");

  await ann.follow("All games and setups");
  await ann.sees("My games and setups");
  for (const text of ["You win: Bo resigned", "Not yet begun", "A draw. No longer on the server"]) await ann.reads(text, ".my-games");
  await ann.press("Remove");
  assert.match((await ann.download("Download")).text, /^resign seat=2$/m);
  await ann.follow("Review");
  await ann.sees("wins: Bo resigned");
  await ann.seesReview();
  await ann.follow("Play again");
  await ann.button("Rematch").waitFor();
  await ann.page.goBack();
  await ann.page.goBack();
  await ann.follow("Go on");
  await ann.sees("Set up your side");
});

scenario(
  "a seat that was freed gives no stranger's result, and can be taken again",
  async ({ ann, server }) => {
    const evict = async () => {
      const host = await server.client("host seabattle");
      const { table } = host.reply;
      await ann.join(server.url, table);
      await ann.follow("Analysis");
      while ((await host.send("status")).claim !== 0) await ann.page.waitForTimeout(20);
      await host.send("claim");
      return table;
    };
    await server.client(`join ${await evict()}`, "resign");
    await ann.follow("New game");
    await ann.reads("No longer on the server");
    await ann.join(server.url, await evict());
  },
  { flags: ["--max-absent", "10ms"] },
);

scenario("a browser that stores nothing more says what a reload would lose, and damaged storage is named", async ({ ann }) => {
  await ann.sees("What is out there?");
  await ann.fillStorage();
  await ann.host([]);
  await ann.reads("a reload would lose your seat");
  await ann.unfold("My setups");
  await ann.page.getByLabel("A name for this setup").fill("Mine");
  await ann.press("Save");
  await ann.reads("only until the page is reloaded");
  await ann.button("Use").waitFor();

  await ann.page.evaluate(() => (localStorage["fogline.tickets"] = "{}"));
  await Promise.all([ann.page.waitForEvent("pageerror", (error) => error.message.includes("is not a function")), ann.reload()]);
  await ann.reads("clearing the site’s data");
  ann.faults = ann.faults.filter((fault) => !fault.includes("is not a function"));
});
