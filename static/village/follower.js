/** Acts out a run's events at walking pace, for a watcher or a replay. */

/** @typedef {import("../runs/connection.js").RunEvent} RunEvent */

export class Follower {
  #village;
  /** @type {(string | RunEvent)[]} Single steps, and events. */
  #queue = [];

  /** @param {import("./village.js").Village} village */
  constructor(village) {
    this.#village = village;
  }

  get backlog() {
    return this.#queue.length;
  }

  /** @param {RunEvent} event */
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
    else if (first) this.#village.hear(first);
  }
}
