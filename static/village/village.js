/** What the player's page, a watcher's and a replay share: the scene, the bar and the words. */

import { float } from "../runs/motion.js";
import { element } from "../web/dom.js";
import { showBar } from "./bar.js";
import { Landmarks } from "./landmarks.js";
import { Scene } from "./scene.js";
import { sound } from "./sounds.js";
import { Walker } from "./walker.js";
import { distance, World } from "./world.js";
import { WorldMap } from "./world-map.js";

/**
 * @import { VillageStoredEvent, VillageView as View, VillageWorld } from "#api"
 * @import { Spot } from "./world.js"
 *
 * @typedef {Pick<View, "errand" | "errand_steps" | "delivered" | "score" | "message">} Progress
 */

export class Village {
  #root = element("#village");
  #goods = /** @type {Record<string, string>} */ (this.#data("goods"));
  /** As the page was drawn. */
  opening = /** @type {Progress & Pick<View, "at" | "moves">} */ (this.#data("view"));
  /** @type {Progress} */
  progress = { ...this.opening };
  world = new World(/** @type {VillageWorld} */ (this.#data("world")));
  walker = new Walker(this.opening.at);
  scene = new Scene(this.world, this.walker);
  landmarks = new Landmarks(this.world);
  #worldMap = new WorldMap(this.world);

  /** @param {{drive: (now: number) => void}} driver Is asked for a step whenever the walker is free. */
  start(driver) {
    this.#refresh();
    const frame = (/** @type {number} */ now) => {
      // A replay has moved on to another chapter.
      if (!this.#root.isConnected) return this.scene.close();
      requestAnimationFrame(frame);
      if (this.walker.isFree(now)) driver.drive(now);
      this.scene.draw(now, this.progress.errand ?? null);
    };
    requestAnimationFrame(frame);
  }

  /**
   * @param {string} step
   * @param {number} now
   */
  step(step, now) {
    this.walker.step(step, now);
    this.progress.errand_steps++;
    sound(this.walker.strides % 2 ? "left_foot" : "right_foot");
    this.#refresh();
  }

  knock() {
    sound("knock");
  }

  /** @param {string} words */
  bump(words) {
    sound("bump");
    this.landmarks.announce(words);
  }

  /** @param {VillageStoredEvent} event */
  showEvent(event) {
    const { type, text = "" } = event;
    sound(type);
    if (type === "scored") {
      this.set({ ...this.progress, score: event.score }, this.walker.at);
      float(element("#field"), `Score ${event.score.toLocaleString("en-GB")}`, "great");
    }
    if (type !== "asked" && type !== "delivered" && type !== "wrong_door") return;
    this.progress.message = text;
    if (type === "asked")
      this.progress = { ...this.progress, errand: event.errand, errand_steps: 0 };
    if (type === "delivered")
      this.progress = { ...this.progress, errand: null, delivered: event.number };
    const { house } = event;
    if (distance(this.walker.at, house.door) === 1) this.walker.facing = "n";
    this.scene.openDoor(house, type);
    this.#refresh();
  }

  /**
   * @param {Progress} progress
   * @param {Spot} at
   */
  set(progress, at) {
    this.progress = { ...progress };
    if (distance(this.walker.at, at) > 0) this.walker.place(at);
    this.#refresh();
  }

  #refresh() {
    const { at } = this.walker;
    const { errand = null } = this.progress;
    this.#root.dataset.at = `${at.x},${at.y}`;
    showBar(this.world.mapAt(at), this.progress, this.#goods);
    this.#worldMap.show(at, errand);
    this.landmarks.show(at, errand);
  }

  /**
   * @param {string} name
   * @returns {unknown}
   */
  #data(name) {
    return JSON.parse(this.#root.dataset[name] ?? "");
  }
}
