/** What moves by itself: ripples, ducks, butterflies, smoke and the shadows of clouds. */

import { corner, GRASS, MAP_HEIGHT, MAP_WIDTH, spotsOf, WATER } from "../world.js";
import { chimney } from "./houses.js";
import { disc, fill, paintOffscreen, SeededRandom, sprite, TILE } from "./pixels.js";

/** @typedef {import("./pixels.js").Context} Context */

const [WIDTH, HEIGHT] = [MAP_WIDTH * TILE, MAP_HEIGHT * TILE];
const FEATHERS = {
  w: "#ffffff",
  g: "#cfd8e6",
  y: "#ffdf5c",
  b: "#f5952e",
  e: "#2b1a1e",
  r: "#b6e6f8",
};
const DUCK = sprite(
  [
    "......www..",
    "......wew..",
    "w.....wwwbb",
    "wwwwwwww...",
    "wwgggwwww..",
    ".wwgggww...",
    "rrggggggrr.",
  ],
  FEATHERS,
);
const DUCKLING = sprite(["...yy.", "y..yeb", "yyyyy.", "ryyyrr"], FEATHERS);
const WINGS = ["#ffffff", "#ffe45c", "#ff9a4d", "#9cc4ff"];
const CLOUD = paintOffscreen(200, 100, (context) => {
  for (const [x, y, across, down] of [
    [60, 58, 58, 26],
    [105, 38, 52, 32],
    [145, 62, 52, 28],
  ])
    disc(context, "#12383c", x, y, across, down);
});

export class Life {
  #left;
  #top;
  #ripples;
  #pool;
  #butterflies;
  #chimneys;
  #clouds;

  /** @param {import("../world.js").VillageMap} map */
  constructor(map) {
    const random = new SeededRandom(map.name);
    const inPixels = (/** @type {import("../world.js").Spot} */ { x, y }) => ({
      x: (x + 0.5) * TILE,
      y: (y + 0.5) * TILE,
      phase: random.below(1000),
    });
    const [water, grass] = [spotsOf(map, WATER), spotsOf(map, GRASS)];
    this.#left = corner(map).x * TILE;
    this.#top = corner(map).y * TILE;
    this.#ripples = water.map(inPixels);
    // The ducks circle in a block of water five tiles by three, which every pond has.
    const isRoomy = (/** @type {import("../world.js").Spot} */ middle) =>
      water.filter(({ x, y }) => Math.abs(x - middle.x) <= 2 && Math.abs(y - middle.y) <= 1)
        .length === 15;
    const roomy = water.filter(isRoomy);
    this.#pool = roomy.length ? inPixels(roomy[roomy.length >> 1]) : undefined;
    this.#butterflies = Array.from({ length: 7 }, () => inPixels(random.pick(grass)));
    this.#chimneys = map.houses.map(chimney);
    this.#clouds = [0, 1].map(() => ({
      x: random.below(WIDTH * 2),
      y: random.below(HEIGHT - 100),
    }));
  }

  /**
   * @param {Context} context
   * @param {number} time In milliseconds; always 0 with reduced motion.
   */
  drawBelow(context, time) {
    for (const { x, y, phase } of this.#ripples) {
      const length = Math.round(4 * Math.sin(time / 700 + phase));
      if (length > 0)
        fill(
          context,
          "#c9eefc",
          x - (length >> 1) + (phase % 5) - 2,
          y + (phase % 7) - 3,
          length,
          1,
        );
    }
    if (!this.#pool) return;
    const { x, y, phase } = this.#pool;
    [DUCK, DUCKLING, DUCKLING].forEach((bird, place) => {
      const angle = time / 3200 + phase - place * 0.55;
      context.save();
      context.translate(Math.round(x + 26 * Math.cos(angle)), Math.round(y + 13 * Math.sin(angle)));
      context.scale(Math.sin(angle) > 0 ? -1 : 1, 1);
      context.drawImage(bird, -(bird.width >> 1), 3 - bird.height);
      context.restore();
    });
  }

  /**
   * @param {Context} context
   * @param {number} time
   */
  drawAbove(context, time) {
    context.save();
    context.beginPath();
    context.rect(this.#left, this.#top, WIDTH, HEIGHT);
    context.clip();
    for (const { x, y, phase } of this.#butterflies) {
      const turn = time / 2600 + phase;
      const left = Math.round(x + 34 * Math.sin(turn) + 6 * Math.sin(turn * 5));
      const top = Math.round(y + 20 * Math.sin(turn * 1.7) + 3 * Math.sin(turn * 11));
      const span = Math.floor(time / 160 + phase) % 2 ? 1 : 2;
      fill(context, WINGS[phase % WINGS.length], left - span, top - 1, span * 2 + 1, 3);
      fill(context, "#3a2418", left, top - 1, 1, 3);
    }
    for (const { x, y } of this.#chimneys) {
      for (let puff = 0; puff < 4; puff++) {
        const age = (time / 4200 + puff / 4 + x / 97) % 1;
        context.globalAlpha = 0.7 * (1 - age);
        disc(
          context,
          "#ffffff",
          x + 12 * age ** 2 + 2 * Math.sin(age * 8),
          y - 2 - 26 * age,
          2 + 4 * age,
        );
      }
    }
    context.globalAlpha = 0.08;
    for (const { x, y } of this.#clouds) {
      const drift = Math.round((x + time / 170) % (WIDTH + 2 * CLOUD.width)) - CLOUD.width;
      context.drawImage(CLOUD, this.#left + drift, this.#top + y);
    }
    context.restore();
  }
}
