/** Draws each frame: the map, what lives on it, the walker and the signs. */

import { listenForHotkeys } from "../runs/hotkeys.js";
import { option } from "../runs/options.js";
import { element } from "../web/dom.js";
import { paintMap } from "./art/ground.js";
import { Life } from "./art/life.js";
import { drawAnswer, drawWalker } from "./art/people.js";
import { fill, TILE } from "./art/pixels.js";
import { drawNameplate, drawPointer, drawRoute } from "./art/signs.js";
import { Camera } from "./camera.js";
import { corner, WAYS } from "./world.js";

/**
 * @typedef {import("./world.js").Chart} Chart
 * @typedef {import("./world.js").Errand} Errand
 * @typedef {{ground: HTMLCanvasElement, life: Life}} Painting
 */

/** While the walker stands still, fewer frames save a phone's battery. */
const IDLE_FRAME_MS = 80;
const DOOR_OPEN_MS = 2200;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

listenForHotkeys(element("main"));

export class Scene {
  /** @type {import("./world.js").Spot[]} The tiles that the walker is about to cross. */
  route = [];
  #canvas = /** @type {HTMLCanvasElement} */ (element("#ground"));
  #pen = /** @type {CanvasRenderingContext2D} */ (this.#canvas.getContext("2d", { alpha: false }));
  #drawnAt = 0;
  camera = new Camera(this.#canvas, () => {
    this.#drawnAt = 0;
  });
  #world;
  #walker;
  #map;
  #lastMap;
  /** @type {Map<Chart, Painting>} The present map and its neighbours. */
  #paintings = new Map();
  /** @type {{house: import("./world.js").House, kind: string, since: number} | undefined} */
  #answer;

  /**
   * @param {import("./world.js").World} world
   * @param {import("./walker.js").Walker} walker
   */
  constructor(world, walker) {
    this.#world = world;
    this.#walker = walker;
    this.#map = world.mapAt(walker.at);
    this.#lastMap = this.#map;
  }

  /**
   * @param {import("./world.js").House} house
   * @param {string} kind The type of the event.
   */
  openDoor(house, kind) {
    this.#answer = { house, kind, since: performance.now() };
  }

  /**
   * @param {number} now
   * @param {Errand | null} errand
   */
  draw(now, errand) {
    const { camera } = this;
    const map = this.#world.mapAt(this.#walker.at);
    if (this.#answer && now - this.#answer.since > DOOR_OPEN_MS) this.#answer = undefined;
    const isBusy = !this.#walker.isFree(this.#drawnAt) || camera.isGliding(now) || this.#answer;
    if (!isBusy && now - this.#drawnAt < IDLE_FRAME_MS) return;
    this.#drawnAt = now;

    const position = this.#walker.position(now);
    const isNewMap = map !== this.#map;
    if (isNewMap) [this.#lastMap, this.#map] = [this.#map, map];
    camera.aim(map, position, now, isNewMap && !reducedMotion.matches);
    const pen = this.#pen;
    const { view, density } = camera;
    pen.setTransform(density, 0, 0, density, -view.x * density, -view.y * density);
    pen.imageSmoothingEnabled = false;
    fill(pen, "#16241a", view.x, view.y, view.width + 1, view.height + 1);
    if (camera.isGliding(now)) this.#drawGround(this.#lastMap);
    this.#drawGround(map);

    const time = reducedMotion.matches ? 0 : now;
    const feet = { x: camera.snap(position.x * TILE), y: camera.snap(position.y * TILE) };
    const { life } = this.#painting(map);
    life.drawBelow(pen, time);
    drawRoute(pen, this.route);
    if (this.#answer) {
      const { house, kind, since } = this.#answer;
      drawAnswer(pen, house, kind, time && Math.max(now - since, 0));
    }
    drawWalker(pen, feet, this.#walker, position.left, errand !== null);
    life.drawAbove(pen, time);
    const hint = option("hints") ? errand?.to : undefined;
    for (const house of map.houses) drawNameplate(pen, house, camera, house.owner === hint?.owner);
    if (hint) drawPointer(pen, feet, hint.door, time);
    if (!camera.isGliding(now)) this.#paintAhead();
  }

  /** @param {Chart} map */
  #drawGround(map) {
    const { x, y } = corner(map);
    this.#pen.drawImage(this.#painting(map).ground, x * TILE, y * TILE);
  }

  /** @param {Chart} map */
  #painting(map) {
    const painting = this.#paintings.get(map) ?? {
      ground: paintMap(this.#world, map),
      life: new Life(map),
    };
    this.#paintings.set(map, painting);
    return painting;
  }

  /** One neighbour a frame, so that crossing an edge has nothing left to do. */
  #paintAhead() {
    const near = Object.keys(WAYS).map((step) => this.#world.beyond(this.#map, step) ?? this.#map);
    const missing = near.find((map) => !this.#paintings.has(map));
    if (missing) this.#painting(missing);
    for (const map of this.#paintings.keys())
      if (map !== this.#map && !near.includes(map)) this.#paintings.delete(map);
  }
}
