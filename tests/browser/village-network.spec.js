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
    const tiles = world.trace(await walkerAt(page), world.wayOut(await walkerAt(page), step));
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

test("steps through a wall are refused, and the page recovers", async ({ page }) => {
  const world = await moveIn(page);
  const start = await walkerAt(page);
  const throughTheWall = { version: 1, action: { type: "walk", steps: "enn" } };
  await page.route(ACTIONS, (route) => route.continue({ postData: throughTheWall }), { times: 1 });
  await press(page, world, "w");
  await expect(page.locator("#status")).toContainText("into a wall");
  await arrivalAt(page, start);
  await press(page, world, "nn");
  await expect(page.locator("#message")).toContainText("Please take this");
  await expectSaved(page, 2);
});

test("steps taken offline outlive a reload, and are sent again if too fast", async ({ page }) => {
  const world = await moveIn(page);
  await page.route(ACTIONS, (route) => route.abort());
  await press(page, world, "ew".repeat(44));
  await press(page, world, "ne");
  await expect(page.locator("#status")).toContainText("Connection lost");
  const at = await walkerAt(page);

  await page.reload();
  await arrivalAt(page, at);
  expect((await saved(page)).moves).toBe(0);
  const replies = statuses(page);
  await page.unroute(ACTIONS);
  await expectSaved(page, 90);
  expect(replies).toContain(429);
  expect(await walkerAt(page)).toEqual(at);
});

test("a batch whose answer is lost counts once", async ({ page }) => {
  const world = await moveIn(page);
  const loseTheAnswer = async (route) => {
    await route.fetch();
    await route.abort();
  };
  await page.route(ACTIONS, loseTheAnswer, { times: 1 });
  const conflict = page.waitForResponse((reply) => reply.status() === 409);
  await press(page, world, "ee");
  await conflict;
  await press(page, world, "w");
  await expectSaved(page, 3);
});

test("the page gives way to steps taken elsewhere", async ({ page }) => {
  const world = await moveIn(page);
  const start = await walkerAt(page);
  const overtake = async (route) => {
    const data = { version: 1, action: { type: "walk", steps: "ww" } };
    await page.request.post(route.request().url(), { data });
    await route.continue();
  };
  await page.route(ACTIONS, overtake, { times: 1 });
  await press(page, world, "e");
  await arrivalAt(page, { x: start.x - 2, y: start.y });
  await press(page, world, "n");
  await expectSaved(page, 3);
});
