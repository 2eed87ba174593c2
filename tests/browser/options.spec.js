import { expect, test } from "./support/fixtures.js";
import { playUntil, press, startRun } from "./support/play.js";

test("nothing sounds until it is asked for, and the choice is remembered", async ({ page }) => {
  await page.addInitScript(() => {
    window.notes = 0;
    const { start } = AudioScheduledSourceNode.prototype;
    AudioScheduledSourceNode.prototype.start = function (...when) {
      window.notes++;
      start.apply(this, when);
    };
  });
  const notes = () => page.evaluate(() => window.notes);
  await startRun(page);
  await press(page, "#move-guard");
  expect(await notes()).toBe(0);

  await page.getByLabel("Music").check();
  await expect.poll(notes).toBeGreaterThan(0);
  await page.getByLabel("Music").uncheck();
  await page.getByLabel("Sound").check();
  await page.reload();
  await expect(page.getByLabel("Sound")).toBeChecked();
  await press(page, "#move-guard");
  await press(page, "#move-guard");
  await expect.poll(notes).toBeGreaterThan(0);
});

test("fast animation shortens a turn", async ({ page }) => {
  await startRun(page);
  const meterFill = async () => {
    await page.evaluate(() => {
      const { animate } = Element.prototype;
      Element.prototype.animate = function (keyframes, timing) {
        if (this.closest(".meter")) window.fill = timing.duration;
        return animate.call(this, keyframes, timing);
      };
    });
    await press(page, "#move-guard");
    return page.evaluate(() => window.fill);
  };
  const usual = await meterFill();
  await page.getByLabel("Fast animation").check();
  expect(await meterFill()).toBeLessThan(usual / 2);
});

test("hints show in the first fight only, and a first win is announced", async ({ page }) => {
  await startRun(page);
  const hint = page.locator(".tip");
  await expect(hint).toBeVisible();
  await page.getByLabel("Hints").uncheck();
  await expect(hint).toBeHidden();
  await page.getByLabel("Hints").check();
  await playUntil(page, (now) => now === "victory");
  await expect(page.getByText("Achievement: First Blood")).toBeVisible();
  await press(page, "[data-key=KeyK]");
  await expect(hint).toHaveCount(0);
});

test("a double tap on the loot does not also make the next move", async ({ page }) => {
  await startRun(page);
  await playUntil(page, (now) => now === "victory");
  await press(page, "[data-key=KeyK]");
  let posts = 0;
  page.on("request", (request) => {
    posts += request.method() === "POST" ? 1 : 0;
  });
  await page.locator("#move-retreat").hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await press(page, "#move-guard");
  expect(posts).toBe(1);
});
