/** Timber-framed houses, each a little different. All is measured from the north-west corner. */

import { disc, fill, paintOffscreen, SeededRandom, SHADOW, sprite, TILE } from "./pixels.js";

/** @typedef {import("./pixels.js").Context} Context */

const [WIDTH, HEIGHT] = [5 * TILE, 4 * TILE];
const EAVES = 36;
const [OUTLINE, BEAM] = ["#3a2418", "#7a4d2a"];
const DAUBS = ["#e3c292", "#dab582", "#e9cfa3"];
const SHUTTERS = ["#3f7fb5", "#3f8a55", "#b5473c", "#7a5aa8"];
/** Shades run from dark to light. A course is one row of straw or shingles. */
const ROOFS = [
  { shades: ["#94672e", "#bd8f42", "#d6ab55", "#ecca78"], course: 8, isThatch: true },
  { shades: ["#7d4f2c", "#a87442", "#bf8b52", "#d8a96c"], course: 5, isThatch: false },
  { shades: ["#8a4a2e", "#b86f44", "#cc8552", "#e3a56e"], course: 5, isThatch: false },
];
const BARREL = sprite(
  [".ooooo.", "olllllo", "obbbbbo", "oiiiiio", "oblbbdo", "oblbbdo", "oiiiiio", ".ooooo."],
  { o: OUTLINE, l: "#d8a96c", b: "#a87442", d: "#7d4f2c", i: "#6d7078" },
);

/**
 * Where its smoke rises from, in pixels of the world.
 * @param {import("../world.js").House} house
 */
export function chimney({ owner, door }) {
  return { x: (door.x + 0.5) * TILE + (owner.length % 2 ? 20 : -20), y: (door.y - 3) * TILE - 3 };
}

/**
 * @param {Context} context
 * @param {import("../world.js").House} house
 */
export function paintHouse(context, house) {
  const random = new SeededRandom(house.owner);
  const [left, top] = [(house.door.x - 2) * TILE, (house.door.y - 3) * TILE];
  const daub = random.pick(DAUBS);
  const style = random.pick(ROOFS);
  context.save();
  context.translate(left, top);
  fill(context, SHADOW, 5, 14, WIDTH, HEIGHT - 11);
  walls(context, daub, random);
  const shutters = random.pick(SHUTTERS);
  for (const x of [12, 56]) casement(context, x, shutters, random);
  doorway(context);
  context.drawImage(roof(style, random), 0, 0);
  if (random.below(3)) gable(context, daub, style.shades);
  stack(context, chimney(house).x - left - 4);
  context.drawImage(BARREL, random.pick([1, 72]), HEIGHT - 7);
  ivy(context, random.pick([4, 73]), random);
  context.restore();
}

/**
 * @param {Context} context
 * @param {string} daub
 * @param {SeededRandom} random
 */
function walls(context, daub, random) {
  fill(context, OUTLINE, 2, EAVES, WIDTH - 4, HEIGHT - EAVES);
  fill(context, daub, 3, EAVES, WIDTH - 6, HEIGHT - EAVES - 1);
  for (let fleck = 0; fleck < 40; fleck++)
    fill(context, "#00000012", 4 + random.below(70), EAVES + random.below(22), 2, 1);
  for (const x of [3, 29, 49, 75]) fill(context, BEAM, x, EAVES, 2, HEIGHT - EAVES - 1);
  fill(context, BEAM, 3, 57, WIDTH - 6, 1);
  fill(context, "#77706a", 3, 58, WIDTH - 6, 5);
  for (let x = 3; x < WIDTH - 8; x += 6) {
    fill(context, random.pick(["#b5ada0", "#a39b90"]), x, 58, 5, 2);
    fill(context, random.pick(["#a39b90", "#948c82"]), x + 3, 61, 5, 2);
  }
  fill(context, "#3a241850", 3, EAVES, WIDTH - 6, 5);
}

/**
 * A window with its shutters and a box of flowers.
 * @param {Context} context
 * @param {number} x
 * @param {string} shutters
 * @param {SeededRandom} random
 */
function casement(context, x, shutters, random) {
  fill(context, OUTLINE, x - 4, 42, 20, 11);
  for (const side of [x - 3, x + 12]) fill(context, shutters, side, 43, 3, 9);
  fill(context, "#8fd0ee", x + 1, 43, 10, 9);
  fill(context, "#e2f6ff", x + 1, 43, 3, 3);
  fill(context, "#5c9fd0", x + 1, 49, 10, 3);
  fill(context, BEAM, x + 5, 43, 2, 9);
  fill(context, BEAM, x + 1, 47, 10, 1);
  fill(context, "#3d8e44", x - 1, 52, 14, 2);
  fill(context, "#5e3a20", x - 1, 54, 14, 3);
  const petals = random.pick(["#f4584d", "#ffe45c", "#ffb3d1"]);
  for (let bloom = 0; bloom < 13; bloom += 3)
    fill(context, petals, x - 1 + bloom, 51 + (bloom % 2), 2, 2);
}

