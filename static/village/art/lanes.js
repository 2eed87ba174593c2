/** Tracks worn into the grass between the doors and on to the next maps. They are only for the eye. */

import { corner, DIRECTIONS, GRASS, MAP_HEIGHT, MAP_WIDTH, next } from "../world.js";
import { disc, fill, paintOffscreen, SeededRandom, sprite, TILE } from "./pixels.js";

/**
 * @typedef {import("../world.js").Spot} Spot
 * @typedef {import("../world.js").VillageMap} VillageMap
 * @typedef {import("../world.js").World} World
 */

const BRUSH = 24;
const BRUSHES = [brush("#abd96f", 9), brush("#c5dc84", 6), brush("#dcd998", 3.5)];
const PEBBLES = [[".ll.", "llld", ".dd."], ["ll", "dd"], ["d"], ["dd"]].map((rows) =>
  sprite(rows, { l: "#f3edc9", d: "#b3ab76" }),
);

/**
 * A dab with a ragged edge.
 * @param {string} colour
 * @param {number} radius
 */
function brush(colour, radius) {
  const random = new SeededRandom(colour);
  return paintOffscreen(BRUSH, BRUSH, (context) => {
    disc(context, colour, BRUSH / 2, BRUSH / 2, radius);
    for (let speck = 0; speck < 14; speck++) {
      const [angle, reach] = [random.below(628) / 100, radius + random.below(3)];
      const [x, y] = [Math.cos(angle), Math.sin(angle)].map((part) => Math.round(part * reach));
      fill(context, colour, BRUSH / 2 + x, BRUSH / 2 + y, 1, 2);
    }
  });
}

/**
 * Where a track leaves by an edge. The map beyond comes to the same answer, so the two meet.
 * @param {World} world
 * @param {VillageMap} map
 * @param {string} step
 */
function gate(world, map, step) {
  const { x: left, y: top } = corner(map);
  const way = DIRECTIONS[step];
  for (const shift of [0, 3, -3, 6, -6, 9, -9]) {
    const x = left + [0, MAP_WIDTH / 2 + shift, MAP_WIDTH - 1][way.x + 1];
    const y = top + [0, MAP_HEIGHT / 2 + shift, MAP_HEIGHT - 1][way.y + 1];
    const through = [-2, -1, 2, 3].map((count) => ({ x: x + way.x * count, y: y + way.y * count }));
    if (through.every((spot) => world.tile(spot) === GRASS))
      return [[1, 0, -1, -2].map((count) => ({ x: x + way.x * count, y: y + way.y * count }))];
  }
  return [];
}

/**
 * Each door and gate is joined to the nearest track so far.
 * @param {World} world
 * @param {VillageMap} map
 */
function plan(world, map) {
  const { x: left, y: top } = corner(map);
  const isInland = (/** @type {Spot} */ { x, y }) =>
    x > left && y > top && x < left + MAP_WIDTH - 1 && y < top + MAP_HEIGHT - 1;
  const ends = [
    ...map.houses.map(({ door }) => [door, next(door, "s")]),
    ...Object.keys(DIRECTIONS).flatMap((step) => gate(world, map, step)),
  ];
  /** @type {Set<string>} */
  const trodden = new Set();
  const lanes = ends.map((end) => {
    const start = end[end.length - 1];
    const steps = world.path(start, ({ x, y }) => Number(!trodden.has(`${x},${y}`)), isInland);
    const lane = [...end.slice(0, -1), ...world.trace(start, steps)];
    for (const { x, y } of lane) trodden.add(`${x},${y}`);
    return lane;
  });
  return { lanes, trodden };
}

/**
 * Points along a lane, in pixels, with its corners rounded.
 * @param {Spot[]} lane
 */
function curve(lane) {
  let points = lane.map(({ x, y }) => ({
    x: (x + 0.5) * TILE + 2.5 * Math.sin(y * 0.8),
    y: (y + 0.5) * TILE + 2.5 * Math.sin(x * 0.7),
  }));
  for (let pass = 0; pass < 2; pass++) {
    const cuts = points.slice(1).flatMap((to, index) => {
      const { x, y } = points[index];
      return [0.25, 0.75].map((part) => ({ x: x + (to.x - x) * part, y: y + (to.y - y) * part }));
    });
    points = [points[0], ...cuts, points[points.length - 1]];
  }
  return points.map(({ x, y }) => ({ x: Math.round(x), y: Math.round(y) }));
}

/**
 * @param {import("./pixels.js").Context} context
 * @param {World} world
 * @param {VillageMap} map
 * @param {SeededRandom} random
 * @returns {Set<string>} The tiles that they cross, as "x,y".
 */
export function paintLanes(context, world, map, random) {
  const { lanes, trodden } = plan(world, map);
  const points = lanes.flatMap(curve);
  for (const dab of BRUSHES) {
    for (const { x, y } of points)
      context.drawImage(dab, x - BRUSH / 2 + random.around(1), y - BRUSH / 2 + random.around(1));
  }
  for (const { x, y } of points) {
    if (random.below(4) === 0)
      context.drawImage(random.pick(PEBBLES), x + random.around(4) - 1, y + random.around(4) - 1);
  }
  return trodden;
}
