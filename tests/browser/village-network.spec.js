// The walker never waits for the server, and the two always agree in the end.

import { STEP_MS } from "../../static/village/walker.js";
import { expect, test } from "./support/fixtures.js";
import { arrivalAt, expectSaved, moveIn, press, saved, walkerAt } from "./support/village.js";

const ACTIONS = "**/actions?*";

test.use({ expectedErrors: /Failed to load resource/ });

function leaveBy(page, way) {
  return page.getByRole("button", { name: new RegExp(`${way} to `) }).click();
}

function statuses(page) {
  const seen = [];
  page.on("response", (reply) => reply.request().method() === "POST" && seen.push(reply.status()));
  return seen;
}

test("with 300 ms of delay, every step follows the last at once", async ({ page }) => {
  // The page's time is driven by the test, so a busy machine cannot make a step late.
  await page.clock.install();
  const world = await moveIn(page);
  await page.route("**/api/**", async (route) => {
    await new Promise((resume) => setTimeout(resume, 300));
    await route.continue();
  });
  const replies = statuses(page);
  await page.clock.pauseAt(Date.now() + 60_000);
  let moves = 0;
  for (const [way, step] of [
    ["East", "e"],
    ["North", "n"],
  ]) {
    const tiles = world.trace(await walkerAt(page), world.pathOut(await walkerAt(page), step));
    await page.clock.runFor(STEP_MS);
    await leaveBy(page, way);
    await page.clock.runFor(STEP_MS / 2);
    for (const tile of tiles.slice(1)) {
      expect(await walkerAt(page)).toEqual(tile);
      await Promise.all([page.clock.runFor(STEP_MS), page.waitForTimeout(STEP_MS)]);
    }
    moves += tiles.length - 1;
  }
  await expect(page.locator("#here")).toHaveText("Row 1, column 3");
  await page.clock.resume();
  await expectSaved(page, moves);
  expect(new Set(replies)).toEqual(new Set([200]));
  expect(replies.length).toBeLessThan(moves / 2);
});

test("steps taken offline outlive a reload, and are sent again if too fast", async ({ page }) => {
  const world = await moveIn(page);
  await page.route(ACTIONS, (route) => route.abort());
  await press(page, world, "ew".repeat(49));
  await press(page, world, "ne");
  await expect(page.locator("#status")).toContainText("Connection lost");
  const at = await walkerAt(page);

  await page.reload();
  await arrivalAt(page, at);
  expect((await saved(page)).moves).toBe(0);
  const replies = statuses(page);
  await page.unroute(ACTIONS);
  await expectSaved(page, 100);
  expect(replies).toContain(429);
  expect(await walkerAt(page)).toEqual(at);
});

test("the page recovers from each way that a batch can fail", async ({ page }) => {
  const world = await moveIn(page);
  const start = await walkerAt(page);
  const once = (handle) => page.route(ACTIONS, handle, { times: 1 });
  const instead = (route, steps) => ({
    ...route.request().postDataJSON(),
    action: { type: "walk", steps },
  });

  await test.step("steps through a wall are refused", async () => {
    await once((route) => route.continue({ postData: instead(route, "enn") }));
    await press(page, world, "w");
    await expect(page.locator("#status")).toContainText("into a wall");
    await arrivalAt(page, start);
  });

  await test.step("a batch whose answer is lost counts once", async () => {
    await once((route) => route.fetch().then(() => route.abort()));
    const conflict = page.waitForResponse((reply) => reply.status() === 409);
    await press(page, world, "e");
    await conflict;
    await press(page, world, "w");
    await expectSaved(page, 2);
  });

  await test.step("steps taken elsewhere win", async () => {
    await once(async (route) => {
      await page.request.post(route.request().url(), { data: instead(route, "ww") });
      await route.continue();
    });
    await press(page, world, "e");
    await arrivalAt(page, { x: start.x - 2, y: start.y });
    await press(page, world, "neen");
    await expect(page.locator("#message")).toContainText("Please take this");
    await expectSaved(page, 8);
  });
});
