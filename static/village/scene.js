/** Draws each frame: the map, what lives on it, the walker and the signs. */

import { listenForHotkeys } from "../runs/hotkeys.js";
import { option } from "../runs/options.js";
import { element, reducedMotion } from "../web/dom.js";
import { Life } from "./art/life.js";
import { drawAnswer, drawWalker } from "./art/people.js";
import { fill, TILE } from "./art/pixels.js";
import { drawNameplate, drawPointer, drawRoute } from "./art/signs.js";
import { Camera } from "./camera.js";
import { GroundCache } from "./ground-cache.js";
import { corner } from "./world.js";

/**
 * @typedef {import("./world.js").VillageMap} VillageMap
 * @typedef {import("./world.js").Errand} Errand
 * @typedef {import("./art/people.js").DoorEvent} DoorEvent
 */

/** While the walker stands still, fewer frames save a phone's battery. */
const IDLE_FRAME_MS = 80;
const DOOR_OPEN_MS = 2200;

listenForHotkeys(element("main"));

export class Scene {
  /** @type {import("./world.js").Spot[]} The tiles that the walker is about to cross. */
  route = [];
  #canvas = /** @type {HTMLCanvasElement} */ (element("#ground"));
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.#canvas.getContext("2d", { alpha: false })
  );
  #drawnAt = 0;
  camera = new Camera(this.#canvas, () => {
    this.#drawnAt = 0;
  });
  #world;
  #walker;
  #map;
  #lastMap;
  #groundCache;
  #life;
  /** @type {{house: import("./world.js").House, kind: DoorEvent, since: number} | undefined} */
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
    this.#groundCache = new GroundCache(world);
    this.#groundCache.prepareAround(this.#map);
  }

  close() {
    this.#groundCache.close();
  }

  /**
   * @param {import("./world.js").House} house
   * @param {DoorEvent} kind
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
    const context = this.#context;
    const { view, density } = camera;
    context.setTransform(density, 0, 0, density, -view.x * density, -view.y * density);
    context.imageSmoothingEnabled = false;
    fill(context, "#16241a", view.x, view.y, view.width + 1, view.height + 1);
    if (camera.isGliding(now)) this.#drawGround(this.#lastMap);
    this.#drawGround(map);

    const time = reducedMotion.matches ? 0 : now;
    const feet = { x: camera.snap(position.x * TILE), y: camera.snap(position.y * TILE) };
    this.#life.drawBelow(context, time);
    drawRoute(context, this.route);
    if (this.#answer) {
      const { house, kind, since } = this.#answer;
      drawAnswer(context, house, kind, time && Math.max(now - since, 0));
    }
    drawWalker(context, feet, this.#walker, position.left, errand !== null);
    this.#life.drawAbove(context, time);
    const hint = option("hints") ? errand?.to : undefined;
    for (const house of map.houses)
      drawNameplate(context, house, camera, house.owner === hint?.owner);
    if (hint) drawPointer(context, feet, hint.door, time);
  }

  /** @param {VillageMap} map */
  #drawGround(map) {
    const { x, y } = corner(map);
    this.#context.drawImage(this.#groundCache.of(map), x * TILE, y * TILE);
  }

  /** @param {VillageMap} map */
  #enter(map) {
    [this.#lastMap, this.#map] = [this.#map, map];
    this.#life = new Life(map);
    this.#groundCache.prepareAround(map);
  }
}
