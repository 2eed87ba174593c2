// A real SMTP server, aiosmtpd, on a loopback port. Tests from this file's `test` get a `mailbox`,
// and a game that sends its mail there.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test as base, expect } from "./fixtures.js";
import { Server } from "./server.js";

const HOST = "127.0.0.1";
const PATIENCE = { timeout: 30_000 };

class Mailbox {
  #folder = mkdtempSync(join(tmpdir(), "emberwake-mail-"));
  #port;
  #process;

  get settings() {
    return {
      SMTP_URL: `smtp://${HOST}:${this.#port}`,
      EMBERWAKE_MAIL_FROM: "Emberwake <game@game.example>",
    };
  }

  // A restart takes the same port.
  async start() {
    this.#port ??= await freePort();
    const handler = ["--class", "letterbox.Letterbox", this.#folder];
    const env = { ...process.env, PYTHONPATH: "tests/smtp", PYTHONDONTWRITEBYTECODE: "1" };
    const listen = ["--nosetuid", "--listen", `${HOST}:${this.#port}`];
    this.#process = spawn("aiosmtpd", [...listen, ...handler], { env, stdio: "inherit" });
    await expect(async () => {
      const socket = connect(this.#port, HOST);
      await once(socket, "data");
      socket.end();
    }).toPass(PATIENCE);
  }

  async stop() {
    if (this.#process.kill()) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.#folder, { recursive: true });
  }

  // All that has arrived, oldest first, as { to, subject, headers, text, html, links }.
  letters() {
    const files = readdirSync(this.#folder).filter((name) => name.endsWith(".json"));
    return files.sort().map((name) => JSON.parse(readFileSync(join(this.#folder, name), "utf8")));
  }

  // Waits for a letter to `to` whose subject matches.
  async letter(to, subject) {
    const find = () => this.letters().findLast((one) => one.to === to && subject.test(one.subject));
    await expect.poll(find, PATIENCE).toBeDefined();
    return find();
  }

  async confirm(page, address) {
    await page.goto((await this.letter(address, /Confirm/)).links[0]);
    await page.getByRole("button", { name: "Confirm my address" }).click();
    await page.waitForURL("/confirmed");
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  mailbox: async ({}, use) => {
    const mailbox = new Mailbox();
    await mailbox.start();
    await use(mailbox);
    await mailbox.dispose();
  },

  server: async ({ settings, mailbox }, use) => {
    const server = new Server({ ...mailbox.settings, ...settings });
    await server.start();
    await use(server);
    await server.dispose();
  },
});

async function freePort() {
  const probe = createServer().listen(0, HOST);
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}
