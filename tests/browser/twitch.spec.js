import { once } from "node:events";
import { createServer } from "node:http";
import { test as base, expect, expectSound, logIn, SCREENS } from "./support/fixtures.js";

// The server's tests cover the chat. Here Twitch is set up but down, and the page must not mind.
const test = base.extend({
  settings: async ({ settings }, use) => {
    const down = createServer((_, response) => response.writeHead(503).end());
    await once(down.listen(0, "127.0.0.1"), "listening");
    const host = `127.0.0.1:${down.address().port}`;
    await use({
      ...settings,
      TWITCH_CHANNEL: "pieland",
      TWITCH_CLIENT_ID: "id",
      TWITCH_CLIENT_SECRET: "secret",
      TWITCH_REFRESH_TOKEN: "token",
      TWITCH_CHAT_URL: `irc://${host}`,
      TWITCH_API_BASE: `http://${host}`,
      TWITCH_AUTH_BASE: `http://${host}`,
    });
    down.close();
  },
});

test("a player finds the code that links their Twitch name", async ({ page, server }) => {
  server.createUser("Ada");
  await logIn(page, "Ada");
  await page.goto("/account");
  await page.getByRole("link", { name: "Link or unlink" }).click();
  await page.getByRole("button", { name: "Get a code" }).click();
  await expect(page.getByLabel("Send this in that chat")).toHaveValue(/^!link \S+$/);
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    await expectSound(page, "twitch-code");
  }
});