/** @param {Context} context */
function doorway(context) {
  disc(context, OUTLINE, 40, 48, 8, 7);
  fill(context, OUTLINE, 32, 48, 16, 16);
  disc(context, "#4f2f1d", 40, 48, 6, 5);
  fill(context, "#4f2f1d", 34, 48, 12, 15);
  for (const x of [37, 42]) fill(context, "#3a2114", x, 44, 1, 19);
  for (const y of [49, 58]) fill(context, "#23181a", 34, y, 7, 1);
  fill(context, "#ffd84d", 43, 54, 2, 2);
  fill(context, "#77706a", 31, 63, 18, 4);
  fill(context, "#c9c1b2", 32, 63, 16, 3);
}

/**
 * @param {(typeof ROOFS)[number]} style
 * @param {SeededRandom} random
 */
function roof({ shades, course, isThatch }, random) {
  const inset = (/** @type {number} */ y) =>
    Math.round(isThatch ? 12 * (1 - y / EAVES) ** 3 : 7 * (1 - y / EAVES));
  return paintOffscreen(WIDTH, EAVES + 2, (context) => {
    for (let y = 1; y <= EAVES + 1; y++)
      fill(context, shades[2], inset(y), y, WIDTH - 2 * inset(y));
    context.globalCompositeOperation = "source-atop";
    for (let y = 6, row = 0; y < EAVES; y += course, row++) {
      for (let x = isThatch ? 0 : -(row % 2) * 3; x < WIDTH; x += isThatch ? 1 : 6) {
        if (isThatch) {
          fill(context, shades[3], x, y + random.below(2), 1, random.below(4));
          fill(context, shades[1], x, y + course - 1 - random.below(4), 1, 4);
          fill(context, shades[0], x, y + course - 1, 1, random.below(2) + 1);
        } else {
          fill(context, shades[0], x, y, 6, course);
          fill(context, shades[random.pick([1, 2, 2, 2, 3])], x, y, 5, course - 1);
          fill(context, "#ffffff22", x, y + course - 2, 5, 1);
        }
      }
    }
    fill(context, shades[3], 0, 2, WIDTH, 3);
    fill(context, shades[0], 0, 5, WIDTH, 1);
    fill(context, shades[0], 0, EAVES, WIDTH, 1);
    for (let y = 1; y <= EAVES; y++) {
      fill(context, "#3a24182a", WIDTH - inset(y) - 3 - y / 4, y, WIDTH);
      for (const x of [inset(y), WIDTH - 1 - inset(y)]) fill(context, OUTLINE, x, y);
    }
    for (const y of [1, EAVES + 1]) fill(context, OUTLINE, 0, y, WIDTH);
  });
}

/**
 * A peak over the door, with a round window.
 * @param {Context} context
 * @param {string} daub
 * @param {string[]} shades
 */
function gable(context, daub, shades) {
  for (let row = 0; row < 21; row++) {
    const [y, half] = [EAVES - 18 + row, Math.min(row + 1, 19)];
    fill(context, OUTLINE, 40 - half, y, half * 2);
    fill(context, shades[3], 41 - half, y, half - 1);
    fill(context, shades[1], 40, y, half - 1);
    if (half > 5) fill(context, BEAM, 45 - half, y, half * 2 - 10);
    if (half > 7 && row < 19) fill(context, daub, 47 - half, y, half * 2 - 14);
  }
  disc(context, OUTLINE, 40, EAVES - 4, 4);
  disc(context, "#ffdf8e", 40, EAVES - 4, 3);
  fill(context, BEAM, 37, EAVES - 4, 6, 1);
}

/**
 * @param {Context} context
 * @param {number} x
 */
function stack(context, x) {
  fill(context, "#3a241840", x + 2, 4, 9, 11);
  fill(context, OUTLINE, x - 1, -3, 10, 16);
  fill(context, "#a39b90", x, 1, 8, 11);
  for (const y of [3, 6, 9]) fill(context, "#77706a", x + (y % 2) * 3, y, 5, 1);
  fill(context, "#c9c1b2", x, -2, 8, 3);
  fill(context, "#23181a", x + 2, -2, 4, 2);
}

/**
 * @param {Context} context
 * @param {number} x
 * @param {SeededRandom} random
 */
function ivy(context, x, random) {
  for (let leaf = 0; leaf < 34; leaf++) {
    const green = random.pick(["#1c5533", "#28703b", "#3d8e44", "#6ab556"]);
    fill(context, green, x + random.around(3), HEIGHT - 2 - random.below(8 + leaf), 2, 2);
  }
}
