/** Which part of the world the canvas shows: the whole of a map, or the part around the walker. */

import { element } from "../web/dom.js";
import { TILE } from "./art/pixels.js";
import { corner, MAP_HEIGHT, MAP_WIDTH } from "./world.js";

/** @typedef {import("./world.js").Spot} Spot */

/** Below this many CSS pixels a tile is too small to see or tap, so the camera moves in. */
const SMALLEST_TILE = 14;
/** From one map to the next. The walker does not wait for it. */
const GLIDE_MS = 320;
/** Canvas pixels to each pixel of the art, at most. */
const MAX_DENSITY = 3;

export class Camera {
  #canvas;
  #button = element("#zoom");
  #isClose = false;
  /** @type {boolean | undefined} The player's choice. Until there is one, the window's size decides. */
  #wantsClose;
  #origin = { x: 0, y: 0 };
  #glide = { x: 0, y: 0, endsAt: 0 };
  /** The view's north-west corner and size, in pixels of the art. */
  view = { x: 0, y: 0, width: 0, height: 0 };
  /** CSS pixels to each pixel of the art. */
  scale = 1;
  density = 1;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {() => void} cleared A new size has wiped the canvas.
   */
  constructor(canvas, cleared) {
    this.#canvas = canvas;
    const refit = () => {
      this.#fit();
      cleared();
    };
    this.#fit();
    new ResizeObserver(refit).observe(canvas);
    this.#button.addEventListener("click", () => {
      this.#wantsClose = !this.#isClose;
      refit();
    });
  }

  /** The art is enlarged by a whole number and then shrunk smoothly, so its pixels stay even. */
  #fit() {
    const { width, height } = this.#canvas.getBoundingClientRect();
    if (!width || !height) return;
    const whole = Math.min(width / MAP_WIDTH, height / MAP_HEIGHT) / TILE;
    this.#isClose = this.#wantsClose ?? whole * TILE < SMALLEST_TILE;
    this.scale = this.#isClose ? Math.max(whole * 1.7, 1.4) : whole;
    this.density = Math.min(Math.ceil(this.scale * devicePixelRatio), MAX_DENSITY);
    Object.assign(this.view, { width: width / this.scale, height: height / this.scale });
    this.#canvas.width = Math.round(this.view.width * this.density);
    this.#canvas.height = Math.round(this.view.height * this.density);
    this.#button.textContent = this.#isClose ? "Whole map" : "Close up";
  }

  /** @param {number} now */
  isGliding(now) {
    return now < this.#glide.endsAt;
  }

  /**
   * @param {import("./world.js").VillageMap} map
   * @param {Spot} focus In tiles.
   * @param {number} now
   * @param {boolean} shouldGlide Whether to ease there from the present view.
   */
  aim(map, focus, now, shouldGlide) {
    const { view } = this;
    this.#origin = corner(map);
    const x = frame(this.#origin.x, MAP_WIDTH, focus.x, view.width);
    const y = frame(this.#origin.y, MAP_HEIGHT, focus.y, view.height);
    if (shouldGlide) this.#glide = { x: view.x - x, y: view.y - y, endsAt: now + GLIDE_MS };
    const left = Math.max((this.#glide.endsAt - now) / GLIDE_MS, 0) ** 3;
    view.x = this.snap(x + this.#glide.x * left);
    view.y = this.snap(y + this.#glide.y * left);
  }

  /**
   * To the nearest pixel of the canvas.
   * @param {number} length In pixels of the art.
   */
  snap(length) {
    return Math.round(length * this.density) / this.density;
  }

  /**
   * The tile of the present map that is nearest to a point in the window.
   * @param {number} x
   * @param {number} y
   */
  tileAt(x, y) {
    const { left, top } = this.#canvas.getBoundingClientRect();
    const column = Math.floor((this.view.x + (x - left) / this.scale) / TILE);
    const row = Math.floor((this.view.y + (y - top) / this.scale) / TILE);
    return {
      x: clamp(column, this.#origin.x, this.#origin.x + MAP_WIDTH - 1),
      y: clamp(row, this.#origin.y, this.#origin.y + MAP_HEIGHT - 1),
    };
  }
}

/**
 * Where a view starts along one axis: centred on the focus but kept within the map.
 * @param {number} start Of the map, in tiles, as are the next two.
 * @param {number} length
 * @param {number} focus
 * @param {number} seen In pixels of the art.
 */
function frame(start, length, focus, seen) {
  const spare = length * TILE - seen;
  if (spare <= 0) return start * TILE + spare / 2;
  return clamp((focus + 0.5) * TILE - seen / 2, start * TILE, start * TILE + spare);
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
function clamp(value, least, most) {
  return Math.min(Math.max(value, least), most);
}
