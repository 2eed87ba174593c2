/** Draws each frame: the map, what lives on it, the walker and the signs. */

import { listenForHotkeys } from "../runs/hotkeys.js";
import { option } from "../runs/options.js";
import { element } from "../web/dom.js";
import { Life } from "./art/life.js";
import { drawAnswer, drawWalker } from "./art/people.js";
import { fill, TILE } from "./art/pixels.js";
import { drawNameplate, drawPointer, drawRoute } from "./art/signs.js";
import { Camera } from "./camera.js";
import { Grounds } from "./grounds.js";
import { corner } from "./world.js";

/**
 * @typedef {import("./world.js").Chart} Chart
 * @typedef {import("./world.js").Errand} Errand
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
  #grounds;
  #life;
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
    this.#life = new Life(this.#map);
    this.#grounds = new Grounds(world);
    this.#grounds.prepareAround(this.#map);
  }

  close() {
    this.#grounds.close();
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
    if (isNewMap) this.#enter(map);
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
    this.#life.drawBelow(pen, time);
    drawRoute(pen, this.route);
    if (this.#answer) {
      const { house, kind, since } = this.#answer;
      drawAnswer(pen, house, kind, time && Math.max(now - since, 0));
    }
    drawWalker(pen, feet, this.#walker, position.left, errand !== null);
    this.#life.drawAbove(pen, time);
    const hint = option("hints") ? errand?.to : undefined;
    for (const house of map.houses) drawNameplate(pen, house, camera, house.owner === hint?.owner);
    if (hint) drawPointer(pen, feet, hint.door, time);
  }

  /** @param {Chart} map */
  #drawGround(map) {
    const { x, y } = corner(map);
    this.#pen.drawImage(this.#grounds.of(map), x * TILE, y * TILE);
  }

  /** @param {Chart} map */
  #enter(map) {
    [this.#lastMap, this.#map] = [this.#map, map];
    this.#life = new Life(map);
    this.#grounds.prepareAround(map);
  }
}
