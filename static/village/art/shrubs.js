/** Shrubs: round ones built of leafy clumps, some in berry or blossom, and pointed yews. */

import { SHRUB, spotsOf } from "../world.js";
import { disc, fill, paintOffscreen, SeededRandom, SHADOW, TILE } from "./pixels.js";

const [WIDTH, HEIGHT] = [22, 24];
const LEAF = ["#123524", "#1c5533", "#28703b", "#3d8e44", "#6ab556"];
const YEW = ["#0f2f28", "#17493a", "#216247", "#327f52", "#55a563"];
/** Each is x, y and a radius, from the back to the front. */
const ROUND = [
  [11, 10, 5],
  [6, 14, 5],
  [16, 14, 5],
  [8, 18, 5],
  [14, 18, 5],
  [11, 14, 4],
];
const POINTED = [
  [7, 19, 4],
  [15, 19, 4],
  [11, 19, 4],
  [8, 14, 4],
  [14, 14, 4],
  [11, 9, 4],
  [11, 4, 2],
];

/**
 * @param {string} name Decides its leaves.
 * @param {number[][]} clumps
 * @param {string[]} greens From the outline to the highlight.
 * @param {string[]} [fruit] Its colour and its glint.
 */
function grow(name, clumps, greens, fruit) {
  const random = new SeededRandom(name);
  const [outline, dark, middle, light, glint] = greens;
  return paintOffscreen(WIDTH, HEIGHT, (context) => {
    for (const [x, y, radius] of clumps) disc(context, outline, x, y, radius + 1);
    for (const [x, y, radius] of clumps) {
      disc(context, dark, x, y, radius);
      disc(context, middle, x - 1, y - 1, radius - 1);
      if (y < 17) disc(context, light, x - 1, y - 2, radius - 2, radius - 3);
      for (let leaf = 0; leaf < radius - 1; leaf++) {
        fill(context, dark, x + random.around(radius - 2), y + random.below(radius - 1), 2, 1);
        fill(
          context,
          y < 17 ? glint : light,
          x - random.below(radius - 1),
          y - 1 - random.below(radius - 2),
        );
      }
    }
    if (!fruit) return;
    for (const [x, y] of clumps) {
      const [left, top] = [x - 1 + random.around(2), y - 1 + random.around(1)];
      fill(context, fruit[0], left, top, 2, 2);
      fill(context, fruit[1], left, top);
    }
  });
}

/** @param {string[]} [fruit] */
const bushes = (fruit) => ["a", "b", "c"].map((name) => grow(name, ROUND, LEAF, fruit));
const PLAIN = bushes();
const YEWS = ["a", "b"].map((name) => grow(name, POINTED, YEW));
const FRUITING = [
  ["#e8403c", "#ffb0a0"],
  ["#ff9cc4", "#ffffff"],
  ["#f4f0e0", "#ffd84d"],
  ["#7f8cf0", "#d6dcff"],
].map(bushes);

/**
 * @param {import("./pixels.js").Context} context
 * @param {import("../world.js").VillageMap} map
 * @param {SeededRandom} random
 */
export function paintShrubs(context, map, random) {
  const shrubs = spotsOf(map, SHRUB);
  const fruiting = random.pick(FRUITING);
  const shadow = paintOffscreen(24, 10, (context) => disc(context, SHADOW, 12, 5, 11, 5));
  for (const { x, y } of shrubs) context.drawImage(shadow, x * TILE - 2, y * TILE + 9);
  for (const { x, y } of shrubs) {
    // Kinds grow in patches.
    const soil =
      Math.sin(x * 0.33 + y * 0.12) + Math.sin(y * 0.37 - x * 0.1) + random.around(3) / 10;
    const kind = soil > 0.75 ? YEWS : soil < -0.65 ? fruiting : PLAIN;
    context.drawImage(random.pick(kind), x * TILE - 3, (y + 1) * TILE - HEIGHT + random.below(2));
  }
}
