/** The painted maps. Those next to the walker's are made ready, so crossing an edge costs nothing. */

import { paintMap } from "./art/ground.js";
import { WAYS } from "./world.js";

/** @typedef {import("./world.js").Chart} Chart */

export class Grounds {
  #world;
  #painter = new Worker(new URL("art/painter.js", import.meta.url), { type: "module" });
  /** @type {Map<Chart, CanvasImageSource | undefined>} Undefined while the painter is at it. */
  #kept = new Map();

  /** @param {import("./world.js").World} world */
  constructor(world) {
    this.#world = world;
    this.#painter.postMessage(world);
    this.#painter.addEventListener("message", ({ data: { number, ground } }) => {
      if (this.#kept.has(world.maps[number])) this.#kept.set(world.maps[number], ground);
    });
  }

  /**
   * Paints it here and now if it is not ready.
   * @param {Chart} map
   */
  of(map) {
    const ground = this.#kept.get(map) ?? paintMap(this.#world, map);
    this.#kept.set(map, ground);
    return ground;
  }

  /**
   * Orders this map's neighbours, and forgets the rest.
   * @param {Chart} map
   */
  prepareAround(map) {
    const near = Object.keys(WAYS).flatMap((step) => this.#world.beyond(map, step) ?? []);
    for (const missing of near.filter((other) => !this.#kept.has(other)))
      this.#painter.postMessage(this.#world.maps.indexOf(missing));
    this.#kept = new Map([map, ...near].map((other) => [other, this.#kept.get(other)]));
  }

  close() {
    this.#painter.terminate();
  }
}
