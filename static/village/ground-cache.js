/** The painted maps. Those next to the walker's are made ready, so crossing an edge costs nothing. */

import { paintMap } from "./art/ground.js";
import { DIRECTIONS } from "./world.js";

/** @typedef {import("./world.js").VillageMap} VillageMap */

export class GroundCache {
  #world;
  #painter = new Worker(new URL("art/painter.js", import.meta.url), { type: "module" });
  /** @type {Map<VillageMap, CanvasImageSource | undefined>} Undefined while the painter is at it. */
  #kept = new Map();

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.#world = world;
    this.#painter.postMessage(world);
    this.#painter.addEventListener("message", (message) => {
      const { number, ground } = /** @type {{number: number, ground: ImageBitmap}} */ (
        message.data
      );
      if (this.#kept.has(world.maps[number])) this.#kept.set(world.maps[number], ground);
    });
  }

  /**
   * Paints it here and now if it is not ready.
   * @param {VillageMap} map
   */
  of(map) {
    const ground = this.#kept.get(map) ?? paintMap(this.#world, map);
    this.#kept.set(map, ground);
    return ground;
  }

  /**
   * Orders this map's neighbours, and forgets the rest.
   * @param {VillageMap} map
   */
  prepareAround(map) {
    const near = Object.keys(DIRECTIONS).flatMap((step) => this.#world.beyond(map, step) ?? []);
    for (const missing of near.filter((other) => !this.#kept.has(other)))
      this.#painter.postMessage(this.#world.maps.indexOf(missing));
    this.#kept = new Map([map, ...near].map((other) => [other, this.#kept.get(other)]));
  }

  close() {
    this.#painter.terminate();
  }
}
