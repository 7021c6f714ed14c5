// The real program: as a server, as a client of one, and on a pipe.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

import { freePort } from "./ports.js";

export const FOGLINE = process.env.FOGLINE ?? fileURLToPath(new URL("../../../target/debug/fogline", import.meta.url));

/** Starts a program that prints `page at URL`. @param {string[]} words */
export async function startFogline(words) {
  const child = spawn(FOGLINE, words, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  let lines = "127.0.0.1:0";
  for await (const line of createInterface(child.stdout)) {
    if (line.startsWith("listening on ")) lines = line.slice("listening on ".length);
    if (line.startsWith("page at ")) return { url: line.slice("page at ".length), lines, stop };
  }
  throw new Error(`fogline ${words[0]} printed no address`);
}

/** A daemon on a folder of its own, which can be restarted at the same address. @param {string[]} flags */
export async function startServer(...flags) {
  const data = mkdtempSync(join(tmpdir(), "fogline-"));
  const serve = (/** @type {string} */ address) => startFogline(["serve", "--listen", "127.0.0.1:0", "--http", address, "--data", data, "--log", "warn", ...flags]);
  let running = await serve(`127.0.0.1:${await freePort()}`);
  return {
    url: running.url,
    /** A client of the line port, which has sent these requests. @param {string[]} requests */
    async client(...requests) {
      const client = new Client(running.lines);
      await client.send("set format=json", ...requests);
      return client;
    },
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

/** The other player, where a second browser would show nothing more. */
export class Client {
  /** The last reply. @type {any} */
  reply;
  #socket;
  #lines;

  /** @param {string} address */
  constructor(address) {
    const { hostname, port } = new URL(`tcp://${address}`);
    this.#socket = connect(Number(port), hostname).on("error", () => {});
    this.#lines = createInterface(this.#socket)[Symbol.asyncIterator]();
  }

  /** Each must succeed. @param {string[]} requests */
  async send(...requests) {
    for (const request of requests) {
      this.#socket.write(`${request}\n`);
      do this.reply = JSON.parse((await this.#lines.next()).value);
      while (!("ok" in this.reply));
      assert.ok(this.reply.ok, `${request}: ${this.reply.message}`);
    }
    return this.reply;
  }
}

/** The reply to the last of some requests, on a pipe. @param {string[]} requests */
export function replyTo(...requests) {
  const replies = execFileSync(FOGLINE, ["--json", "--strict"], { input: requests.join("\n"), encoding: "utf8" });
  return JSON.parse(replies.trim().split("\n").at(-1) ?? "");
}

/** The record of a game that the program plays. @param {string[]} requests @returns {string} */
export const recordAfter = (...requests) => replyTo(...requests, "record").text.join("\n");
