/** Plays a run's events at walking pace, for a watcher or a replay. */

/** @import { VillageStoredEvent as Event } from "#api" */

export class Playback {
  #village;
  /** @type {(string | Event)[]} Single steps, and events. */
  #queue = [];

  /** @param {import("./village.js").Village} village */
  constructor(village) {
    this.#village = village;
  }

  get backlog() {
    return this.#queue.length;
  }

  /** @param {Event} event */
  add(event) {
    this.#queue.push(...(event.type === "walked" ? event.steps : [event]));
  }

  clear() {
    this.#queue = [];
  }

  /** @param {number} now */
  drive(now) {
    const first = this.#queue.shift();
    if (typeof first === "string") this.#village.step(first, now);
    else if (first) this.#village.showEvent(first);
  }
}
