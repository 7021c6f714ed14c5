// Runs each scenario in one browser, against a server of its own. The two browsers take opposite sizes
// for it (pairwise testing), or with ALL_SIZES set, each takes both.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { BROWSERS, SIZES } from "./browsers.js";
import { Person } from "./person.js";
import { startServer } from "./server.js";

/**
 * @typedef {object} Stage
 * @property {Person} ann She has the first screen open.
 * @property {Awaited<ReturnType<typeof startServer>>} server
 * @property {(url?: string) => Promise<Person>} arrive Someone with a browser of their own.
 * @property {<T extends {stop(): Promise<void>}>(starting: Promise<T>) => Promise<T>} during Stops it at the end.
 * @property {string} size
 * @property {string} browser
 */

/** @typedef {{flags?: string[], sizes?: string[]}} Options */

/** @type {[string, (stage: Stage) => Promise<void>, Options][]} */
const scenarios = [];

/** Tables take no seed, so it must hold for any deal. @param {string} name @param {(stage: Stage) => Promise<void>} steps @param {Options} [options] */
export const scenario = (name, steps, options = {}) => scenarios.push([name, steps, options]);

/** @param {keyof typeof BROWSERS} name */
export async function runScenarios(name) {
  const browser = await BROWSERS[name]();
  after(() => browser.close());
  for (const [size, viewport] of Object.entries(SIZES)) {
    for (const [index, [title, steps, { flags = [], sizes }]] of scenarios.entries()) {
      const isDue = process.env.ALL_SIZES || (index + Number(name === "firefox") + Number(size === "phone")) % 2 === 0;
      if (!(sizes?.includes(size) ?? isDue)) continue;
      test(`${name}, ${size}: ${title}`, async (context) => {
        /** @type {Person[]} */
        const people = [];
        context.after(() => Promise.all(people.map(({ page }) => page.context().close())));
        /** @type {Stage["during"]} */
        const during = async (starting) => {
          const started = await starting;
          context.after(() => started.stop());
          return started;
        };
        const server = await during(startServer(...flags));
        // Firefox makes no click of the touches that WebDriver sends.
        const arrive = async (url = server.url) => people[people.push(await Person.open(browser, url, viewport, size === "phone" && name === "chromium")) - 1];
        await steps({ ann: await arrive(), server, arrive, during, size, browser: name });
        assert.deepEqual(people.flatMap(({ faults }) => faults), []);
      });
    }
  }
}
