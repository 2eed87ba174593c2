/** Paints all that stands still on a map, once. */

import { corner, MAP_HEIGHT, MAP_WIDTH } from "../world.js";
import { paintHouse } from "./houses.js";
import { paintLanes } from "./lanes.js";
import { paintFlowers, paintGrass } from "./meadow.js";
import { fill, SHADOW, sheet, TILE, Whim } from "./pixels.js";
import { paintPond } from "./pond.js";
import { paintShrubs } from "./shrubs.js";

/** @typedef {import("./pixels.js").Pen} Pen */

const [WIDTH, HEIGHT] = [MAP_WIDTH * TILE, MAP_HEIGHT * TILE];

/**
 * @param {import("../world.js").World} world
 * @param {import("../world.js").Chart} map
 */
export function paintMap(world, map) {
  const whim = new Whim(map.name + map.houses[0].owner);
  const { x, y } = corner(map);
  return sheet(WIDTH, HEIGHT, (pen) => {
    paintGrass(pen, whim);
    pen.save();
    pen.translate(-x * TILE, -y * TILE);
    const trodden = paintLanes(pen, world, map, whim);
    paintFlowers(pen, map, trodden, whim);
    paintPond(pen, world, map, whim);
    paintShrubs(pen, map, whim);
    for (const house of map.houses) paintHouse(pen, house);
    pen.restore();
    if (!world.beyond(map, "n")) fenceAcross(pen, 0);
    if (!world.beyond(map, "w")) fenceDown(pen, 0);
    if (!world.beyond(map, "e")) fenceDown(pen, WIDTH - 4);
    if (!world.beyond(map, "s")) fenceAcross(pen, HEIGHT - 9);
  });
}

/**
 * @param {Pen} pen
 * @param {number} y
 */
function fenceAcross(pen, y) {
  fill(pen, SHADOW, 0, y + 8, WIDTH, 2);
  for (const rail of [y + 2, y + 5]) {
    fill(pen, "#c99a5e", 0, rail, WIDTH, 1);
    fill(pen, "#6e4526", 0, rail + 1, WIDTH, 1);
  }
  for (let x = 6; x < WIDTH; x += TILE) post(pen, x, y);
}

/**
 * @param {Pen} pen
 * @param {number} x
 */
function fenceDown(pen, x) {
  fill(pen, SHADOW, x + 3, 0, 2, HEIGHT);
  fill(pen, "#c99a5e", x + 1, 0, 1, HEIGHT);
  fill(pen, "#6e4526", x + 2, 0, 1, HEIGHT);
  for (let y = 0; y < HEIGHT; y += TILE) post(pen, x, y);
}

/**
 * @param {Pen} pen
 * @param {number} x
 * @param {number} y
 */
function post(pen, x, y) {
  fill(pen, "#53331d", x, y, 4, 9);
  fill(pen, "#b5834a", x + 1, y + 1, 2, 7);
  fill(pen, "#ebc98f", x + 1, y, 2, 2);
}
