/**
 * The steps that the page has taken and the server has not confirmed. They go in batches, and are
 * kept in the browser meanwhile, so a reload loses none.
 */

import { load, store } from "../web/storage.js";
import { sleep } from "../web/time.js";
import { distance } from "./world.js";

/**
 * @typedef {Pick<import("#api").VillageView, "moves" | "at">} Confirmed
 * @typedef {{run: string, confirmed: Confirmed, steps: string}} Stored
 *
 * @typedef {object} Options
 * @property {string} run Its id.
 * @property {number} maxBatch
 * @property {(steps: string) => Promise<import("#api").Problem | undefined>} send
 * @property {(message: string) => void} refused
 */

const STORE = "emberwake-village";
/** How long steps gather before they go. */
const GATHER_MS = 800;
const RETRY_MS = 1000;
/** What the server allows in `RETRY_MS`. */
const CATCH_UP_BATCH = 10;
/** After these the same steps may yet pass: another version, too early, or a fault of the server's. */
const RETRIED = [409, 429, 500];

export class Outbox {
  #world;
  #options;
  #confirmed;
  #steps = "";
  #isUrgent = false;
  #wake = () => {};
  /** @type {Promise<void> | undefined} */
  #sending;

  /**
   * @param {import("./world.js").World} world
   * @param {Confirmed} confirmed
   * @param {Options} options
   */
  constructor(world, confirmed, options) {
    this.#world = world;
    this.#options = options;
    this.#confirmed = confirmed;
    const kept = /** @type {Stored | null} */ (load(STORE));
    if (kept?.run === options.run && /^[nesw]*$/.test(kept.steps)) {
      this.#confirmed = kept.confirmed;
      this.#steps = kept.steps;
      this.settle(confirmed);
      this.flush();
    }
    document.addEventListener("visibilitychange", () => this.flush());
  }

  /** The tiles from where the server has the walker to where the page does. */
  get pendingPath() {
    return this.#world.trace(this.#confirmed.at, this.#steps);
  }

  /**
   * @param {string} step
   * @param {boolean} isUrgent Whether someone is waiting for the answer.
   */
  add(step, isUrgent) {
    this.#keep(this.#steps + step);
    if (isUrgent) this.flush();
    else this.#start();
  }

  /** Sends without waiting to gather more, and resolves once nothing is left. */
  flush() {
    this.#isUrgent = true;
    this.#wake();
    return this.#start();
  }

  /**
   * Forgets the steps that have arrived, or all of them if the walker has been moved from elsewhere.
   * @param {Confirmed} confirmed
   */
  settle({ moves, at }) {
    const count = moves - this.#confirmed.moves;
    const arrived = this.#world.trace(this.#confirmed.at, this.#steps.slice(0, count));
    const areOurs = count >= 0 && distance(arrived[arrived.length - 1], at) === 0;
    this.#confirmed = { moves, at };
    this.#keep(areOurs ? this.#steps.slice(count) : "");
  }

  #start() {
    this.#sending ??= this.#sendAll().finally(() => {
      this.#sending = undefined;
      this.#isUrgent = false;
    });
    return this.#sending;
  }

  async #sendAll() {
    let limit = this.#options.maxBatch;
    while (this.#steps) {
      if (!this.#isUrgent) await this.#gather();
      if (!this.#steps) break;
      this.#isUrgent = this.#steps.length > limit;
      const refusal = await this.#options.send(this.#steps.slice(0, limit));
      if (!refusal) continue;
      if (RETRIED.includes(refusal.status)) {
        if (refusal.status === 429) limit = CATCH_UP_BATCH;
        await sleep(RETRY_MS);
        this.#isUrgent = true;
      } else {
        this.#keep("");
        this.#options.refused(refusal.detail);
      }
    }
  }

  /** @returns {Promise<void>} */
  #gather() {
    return new Promise((resume) => {
      this.#wake = resume;
      setTimeout(resume, GATHER_MS);
    });
  }

  /** @param {string} steps */
  #keep(steps) {
    this.#steps = steps;
    const { moves, at } = this.#confirmed;
    store(STORE, steps ? { run: this.#options.run, confirmed: { moves, at }, steps } : null);
  }
}
