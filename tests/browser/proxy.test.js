// The page behind nginx with TLS, and what it shows when it is refused.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { startNginx } from "./nginx.js";
import { Person, startBrowser, startServer } from "./support.js";

/** @import { TestContext } from "node:test" */

const browser = await startBrowser();
after(() => browser.close());

/** @template {{stop(): Promise<void>}} T @param {TestContext} context @param {Promise<T>} starting */
async function during(context, starting) {
  const started = await starting;
  context.after(() => started.stop());
  return started;
}

/** @param {TestContext} context @param {string} url */
async function arrive(context, url) {
  const person = await Person.open(browser, url, { ignoreHTTPSErrors: true });
  context.after(() => person.page.context().close());
  return person;
}

/** The page's address behind nginx.conf. @param {TestContext} context @param {Record<string, string>} changes @param {string[]} flags */
async function behindNginx(context, changes = {}, ...flags) {
  const server = await during(context, startServer(...flags));
  const nginx = await during(context, startNginx("nginx.conf", { "127.0.0.1:3646": new URL(server.url).host, ...changes }));
  return `${nginx.url}fogline/`;
}

/** @param {Person} person @param {string | RegExp} text */
const isTold = (person, text) => person.page.locator("#offline").filter({ hasText: text }).waitFor();

test("under a path and on any port, a game is played and the page keeps its line alive", async (context) => {
  const url = await behindNginx(context);
  const ann = await arrive(context, "about:blank");
  await ann.page.clock.install();
  await ann.page.goto(url);
  await ann.host(["Sea Battle", "Classic", "Easy"]);
  await ann.press("Ready");
  await ann.sees("Your move");
  await ann.page.clock.fastForward(21_000);
  await ann.fire();
  assert.ok(ann.frames.some((frame) => frame.includes("keep-alive")));
  assert.deepEqual(ann.faults, []);
});

test("each kind of refusal shows its reason", async (context) => {
  /** @type {[Record<string, string>, RegExp][]} */
  const faults = [
    [{ "proxy_set_header Host $host;": "" }, /cannot be loaded.*A proxy must pass Host on/s],
    [{ "proxy_set_header Upgrade $http_upgrade;": "" }, /must pass on the header Upgrade/],
  ];
  for (const [changes, reason] of faults) await isTold(await arrive(context, await behindNginx(context, changes)), reason);

  const classmates = await behindNginx(context, { $proxy_add_x_forwarded_for: "192.0.2.1" }, "--trusted-proxy", "127.0.0.1", "--max-per-address", "1");
  await (await arrive(context, classmates)).page.getByLabel("Your name").waitFor();
  await isTold(await arrive(context, classmates), "your address has its 1 connections (--max-per-address)");
});

test("with two servers, a link and a reload find theirs, and one game outlives the other's server", async (context) => {
  const [east, west] = [await startServer("--name", "east"), await during(context, startServer("--name", "west"))];
  const hosts = { "10.0.0.1:3646": new URL(east.url).host, "10.0.0.2:3646": new URL(west.url).host };
  const nginx = await during(context, startNginx("nginx-several.conf", hosts));
  const guests = [];
  try {
    for (const server of [east, west]) {
      const host = await arrive(context, server.url);
      await host.host(["Sea Battle", "A friend"]);
      const { hash } = new URL(await host.page.getByLabel("Link to this table").inputValue());
      const guest = await arrive(context, nginx.url + hash);
      await guest.press("Join the game");
      await guest.sees("Set up your side");
      guests.push(guest);
    }
  } finally {
    await east.stop();
  }
  await isTold(guests[0], "Its proxy answers 502");
  await guests[1].page.reload();
  await guests[1].sees("Set up your side");
});
