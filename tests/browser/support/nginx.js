// The real nginx, with a recipe of spec/deploy and a certificate of its own.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { freePort } from "./ports.js";

/** @param {number} port */
async function isListening(port) {
  const socket = connect(port, "127.0.0.1");
  return once(socket, "connect").then(() => socket.destroy() && true, () => false);
}

/** @param {string} recipe @param {Record<string, string>} changes What to replace in it. */
export async function startNginx(recipe, changes) {
  const [folder, port] = [mkdtempSync(join(tmpdir(), "nginx-")), await freePort()];
  const keys = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout privkey.pem -out fullchain.pem";
  execFileSync("openssl", keys.split(" "), { cwd: folder, stdio: "ignore" });
  let site = readFileSync(new URL(`../../../spec/deploy/${recipe}`, import.meta.url), "utf8");
  for (const [old, replacement] of Object.entries({ ...changes, "listen 443": `listen 127.0.0.1:${port}`, "/etc/fogline": folder })) {
    if (!site.includes(old)) throw new Error(`${recipe} has no ${old}`);
    site = site.split(old).join(replacement);
  }
  const paths = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path ${folder}/${name};`).join(" ");
  writeFileSync(join(folder, "nginx.conf"), `daemon off; pid ${folder}/pid; events {} http { access_log off; proxy_buffering off; ${paths}\n${site} }`);
  const child = spawn("nginx", ["-e", join(folder, "log"), "-c", join(folder, "nginx.conf")], { stdio: "inherit" });
  const exited = once(child, "exit");
  while (!(await isListening(port))) {
    if (child.exitCode !== null) throw new Error(readFileSync(join(folder, "log"), "utf8"));
    await sleep(20);
  }
  return {
    url: `https://127.0.0.1:${port}/`,
    async stop() {
      child.kill();
      await exited;
      rmSync(folder, { recursive: true });
    },
  };
}
