// The steps that a person takes on the page.

import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { DOWNLOADS } from "./browsers.js";

/** @import { Browser, Locator, Page, ViewportSize } from "playwright-core" */

/** Far longer than any step takes. It turns a hang into a failure. */
const TIMEOUT = Number(process.env.TIMEOUT ?? 60_000);

const DOUBLE_TAP_MILLISECONDS = 450;

/** What a browser says by itself of a server that is down, or that answers a probe. */
const NETWORK_NOISE = /^(WebSocket connection|Firefox can’t establish|The connection to ws|Failed to load resource: (net::|the server responded with a status of (40[35]|50)))/;

/** Runs in the page, since Firefox does not report a socket's messages. */
function recordMessages() {
  const messages = (Object.assign(window, { messages: /** @type {string[]} */ ([]) })).messages;
  window.WebSocket = class extends WebSocket {
    /** @param {string | URL} url */
    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => messages.push(data));
    }
  };
}

/** Watches the folder, since Playwright misses Firefox's event for a file that a script made. @param {() => Promise<void>} action */
async function savedBy(action) {
  const [before, deadline] = [readdirSync(DOWNLOADS), Date.now() + TIMEOUT];
  for (await action(); Date.now() < deadline; await sleep(20)) {
    const name = readdirSync(DOWNLOADS).find((each) => each.endsWith(".fog") && !before.includes(each));
    const text = name && readFileSync(join(DOWNLOADS, name), "utf8");
    if (name && text) return { path: join(DOWNLOADS, name), name, text };
  }
  throw new Error("no file was saved");
}

export class Person {
  /** Uncaught errors, breaches of the content policy, and requests to other sites. @type {string[]} */
  faults = [];
  /** @type {string[]} */
  #beforeReload = [];
  #hasTouch;
  #lastTap = { x: 0, y: 0, at: 0 };

  /** @param {Page} page @param {boolean} hasTouch */
  constructor(page, hasTouch) {
    this.page = page;
    this.#hasTouch = hasTouch;
    page.setDefaultTimeout(TIMEOUT);
    // Firefox reports a rejection even if the page has handled its event.
    page.on("pageerror", (error) => error.message.includes("the connection has closed") || NETWORK_NOISE.test(error.stack ?? "") || this.faults.push(String(error.stack || error.message)));
    page.on("console", (message) => message.type() === "error" && !NETWORK_NOISE.test(message.text()) && this.faults.push(message.text()));
    page.on("request", (request) => /^(blob:)?https?:\/\/127\.0\.0\.1:/.test(request.url()) || this.faults.push(request.url()));
    page.on("dialog", (dialog) => this.faults.push(dialog.message()));
  }

  /** With no storage in common with anyone. @param {Browser} browser @param {string} url @param {ViewportSize} viewport @param {boolean} hasTouch */
  static async open(browser, url, viewport, hasTouch) {
    const context = await browser.newContext({ viewport, hasTouch, reducedMotion: "reduce", ignoreHTTPSErrors: true });
    await context.addInitScript(recordMessages);
    const person = new Person(await context.newPage(), hasTouch);
    await person.page.goto(url);
    return person;
  }

