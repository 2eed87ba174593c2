import { expect, expectSound, logIn, SCREENS, signUp } from "./support/fixtures.js";
import { playUntil, startRun } from "./support/play.js";
import { test } from "./support/stripe.js";

const PAGES = ["/", "/play", "/codex", "/leaderboard", "/profile", "/premium", "/help"];

const click = (page, role, name) => page.getByRole(role, { name }).click();
const heading = (page) => page.getByRole("heading", { level: 1 });

async function heroLevel(page, runUrl) {
  const reply = await page.request.get(runUrl.replace("/runs/", "/api/v1/runs/"));
  return (await reply.json()).view.hero.level;
}

for (const viewport of SCREENS) {
  test.describe(`at ${viewport.width} px`, () => {
    test.use({ viewport });

    test("a guest at the free limit pays, and the same hero goes on", async ({ page, mailbox }) => {
      await startRun(page);
      await playUntil(page, () => page.getByText("You have reached the free limit").isVisible());
      const run = page.url();
      expect(await heroLevel(page, run)).toBe(2);
      await page.locator(".offer").getByRole("link", { name: "Upgrade" }).click();
      await expect(page.locator(".price")).toContainText("US$4.99");
      await expectSound(page, "premium-guest");

      await click(page, "link", "Sign up to buy");
      await signUp(page, "Ada");
      await expect(page).toHaveURL("/premium");
      await expectSound(page, "premium-unconfirmed");
      await mailbox.confirm(page, "ada@example.com");
      await click(page, "link", "See premium");
      await expectSound(page, "premium-buy");

      await click(page, "button", "Buy premium");
      await click(page, "button", "Use a card that is declined");
      await expect(page.getByRole("alert")).toContainText("declined");
      await click(page, "button", "Pay by card");
      await expect(heading(page)).toHaveText("Premium is yours");
      await expectSound(page, "premium-success");

      await click(page, "link", "Continue your run");
      await expect(page).toHaveURL(run);
      await playUntil(page, async () => (await heroLevel(page, run)) > 2);
      await expect(page).toHaveURL(run);
      for (const path of [run, ...PAGES]) {
        await page.goto(path);
        await expect(page.locator('a[href^="/premium"], .offer'), path).toHaveCount(0);
        await expect(page.locator("body"), path).not.toContainText(/Upgrade|Unlock|Buy premium/);
      }
      await mailbox.letter("ada@example.com", /Premium is yours/);
      expect(mailbox.letters().filter(({ subject }) => /Premium/.test(subject))).toHaveLength(1);
    });

    test.describe("when things go less well", () => {
      test.use({ expectedErrors: /503/ });

      test("the buyer and the admin can see how they stand", async ({ page, server, stripe }) => {
        const elsewhere = (name) => stripe.press(page.context(), name);
        server.createUser("Root", "--admin");
        await logIn(page, "Root");
        await page.goto("/premium");
        await click(page, "button", "Buy premium");
        await click(page, "link", "Cancel");
        await expect(heading(page)).toHaveText("Checkout cancelled");
        await expectSound(page, "premium-cancelled");

        await click(page, "link", "See premium again");
        await elsewhere("Begin an outage");
        await click(page, "button", "Buy premium");
        await expect(page.getByRole("alert")).toContainText("Nothing is lost");
        await expectSound(page, "premium-outage");
        await elsewhere("End the outage");

        await click(page, "button", "Buy premium");
        await click(page, "button", "Pay by slow bank debit");
        await expect(heading(page)).toHaveText("Your payment is on its way");
        await expectSound(page, "premium-pending");
        await elsewhere("Let the debit clear");
        await click(page, "link", "Check again");
        await expect(heading(page)).toHaveText("Premium is yours");

        await elsewhere("Open a dispute");
        await page.goto("/admin/orders");
        await expect(page.locator(".needs-attention")).toContainText("A payment is disputed");
        await expectSound(page, "admin-orders");
        await click(page, "button", "Mark as handled");
        await expect(page.getByRole("status")).toContainText("handled");
        await expect(page.locator(".needs-attention")).toHaveCount(0);
      });
    });
  });
}

test.describe("with scripts off", () => {
  test.use({ javaScriptEnabled: false });

  test("premium is bought by plain forms", async ({ page, server }) => {
    server.createUser("Ada");
    await logIn(page, "Ada");
    await page.goto("/premium");
    await click(page, "button", "Buy premium");
    await click(page, "button", "Pay by card");
    await expect(heading(page)).toHaveText("Premium is yours");
  });
});
