import { expect, test } from "./support/fixtures.js";
import { playUntil, press, startRun, version } from "./support/play.js";

const showsVersion = (page, number) =>
  expect(page.locator("#stage")).toHaveAttribute("data-version", String(number));

test("the keyboard alone picks a hero and fights, and quick presses are not lost", async ({
  page,
}) => {
  await page.goto("/play/gauntlet");
  const hero = page.getByRole("button", { name: "Play as Brannoc" });
  while (!(await hero.evaluate((button) => button === document.activeElement))) {
    await page.keyboard.press("Tab");
  }
  await page.keyboard.press("Enter");
  await page.waitForURL(/runs/);
  await page.keyboard.press("Digit2");
  await page.keyboard.press("Numpad2");
  await showsVersion(page, 3);

  await page.locator("#move-guard").focus();
  await page.keyboard.press("Enter");
  await showsVersion(page, 4);
  await expect(page.locator("#move-guard")).toBeFocused();
});

test("another tab and a watcher keep up", async ({ page, context, browser }) => {
  await startRun(page);
  const [tab, watcher] = [await context.newPage(), await browser.newPage()];
  for (const other of [tab, watcher]) await other.goto(page.url());
  await expect(watcher.locator("#move-attack")).toBeDisabled();
  await press(page, "#move-guard");
  for (const other of [tab, watcher]) {
    await showsVersion(other, 2);
    await expect(other.getByRole("log")).toHaveText(await page.getByRole("log").innerText(), {
      useInnerText: true,
    });
  }
  await watcher.close();
});

test.describe("when requests fail", () => {
  test.use({ expectedErrors: /Failed to load resource/ });

  test("a stale tab is refused and catches up", async ({ page, context }) => {
    await startRun(page);
    const stale = await context.newPage();
    // With its timers stopped, it cannot poll its way up to date first.
    await stale.addInitScript(() => {
      const real = setTimeout;
      window.setTimeout = (run, delay) => (delay < 1000 ? real(run, delay) : 0);
    });
    await stale.goto(page.url());
    await press(page, "#move-guard");
    await stale.locator("#move-attack").click();
    await expect(stale.getByRole("status")).toContainText("moved on");
    await showsVersion(stale, 2);
    await press(stale, "#move-guard");
  });

  test("the battle says that the database is away, and goes on when it is back", async ({
    page,
    server,
  }) => {
    await startRun(page);
    const letItStart = server.stopDatabase();
    await expect(page.getByRole("status")).toContainText("cannot reach its database");
    await page.locator("#move-guard").click();
    letItStart();
    await showsVersion(page, 2);
    await expect(page.getByRole("status")).toBeEmpty();
  });

  test("a killed server is noticed, and the choice made meanwhile counts once", async ({
    page,
    server,
  }) => {
    await startRun(page);
    await playUntil(page, (now) => now === "victory");
    const [before, found] = [
      await version(page),
      await page.locator(".loot .sheet-name").last().textContent(),
    ];
    await server.stop("SIGKILL");
    await page.getByRole("button", { name: "Take" }).click();
    await expect(page.getByRole("status")).toContainText("Connection lost");
    await server.start();
    await showsVersion(page, before + 1);
    await expect(page.getByRole("status")).toBeEmpty();
    await page.reload();
    await showsVersion(page, before + 1);
    await expect(page.getByRole("log")).toContainText(found);
  });
});
