/** Turns keys, taps and the buttons of "Around you" into steps, one each time the walker is free. */

import { element } from "../web/dom.js";
import { Keys } from "./keys.js";
import { DIRECTIONS, DOOR, distance, GRASS, next, SHRUB, WALL, WATER } from "./world.js";

/** @typedef {import("./village.js").Village} Village */

/** A finger that stays down for longer than this is followed. */
const DRAG_MS = 350;
const OBSTACLES = { [SHRUB]: "A shrub", [WATER]: "The pond", [WALL]: "A wall", "": "The fence" };

export class Controls {
  #village;
  #taken;
  #keys = new Keys(() => this.follow(""));
  #route = "";
  /** @type {{x: number, y: number, since: number} | undefined} */
  #finger;

  /**
   * @param {Village} village
   * @param {(step: string, isKnock: boolean) => void} taken
   */
  constructor(village, taken) {
    this.#village = village;
    this.#taken = taken;
    village.landmarks.offer((route) => this.follow(route));
    const field = element("#field");
    field.classList.add("steerable");
    field.addEventListener("pointerdown", ({ button, pointerId, clientX: x, clientY: y }) => {
      if (button !== 0) return;
      field.setPointerCapture(pointerId);
      this.#finger = { x, y, since: performance.now() };
      this.#aim(x, y);
    });
    field.addEventListener("pointermove", ({ clientX: x, clientY: y }) => {
      this.#finger &&= { ...this.#finger, x, y };
    });
    for (const lifted of ["pointerup", "pointercancel"]) {
      field.addEventListener(lifted, () => {
        this.#finger = undefined;
      });
    }
  }

  /** @param {string} route Steps from the walker's tile. */
  follow(route) {
    const { world, walker, scene } = this.#village;
    this.#route = route;
    scene.route = world.trace(walker.at, route).slice(1);
  }

  /** @param {number} now */
  drive(now) {
    const { world, walker } = this.#village;
    if (this.#finger && now - this.#finger.since > DRAG_MS)
      this.#aim(this.#finger.x, this.#finger.y);
    const ahead = (/** @type {string} */ step) => world.tile(next(walker.at, step));
    const isOpen = (/** @type {string} */ step) => [GRASS, DOOR].includes(ahead(step));
    const step = this.#route[0] ?? this.#keys.take(now, isOpen);
    if (!step) return;
    const tile = ahead(step);
    walker.facing = step;
    if (tile === GRASS) {
      this.#village.step(step, now);
    } else if (tile === DOOR) {
      // One press or one touch is one knock, however long it lasts.
      this.#keys.release(step);
      this.#finger = undefined;
      this.#village.knock();
    } else {
      this.#village.bump(`${OBSTACLES[tile]} is in the way to the ${DIRECTIONS[step].name}.`);
    }
    if (tile === GRASS || tile === DOOR) this.#taken(step, tile === DOOR);
    this.follow(this.#route.slice(1));
  }

  /**
   * @param {number} x In the window.
   * @param {number} y
   */
  #aim(x, y) {
    const { world, walker, scene } = this.#village;
    const goal = scene.camera.tileAt(x, y);
    const house = world.houseAt(goal);
    if (house) return this.follow(world.pathToKnock(walker.at, house));
    const isExit = (/** @type {string} */ step) =>
      world.has(next(goal, step)) && world.mapAt(next(goal, step)) !== world.mapAt(goal);
    const exit = Object.keys(DIRECTIONS).find(isExit) ?? "";
    this.follow(world.path(walker.at, (spot) => distance(spot, goal)) + exit);
  }
}
