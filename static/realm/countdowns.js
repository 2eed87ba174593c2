/** Runs every `data-in` down: as a clock, or as a bar if it has a `data-of`. */

import { setText } from "../web/dom.js";

const TICK_MS = 200;
/** The server counts in whole seconds, so a smaller difference is only its rounding. */
const SLACK_MS = 1100;

export class Countdowns {
  /** @type {Map<HTMLElement | SVGElement, number>} */
  #deadlines = new Map();
  #root;

  /**
   * @param {HTMLElement} root
   * @param {() => void} onZero
   */
  constructor(root, onZero) {
    this.#root = root;
    this.sync();
    let before = performance.now();
    setInterval(() => {
      const now = performance.now();
      if ([...this.#deadlines.values()].some((at) => before < at && at <= now)) onZero();
      before = now;
      this.#show();
    }, TICK_MS);
  }

  /** Takes the times from a page that has just been drawn. */
  sync() {
    const [old, now] = [this.#deadlines, performance.now()];
    this.#deadlines = new Map();
    for (const timer of this.#root.querySelectorAll("[data-in]")) {
      if (!(timer instanceof HTMLElement || timer instanceof SVGElement)) continue;
      const left = Number(timer.dataset.in) * 1000;
      const kept = old.get(timer) ?? 0;
      const isSame = kept > now && Math.abs(kept - now - left) < SLACK_MS;
      if (left > 0) this.#deadlines.set(timer, isSame ? kept : now + left);
    }
    this.#show();
  }

  #show() {
    for (const [timer, deadline] of this.#deadlines) {
      const left = Math.max(deadline - performance.now(), 0) / 1000;
      const text = clock(Math.ceil(left));
      if (timer.dataset.of) timer.setAttribute("width", `${(100 * left) / +timer.dataset.of}%`);
      else setText(timer, text);
    }
  }
}

/** @param {number} seconds */
function clock(seconds) {
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const pad = (/** @type {number} */ part) => String(part).padStart(2, "0");
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % 60)}`;
}
