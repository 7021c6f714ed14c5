// The page behind nginx with TLS, and what it shows when it is refused.

import { startNginx } from "../support/nginx.js";
import { SMALL_SEA } from "../support/samples.js";
import { scenario } from "../support/scenario.js";
import { startServer } from "../support/server.js";

/** @import { Stage } from "../support/scenario.js" */

/** The page's address behind nginx.conf. @param {Pick<Stage, "server" | "during">} stage @param {Record<string, string>} changes */
async function behindNginx({ server, during }, changes = {}) {
  const nginx = await during(startNginx("nginx.conf", { "127.0.0.1:3646": new URL(server.url).host, ...changes }));
  return `${nginx.url}fogline/`;
}

scenario("with TLS, under a path and on any port, a game is played and analysed, and the line is kept alive", async (stage) => {
  const { ann } = stage;
  await ann.page.goto(await behindNginx(stage));
  await ann.host(["Random"], SMALL_SEA);
  await ann.press("Ready");
  await ann.sees("Your move");
  const heard = (await ann.messages()).length;
  await ann.page.waitForFunction((from) => /** @type {any} */ (window).messages.includes('{"ok":true}', from), heard);
  await ann.fire();
  await ann.press("Analyse");
  await ann.sees("Fire at");
});

scenario(
  "each kind of refusal shows its reason",
  async (stage) => {
    const { ann, arrive, during } = stage;
    /** @type {[Record<string, string>, RegExp][]} */
    const faults = [
      [{ "proxy_set_header Host $host;": "" }, /A proxy must pass Host on/],
      [{ "proxy_set_header Upgrade $http_upgrade;": "" }, /must pass on the header Upgrade/],
    ];
    for (const [changes, reason] of faults) {
      await ann.page.goto(await behindNginx(stage, changes));
      await ann.reads(reason, "#offline");
    }
    const server = await during(startServer("--trusted-proxy", "127.0.0.1", "--max-per-address", "1"));
    const classmates = await behindNginx({ server, during }, { $proxy_add_x_forwarded_for: "192.0.2.1" });
    await ann.page.goto(classmates);
    await ann.sees("What is out there?");
    await (await arrive(classmates)).reads("your address has its 1 connections (--max-per-address)");
  },
  { sizes: ["desktop"] },
);

scenario(
  "with two servers, a link and a reload find theirs, and one game outlives the other's server",
  async ({ ann, arrive, during }) => {
    const [east, west] = [await startServer("--name", "east"), await during(startServer("--name", "west"))];
    const nginx = await during(startNginx("nginx-several.conf", { "10.0.0.1:3646": new URL(east.url).host, "10.0.0.2:3646": new URL(west.url).host }));
    const bo = await arrive(nginx.url);
    try {
      await ann.join(nginx.url, (await east.client("host seabattle")).reply.table);
      await bo.join(nginx.url, (await west.client("host seabattle")).reply.table);
      await ann.join(nginx.url, (await west.client("host seabattle")).reply.table);
      await ann.follow("New game");
      await ann.page.getByText("Not yet begun").nth(1).waitFor();
      await ann.tap(ann.page.locator(".my-games").getByRole("link", { name: "Go on" }).last());
      await ann.sees("Set up your side");
    } finally {
      await east.stop();
    }
    await ann.reads("Its proxy answers 502");
    await bo.reload();
    await bo.sees("Set up your side");
  },
  { sizes: ["desktop"] },
);
