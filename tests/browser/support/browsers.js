// The system's own browsers, and the sizes at which the page is tried.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";

import { chromium, firefox } from "playwright-core";

export const SIZES = { desktop: { width: 1280, height: 800 }, phone: { width: 360, height: 700 } };

/** Where Firefox saves files. */
export const DOWNLOADS = mkdtempSync(join(tmpdir(), "downloads-"));
process.on("exit", () => rmSync(DOWNLOADS, { recursive: true, force: true }));

/** @param {string} variable @param {string[]} names */
function find(variable, ...names) {
  const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const program = process.env[variable] ?? onPath.find((path) => existsSync(path));
  if (!program) throw new Error(`put ${names[0]} on PATH, or name it in ${variable}`);
  return program;
}

export const BROWSERS = {
  chromium() {
    const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"];
    return chromium.launch({ executablePath: find("CHROMIUM", "chromium"), args });
  },
  /** Over WebDriver BiDi. Playwright 1.65 sends a command that Firefox ESR 153 lacks, so package.json stays below it. */
  firefox() {
    const firefoxUserPrefs = { "ui.prefersReducedMotion": 1, "dom.ipc.processPrelaunch.enabled": false };
    return firefox.launch({ channel: "moz-firefox", executablePath: find("FIREFOX", "firefox-esr", "firefox"), firefoxUserPrefs, downloadsPath: DOWNLOADS });
  },
};
