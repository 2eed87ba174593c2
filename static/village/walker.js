/** The figure on the map, who glides from tile to tile at an even pace. */

import { next } from "./world.js";

/** @typedef {import("./world.js").Spot} Spot */

/** The server allows a step in 100 ms, which leaves room to catch up after a delay. */
export const STEP_MS = 125;

export class Walker {
  facing = "s";
  /** Counts steps, to swing the legs. */
  strides = 0;
  #from;
  #freeAt = 0;

  /** @param {Spot} at The tile that the walker is on, or is stepping on to. */
  constructor(at) {
    this.at = at;
    this.#from = at;
  }

  /** @param {number} now */
  isFree(now) {
    return now >= this.#freeAt;
  }

  /**
   * @param {string} step
   * @param {number} now
   */
  step(step, now) {
    this.#from = this.at;
    this.at = next(this.at, step);
    this.facing = step;
    this.strides++;
    // A step that follows on starts where the last ended, which is between two frames.
    this.#freeAt = (now - this.#freeAt < STEP_MS / 2 ? this.#freeAt : now) + STEP_MS;
  }

  /** @param {Spot} at */
  place(at) {
    this.at = at;
    this.#from = at;
  }

  /**
   * Where to draw the walker, in tiles, and how much of the step is `left`.
   * @param {number} now
   */
  position(now) {
    const left = Math.min(Math.max((this.#freeAt - now) / STEP_MS, 0), 1);
    const { x, y } = this.at;
    return { x: x + (this.#from.x - x) * left, y: y + (this.#from.y - y) * left, left };
  }
}
