// Playing the Village as a person does, with the page's own map to plan by.

import { next, World } from "../../../static/village/world.js";
import { expect } from "./fixtures.js";

const KEYS = { n: "ArrowUp", e: "ArrowRight", s: "ArrowDown", w: "ArrowLeft" };

export async function moveIn(page, name = "") {
  await page.goto("/play/village");
  await page.getByLabel("Your walker’s name").fill(name);
  await page.getByRole("button", { name: "Start walking" }).click();
  await page.locator("#village[data-at]").waitFor();
  return new World(JSON.parse(await page.locator("#village").getAttribute("data-world")));
}

export async function walkerAt(page) {
  const [x, y] = (await page.locator("#village").getAttribute("data-at")).split(",").map(Number);
  return { x, y };
}

export function arrivalAt(page, { x, y }) {
  return page.locator(`#village[data-at="${x},${y}"]`).waitFor();
}

// The view as the server has it.
export async function saved(page) {
  const reply = await page.request.get(`/api/v1${new URL(page.url()).pathname}`);
  return (await reply.json()).view;
}

export async function expectSaved(page, moves) {
  await expect.poll(async () => (await saved(page)).moves, { timeout: 30_000 }).toBe(moves);
  expect((await saved(page)).at).toEqual(await walkerAt(page));
}

// One press for each step.
export async function press(page, world, steps) {
  let at = await walkerAt(page);
  for (const step of steps) {
    // Down and up are sent together, so that a busy machine cannot turn a tap into a hold.
    await Promise.all([page.keyboard.down(KEYS[step]), page.keyboard.up(KEYS[step])]);
    at = world.trace(at, step).at(-1);
    await page.waitForFunction(
      ({ x, y }) => document.querySelector("#village").dataset.at === `${x},${y}`,
      at,
    );
  }
}

// The way to a house's door if it is on this map, or else on to the next map towards it.
export function leg(world, at, house) {
  const [here, there] = [world.mapAt(at).place, world.mapAt(house.door).place];
  if (here.column !== there.column)
    return world.pathOut(at, here.column < there.column ? "e" : "w");
  if (here.row !== there.row) return world.pathOut(at, here.row < there.row ? "s" : "n");
  return world.pathToKnock(at, house);
}

export function isAtDoor(at, house) {
  const ahead = next(at, "n");
  return ahead.x === house.door.x && ahead.y === house.door.y;
}

// Runs errands through the API until the view is as wanted, and shows it on the page.
export async function hurryUntil(page, world, isDone) {
  const path = `/api/v1${new URL(page.url()).pathname}`;
  let run = await (await page.request.get(path)).json();
  while (!isDone(run.view)) {
    const { at, errand } = run.view;
    // Two steps are never so early that they are refused.
    const steps = errand ? leg(world, at, errand.to).slice(0, 2) : "n";
    const data = { version: run.version, action: { type: "walk", steps } };
    run = await (await page.request.post(`${path}/actions`, { data })).json();
  }
  await page.reload();
  await arrivalAt(page, run.view.at);
  return run.view;
}

export function errandAcrossMaps(page, world) {
  return hurryUntil(page, world, ({ errand, map }) => errand && errand.map_name !== map.name);
}
