/** The pond: layers of round dabs over its tiles, from the bank to the deep. */

import { spotsOf, WATER } from "../world.js";
import { disc, paintOffscreen, sprite, TILE } from "./pixels.js";

/** @typedef {import("../world.js").Spot} Spot */

const DAB = 32;
/** `depth` is how many tiles of water must lie all round. */
const LAYERS = [
  { colour: "#62a84a", radius: 13, drop: 0, depth: 0 },
  { colour: "#d9c98c", radius: 11, drop: 0, depth: 0 },
  { colour: "#7a5a38", radius: 9, drop: -1, depth: 0 },
  { colour: "#2f6fb0", radius: 8, drop: 0, depth: 0 },
  { colour: "#9adcf2", radius: 8, drop: 2, depth: 0 },
  { colour: "#5cb4ea", radius: 7, drop: 1, depth: 0 },
  { colour: "#4a9fe0", radius: 14, drop: 1, depth: 1 },
  { colour: "#3d8bd4", radius: 15, drop: 1, depth: 2 },
].map(({ colour, radius, drop, depth }) => ({
  depth,
  dab: paintOffscreen(DAB, DAB, (context) =>
    disc(context, colour, DAB / 2, DAB / 2 + drop, radius),
  ),
}));
const PLANTS = { g: "#58b552", l: "#8bdc6a", d: "#2c7a48", p: "#ffc2dc", w: "#fff", b: "#6e4526" };
const LILIES = [
  [".llg.g.", "lggg.gg", "ggggggg", "dgggggd", ".ddddd."],
  ["..pwp..", ".pwwwp.", "lgpppgg", "dgggggd", ".ddddd."],
  [".lg.", "gggg", ".dd."],
].map((rows) => sprite(rows, PLANTS));
const REEDS = sprite(
  [
    "...b...",
    "...b..b",
    "b..b..b",
    "b..g..b",
    "b..g.g.",
    "g..g.g.",
    ".g.gg.l",
    "lg.dg.g",
    ".gdddg.",
    ".ddddd.",
  ],
  PLANTS,
);

/**
 * @param {import("./pixels.js").Context} context
 * @param {import("../world.js").World} world
 * @param {import("../world.js").VillageMap} map
 * @param {import("./pixels.js").SeededRandom} random
 */
export function paintPond(context, world, map, random) {
  const water = spotsOf(map, WATER);
  /** @type {(spot: Spot, depth: number) => boolean} */
  const isDeep = ({ x, y }, depth) =>
    [-depth, 0, depth].every((east) =>
      [-depth, 0, depth].every((south) => world.tile({ x: x + east, y: y + south }) === WATER),
    );
  for (const { dab, depth } of LAYERS) {
    for (const { x, y } of water.filter((spot) => isDeep(spot, depth))) {
      // Dabs between neighbours smooth the steps out of the shore.
      for (const [east, south] of [
        [0, 0],
        [1, 0],
        [0, 1],
        [1, 1],
        [-1, 1],
      ]) {
        if (!isDeep({ x: x + east, y: y + south }, depth)) continue;
        for (const part of [0.25, 0.5, 0.75]) {
          const [left, top] = [x + east * part + 0.5, y + south * part + 0.5];
          const sway = (/** @type {number} */ along) =>
            Math.round((1.7 + depth * 1.5) * Math.sin(along * 2.1) + Math.sin(along * 4.7));
          const [across, down] = [sway(top + left * 0.3), sway(left - top * 0.4)];
          context.drawImage(dab, left * TILE - DAB / 2 + across, top * TILE - DAB / 2 + down);
        }
      }
    }
  }
  for (const spot of water) {
    const [x, y] = [spot.x * TILE + 5 + random.around(3), spot.y * TILE + 5 + random.around(2)];
    if (random.below(5) === 0) context.drawImage(random.pick(LILIES), x, y);
    else if (!isDeep(spot, 1) && random.below(4) === 0) context.drawImage(REEDS, x, y - 5);
  }
}
