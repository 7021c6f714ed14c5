// A real server, a real Chromium, and the steps that a person takes on the page.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */

export const FOGLINE = process.env.FOGLINE ?? fileURLToPath(new URL("../../target/debug/fogline", import.meta.url));

/** Far longer than any step takes. It turns a hang into a failure. */
const TIMEOUT = 60_000;

/** Starts a program that prints `page at URL`. @param {string[]} words */
export async function startFogline(words) {
  const child = spawn(FOGLINE, words, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("page at ")) return { url: line.slice("page at ".length), stop };
  }
  throw new Error(`fogline ${words[0]} printed no address`);
}

/** A daemon on a folder of its own, which can be restarted at the same address. @param {string[]} flags */
export async function startServer(...flags) {
  const data = mkdtempSync(join(tmpdir(), "fogline-"));
  const serve = (/** @type {string} */ address) =>
    startFogline(["serve", "--listen", "127.0.0.1:0", "--http", address, "--data", data, "--log", "warn", ...flags]);
  let running = await serve("127.0.0.1:0");
  return {
    url: running.url,
    /** @param {() => Promise<unknown>} meanwhile */
    async restart(meanwhile) {
      await running.stop();
      await meanwhile().finally(async () => (running = await serve(new URL(running.url).host)));
    },
    async stop() {
      await running.stop();
      rmSync(data, { recursive: true });
    },
  };
}

export function startBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error("put chromium on PATH, or name it in CHROMIUM");
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
  return chromium.launch({ executablePath, args });
}

/** A person with a browser of their own: no storage is shared with another. */
export class Person {
  /** Every message that the server has sent. @type {string[]} */
  frames = [];
  /** Uncaught errors, breaches of the content policy, and requests to other sites. @type {string[]} */
  faults = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.headline = page.locator("h1");
    page.setDefaultTimeout(TIMEOUT);
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => this.frames.push(String(payload))));
    page.on("pageerror", (error) => this.faults.push(String(error.stack)));
    page.on("console", (message) => {
      if (message.type() === "error" && !message.text().startsWith("WebSocket connection")) this.faults.push(message.text());
    });
    page.on("request", (request) => /^(blob:)?https?:\/\/127\.0\.0\.1:/.test(request.url()) || this.faults.push(request.url()));
    page.on("dialog", (dialog) => (dialog.type() === "confirm" ? dialog.accept() : this.faults.push(dialog.message())));
  }

  /** @param {Browser} browser @param {string} url @param {BrowserContextOptions} [options] */
  static async open(browser, url, options = {}) {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", ...options });
    const person = new Person(await context.newPage());
    await person.page.goto(url);
    return person;
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** Waits for a headline, and gives it. @param {string | RegExp} text */
  sees(text) {
    return this.headline.filter({ hasText: text }).innerText();
  }

  /** @param {string} grid Its label. @param {string} square */
  cell(grid, square) {
    return this.page.getByRole("grid", { name: grid }).locator(`[data-square="${square}"]`);
  }

  /** The squares whose labels match. @param {string} grid @param {RegExp} label */
  async squares(grid, label) {
    const labels = await this.page.locator(`[aria-label="${grid}"] [role=gridcell]`).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
    return labels.filter((text) => label.test(text)).map((text) => text.split(",")[0]);
  }

  /**
   * Fills in the form for a new game, and starts it.
   * @param {string[]} choices The radio buttons to press.
   * @param {{name?: string, clock?: string, listed?: boolean, seat?: string, rules?: Record<string, string>}} [more]
   */
  async host(choices, { name = "", clock = "", listed = false, seat, rules = {} } = {}) {
    const { page } = this;
    for (const choice of choices) await page.getByRole("radio", { name: choice, exact: true }).check();
    await page.getByLabel("Your name").fill(name);
    await page.getByLabel("Clock").selectOption(clock);
    await page.getByLabel("List the table").setChecked(listed);
    await page.getByText("Seat and house rules").click();
    if (seat) await page.getByRole("radio", { name: seat }).check();
    await page.locator(".summary:not([aria-busy])").waitFor();
    for (const [key, value] of Object.entries(rules)) await page.getByLabel(key, { exact: true }).fill(value);
    await this.press("Start the game");
    await this.sees("Set up your side");
  }

  /** Does something that makes a move, and waits until the page shows it. @param {() => Promise<unknown>} action */
  async moves(action) {
    const newest = await this.page.evaluateHandle(() => document.querySelector(".log li"));
    await action();
    await this.page.waitForFunction((old) => document.querySelector(".log li") !== old, newest);
  }

  /** Waits for this person's turn, and says whether it came before the end. */
  async hasTurn() {
    return (await this.sees(/Your move| wins?$|A draw/)) === "Your move";
  }

  /** Fires at the first open square. */
  fire() {
    return this.moves(() => this.page.locator(".tracking-grid .active").first().click());
  }

  /** Moves the first piece that can move. @param {RegExp} [liked] The kind of square to prefer. */
  async advance(liked = /(Red|Blue).*legal move/) {
    await this.cell("Board", (await this.squares("Board", /can move/))[0]).click();
    const targets = [...(await this.squares("Board", liked)), ...(await this.squares("Board", /legal move/))];
    await this.moves(() => this.cell("Board", targets[0]).click());
  }

  /** @param {string} text */
  async paste(text) {
    const input = this.page.locator(".paste textarea");
    if (await input.isHidden()) await this.page.getByText("Paste a layout").click();
    await input.fill(text);
    await this.press("Use this layout");
  }

  /** Waits for a square with this label. @param {string} name */
  finds(name) {
    return this.page.getByRole("gridcell", { name }).first().waitFor();
  }

  async downloadRecord() {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.press("Download record")]);
    return download.path();
  }

  /** @param {Buffer} buffer */
  openRecord(buffer) {
    return this.page.locator("input[type=file]").setInputFiles({ name: "game.fog", mimeType: "text/plain", buffer });
  }
}
