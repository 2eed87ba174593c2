/** Paints all that stands still on a map, once. */

import { corner, MAP_HEIGHT, MAP_WIDTH } from "../world.js";
import { paintHouse } from "./houses.js";
import { paintLanes } from "./lanes.js";
import { paintFlowers, paintGrass } from "./meadow.js";
import { fill, paintOffscreen, SeededRandom, SHADOW, TILE } from "./pixels.js";
import { paintPond } from "./pond.js";
import { paintShrubs } from "./shrubs.js";

/** @typedef {import("./pixels.js").Context} Context */

const [WIDTH, HEIGHT] = [MAP_WIDTH * TILE, MAP_HEIGHT * TILE];

/**
 * @param {import("../world.js").World} world
 * @param {import("../world.js").VillageMap} map
 */
export function paintMap(world, map) {
  const random = new SeededRandom(map.name + map.houses[0].owner);
  const { x, y } = corner(map);
  return paintOffscreen(WIDTH, HEIGHT, (context) => {
    paintGrass(context, random);
    context.save();
    context.translate(-x * TILE, -y * TILE);
    const trodden = paintLanes(context, world, map, random);
    paintFlowers(context, map, trodden, random);
    paintPond(context, world, map, random);
    paintShrubs(context, map, random);
    for (const house of map.houses) paintHouse(context, house);
    context.restore();
    if (!world.beyond(map, "n")) fenceAcross(context, 0);
    if (!world.beyond(map, "w")) fenceDown(context, 0);
    if (!world.beyond(map, "e")) fenceDown(context, WIDTH - 4);
    if (!world.beyond(map, "s")) fenceAcross(context, HEIGHT - 9);
  });
}

/**
 * @param {Context} context
 * @param {number} y
 */
function fenceAcross(context, y) {
  fill(context, SHADOW, 0, y + 8, WIDTH, 2);
  for (const rail of [y + 2, y + 5]) {
    fill(context, "#c99a5e", 0, rail, WIDTH, 1);
    fill(context, "#6e4526", 0, rail + 1, WIDTH, 1);
  }
  for (let x = 6; x < WIDTH; x += TILE) post(context, x, y);
}

/**
 * @param {Context} context
 * @param {number} x
 */
function fenceDown(context, x) {
  fill(context, SHADOW, x + 3, 0, 2, HEIGHT);
  fill(context, "#c99a5e", x + 1, 0, 1, HEIGHT);
  fill(context, "#6e4526", x + 2, 0, 1, HEIGHT);
  for (let y = 0; y < HEIGHT; y += TILE) post(context, x, y);
}

/**
 * @param {Context} context
 * @param {number} x
 * @param {number} y
 */
function post(context, x, y) {
  fill(context, "#53331d", x, y, 4, 9);
  fill(context, "#b5834a", x + 1, y + 1, 2, 7);
  fill(context, "#ebc98f", x + 1, y, 2, 2);
}
