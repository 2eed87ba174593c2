/** Grass, and the flowers in it. */

import { GRASS, MAP_HEIGHT, MAP_WIDTH, spotsOf } from "../world.js";
import { paintOffscreen, SeededRandom, sprite, TILE } from "./pixels.js";

/** @typedef {import("./pixels.js").Context} Context */

const [WIDTH, HEIGHT] = [MAP_WIDTH * TILE, MAP_HEIGHT * TILE];
/** From dark to light, each as one pixel of an image's data. */
const GREENS = new Uint32Array(
  Uint8Array.from(
    [
      [116, 186, 82, 255],
      [130, 198, 88, 255],
      [143, 208, 95, 255],
      [157, 217, 104, 255],
    ].flat(),
  ).buffer,
);
const BLADES = { d: "#5aa247", m: "#6db450", l: "#b7e67e" };
const TUFTS = [
  ["l.l", "d.d", ".d."],
  ["..l..", "l.d.l", "d.d.d", ".ddd."],
  [".l..l", ".d.d.", "d.dd."],
  ["m.m", ".m."],
  ["l..", ".l.", ".l."],
  ["m..m.m", ".m..m."],
].map((rows) => sprite(rows, BLADES));
const PETALS = [
  ["#ffffff", "#ffd23e"],
  ["#ffe45c", "#e88f25"],
  ["#f4584d", "#5a1f2a"],
  ["#ffb3d1", "#fff3c4"],
  ["#8fa8ff", "#ffffff"],
  ["#c48cf0", "#ffe9a8"],
];
const BLOOMS = [
  [".p.", "pcp", ".p.", ".d."],
  [".pp.", "pccp", ".pp.", "d.d.", ".dd."],
  ["pp", "pc", "d."],
  [".p.", "pc.", ".pp", "pc.", ".d.", "dd."],
];
const FLOWERS = PETALS.map(([p, c]) => BLOOMS.map((rows) => sprite(rows, { ...BLADES, p, c })));

/** @type {OffscreenCanvas | undefined} */
let turf;

/** Patches of light and shade, which join up at the edges. Every map is cut from it. */
function growTurf() {
  const random = new SeededRandom("turf");
  const image = new ImageData(WIDTH, HEIGHT);
  const pixels = new Uint32Array(image.data.buffer);
  for (let y = 0; y < HEIGHT; y += 2) {
    for (let x = 0; x < WIDTH; x++) {
      const [u, v] = [(2 * Math.PI * x) / WIDTH, (2 * Math.PI * y) / HEIGHT];
      const light =
        Math.sin(2 * u + 1.6 * Math.sin(3 * v)) +
        Math.sin(2 * v + u + 1.3 * Math.sin(5 * u)) +
        0.45 * Math.sin(9 * u - 7 * v);
      const shade = Math.floor(2.1 + light * 0.72 + random.around(10) / 40);
      const green = GREENS[Math.min(Math.max(shade, 0), GREENS.length - 1)];
      // Two pixels tall and staggered, the grain reads as blades.
      pixels[(y + (x % 2)) * WIDTH + x] = green;
      pixels[((y + (x % 2) + 1) % HEIGHT) * WIDTH + x] = green;
    }
  }
  return paintOffscreen(WIDTH, HEIGHT, (context) => {
    context.putImageData(image, 0, 0);
    for (let count = 0; count < 1100; count++)
      context.drawImage(random.pick(TUFTS), random.below(WIDTH - 6), random.below(HEIGHT - 4));
  });
}

/**
 * @param {Context} context
 * @param {SeededRandom} random
 */
export function paintGrass(context, random) {
  turf ??= growTurf();
  const [x, y] = [random.below(WIDTH), random.below(HEIGHT)];
  for (const left of [x - WIDTH, x])
    for (const top of [y - HEIGHT, y]) context.drawImage(turf, left, top);
}

/**
 * Drifts of daisies, poppies and the map's own two colours, and a few strays.
 * @param {Context} context
 * @param {import("../world.js").VillageMap} map
 * @param {Set<string>} trodden
 * @param {SeededRandom} random
 */
export function paintFlowers(context, map, trodden, random) {
  const open = spotsOf(map, GRASS).filter(({ x, y }) => !trodden.has(`${x},${y}`));
  const local = [FLOWERS[0], FLOWERS[2], random.pick(FLOWERS), random.pick(FLOWERS)];
  const drifts = Array.from({ length: 18 }, () => ({
    ...random.pick(open),
    reach: 1.5 + random.below(20) / 10,
    kind: random.pick(local),
  }));
  for (const { x, y } of open) {
    const drift = drifts.find((drift) => Math.hypot(drift.x - x, drift.y - y) < drift.reach);
    const count = drift ? 1 + random.below(3) : Number(random.below(22) === 0);
    for (let planted = 0; planted < count; planted++) {
      const flower = random.pick(drift?.kind ?? random.pick(FLOWERS));
      context.drawImage(flower, x * TILE + random.below(13), y * TILE + random.below(11));
    }
  }
}
