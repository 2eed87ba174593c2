// The Stripe double, as `cargo test` left it. Tests from this file's `test` get `stripe` and a
// `mailbox`, and a game that uses both.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { createInterface } from "node:readline";
import { expect } from "./fixtures.js";
import { test as base } from "./mail.js";

const PROGRAM = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug/examples/stripe-double");

class StripeDouble {
  settings;
  #process;

  async start() {
    this.#process = spawn(PROGRAM, { stdio: ["ignore", "pipe", "inherit"] });
    const [line] = await once(createInterface(this.#process.stdout), "line");
    this.settings = Object.fromEntries(line.split(" ").map((setting) => setting.split("=")));
  }

  async stop() {
    if (this.#process.kill()) await once(this.#process, "exit");
  }

  async sendWebhooksTo(server) {
    const reply = await fetch(`${this.settings.STRIPE_API_BASE}/v1/webhook_endpoints`, {
      method: "POST",
      headers: { authorization: `Bearer ${this.settings.STRIPE_SECRET_KEY}` },
      body: new URLSearchParams({ url: `${server.url}/premium/webhook` }),
    });
    expect(reply.status).toBe(200);
  }

  // Presses a button on the double's dashboard, in a tab of its own.
  async press(context, name) {
    const tab = await context.newPage();
    await tab.goto(this.settings.STRIPE_CHECKOUT_URL);
    await tab.getByRole("button", { name }).click();
    await expect(tab.getByRole("button", { name })).toBeHidden();
    await tab.close();
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from it.
  stripe: async ({}, use) => {
    const stripe = new StripeDouble();
    await stripe.start();
    await use(stripe);
    await stripe.stop();
  },

  settings: ({ stripe }, use) => use(stripe.settings),

  server: async ({ server, stripe }, use) => {
    await stripe.sendWebhooksTo(server);
    await use(server);
  },
});