  async inAnotherTab(url = this.page.url()) {
    const tab = Object.assign(new Person(await this.page.context().newPage(), this.#hasTouch), { faults: this.faults });
    await tab.page.goto(url);
    return tab;
  }

  async reload() {
    this.#beforeReload = await this.messages();
    await this.page.reload();
  }

  /** From now until a reload, the browser stores nothing more. */
  fillStorage() {
    return this.page.evaluate(() => {
      Storage.prototype.setItem = () => {
        throw new DOMException("full", "QuotaExceededError");
      };
    });
  }

  /** All that the server has sent. @returns {Promise<string[]>} */
  async messages() {
    return [...this.#beforeReload, ...(await this.page.evaluate("window.messages"))];
  }

  /** The id of the table that is open. */
  get table() {
    return new URL(this.page.url()).hash.split("/")[2];
  }

  /** With a finger or the mouse. @param {Locator} target */
  async tap(target) {
    if (!this.#hasTouch) return target.click();
    // Two quick taps in one place are a double tap, which the page takes for one.
    await target.scrollIntoViewIfNeeded();
    const [box, last] = [await target.boundingBox(), this.#lastTap];
    const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2] : [0, 0];
    if (Math.hypot(x - last.x, y - last.y) < 25) await sleep(last.at + DOUBLE_TAP_MILLISECONDS - Date.now());
    await target.tap();
    this.#lastTap = { x, y, at: Date.now() };
  }

  /** @param {string | RegExp} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.tap(this.button(name));
  }

  /** @param {string | RegExp} name */
  follow(name) {
    return this.tap(this.page.getByRole("link", { name, exact: true }).first());
  }

  /** @param {string[]} names Of radio buttons. */
  async choose(...names) {
    for (const name of names) await this.page.getByRole("radio", { name, exact: true }).check();
  }

  /** Opens a panel, unless it is. @param {string} title */
  async unfold(title) {
    const summary = this.page.locator("summary", { hasText: title });
    if (!(await summary.evaluate((element) => element.closest("details")?.open))) await this.tap(summary);
  }

  /** Waits for a headline, and gives it. @param {string | RegExp} text */
  sees(text) {
    return this.page.locator("h1").filter({ hasText: text }).innerText();
  }

  /** Waits until a text can be seen. @param {string | RegExp} text @param {string} [within] A selector. */
  reads(text, within = "body") {
    return this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  /** Waits for squares with these labels. @param {(string | RegExp)[]} names */
  async finds(...names) {
    for (const name of names) await this.page.getByLabel(name).and(this.page.locator("[role=gridcell]")).first().waitFor();
  }

  /** Waits until a review is whole, as what is below it moves while it grows. */
  seesReview() {
    return this.reads("Skill is what the moves gave up");
  }

  /** Waits until nothing waits for the server. */
  settles() {
    return this.page.locator("html:not(:has([aria-busy]))").waitFor();
  }

  /** @param {string} square @param {string} grid Its label. */
  cell(square, grid = "Board") {
    return this.page.locator(`[aria-label="${grid}"] [data-square="${square}"]`);
  }

  /** @param {string} squares With spaces between them. @param {string} [grid] */
  async tapSquares(squares, grid) {
    for (const square of squares.split(" ")) await this.tap(this.cell(square, grid));
  }

  /** @param {string} from @param {string} to @param {string} [grid] */
  async drag(from, to, grid) {
    await this.page.getByRole("grid", { name: grid ?? "Board" }).evaluate((element) => element.scrollIntoView({ block: "center" }));
    await this.cell(from, grid).dragTo(this.cell(to, grid));
  }

  /** Each square's label. @param {string} grid */
  labels(grid = "Board") {
    return this.page.locator(`[aria-label="${grid}"] [role=gridcell]`).evaluateAll((cells) => cells.map((cell) => cell.ariaLabel ?? ""));
  }

  /** The squares whose labels match. @param {RegExp} label @param {string} [grid] */
  async squares(label, grid) {
    return (await this.labels(grid)).filter((text) => label.test(text)).map((text) => text.split(",")[0]);
  }

  /** Whether all of it is on the screen. @param {string} selector */
  hasInSight(selector) {
    return this.page.locator(selector).first().evaluate((element) => {
      const { top, left, bottom, right, height } = element.getBoundingClientRect();
      return height > 0 && top >= 0 && left >= 0 && bottom <= innerHeight && right <= innerWidth;
    });
  }

  /**
   * Fills in the form for a new game, and starts it.
   * @param {string[]} choices The radio buttons to press.
   * @param {Record<string, string | boolean>} [fields] By their labels.
   */
  async host(choices, fields = {}) {
    await this.fillIn(choices, fields);
    await this.press("Start the game");
    await this.sees("Set up your side");
  }

  /** @param {string[]} choices @param {Record<string, string | boolean>} fields */
  async fillIn(choices, fields) {
    for (const name of choices) await this.choose(name).then(() => this.settles());
    for (const [label, value] of Object.entries(fields)) {
      const control = this.page.getByLabel(label);
      if (await control.isHidden()) await this.unfold("House rules");
      if (typeof value === "boolean") await control.setChecked(value);
      else await (label === "Clock" ? control.selectOption(value) : control.fill(value));
      await this.settles();
    }
  }

  /** Joins a table that a client has opened. @param {string} url The page's. @param {string} table */
  async join(url, table) {
    await this.page.goto(`${url}#/table/${table}`);
    await this.press("Join the game");
    await this.sees("Set up your side");
  }

  /** Does something that makes a move, and waits until the page shows it. @param {() => Promise<unknown>} action */
  async moves(action) {
    const newest = await this.page.evaluateHandle(() => document.querySelector(".log li"));
    await action();
    await this.page.waitForFunction((old) => document.querySelector(".log li") !== old && !document.querySelector(".stage[aria-busy]"), newest);
  }

  /** Waits for this person's turn, and says whether it came before the end. */
  async hasTurn() {
    return (await this.sees(/^Your move|(wins?|lost|draw): /)) === "Your move";
  }

  /** Fires at the first open square. */
  fire() {
    return this.moves(() => this.tap(this.page.locator(".tracking-grid .active").first()));
  }

  /** Moves the first piece that can move. @param {RegExp} [liked] The kind of square to prefer. */
  async advance(liked = /(Red|Blue).*legal move/) {
    await this.tapSquares((await this.squares(/can move/))[0]);
    const [target] = [...(await this.squares(liked)), ...(await this.squares(/legal move/))];
    await this.moves(() => this.tapSquares(target));
  }

  async resign() {
    await this.press("Resign");
    await this.press("Yes, resign");
  }

  /** @param {string} text */
  async paste(text) {
    await this.unfold("Paste or copy a layout");
    await this.page.locator(".paste textarea").fill(text);
    await this.press("Use this layout");
    await this.settles();
  }

  /** Types a request in the protocol's panel. @param {string} line */
  async type(line) {
    if (await this.page.getByLabel("Request").isHidden()) await this.press("Protocol");
    await this.page.getByLabel("Request").fill(line);
    await this.press("Send");
  }

  async download(button = "Download record") {
    const press = () => this.tap(this.button(button).first());
    if (this.page.context().browser()?.browserType().name() === "firefox") return savedBy(press);
    const [download] = await Promise.all([this.page.waitForEvent("download"), press()]);
    const path = await download.path();
    return { path, name: download.suggestedFilename(), text: readFileSync(path, "utf8") };
  }

  /** @param {string | Buffer} content */
  openFile(content, name = "game.fog") {
    return this.page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
  }
}
