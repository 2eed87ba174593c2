/** The arrow keys and WASD, by where they are on the keyboard. */

/** @type {Record<string, string | undefined>} */
const STEPS = {
  ArrowUp: "n",
  ArrowRight: "e",
  ArrowDown: "s",
  ArrowLeft: "w",
  KeyW: "n",
  KeyD: "e",
  KeyS: "s",
  KeyA: "w",
};
/** A press shorter than this is exactly one step. */
const HOLD_MS = 160;
const MAX_TAPS = 4;

export class Keys {
  /** @type {string[]} */
  #taps = [];
  /** @type {{step: string, since: number}[]} The latest first. */
  #held = [];

  /** @param {() => void} pressed */
  constructor(pressed) {
    document.addEventListener("keydown", (event) => {
      const step = STEPS[event.code];
      if (!step || event.ctrlKey || event.metaKey || event.altKey || isForThePage(event)) return;
      event.preventDefault();
      if (event.repeat) return;
      if (this.#taps.length < MAX_TAPS) this.#taps.push(step);
      this.#held.unshift({ step, since: performance.now() });
      pressed();
    });
    document.addEventListener("keyup", (event) => this.release(STEPS[event.code]));
    addEventListener("blur", () => {
      this.#held = [];
    });
  }

  /**
   * The step to try now. With two keys down, the walker slides along what blocks the later one.
   * @param {number} now
   * @param {(step: string) => boolean} isOpen
   */
  take(now, isOpen) {
    if (this.#taps.length) return this.#taps.shift();
    const key = this.#held.find(({ step }) => isOpen(step));
    return key && now - key.since >= HOLD_MS ? key.step : undefined;
  }

  /**
   * Ignores a key until it is pressed again.
   * @param {string | undefined} step
   */
  release(step) {
    this.#held = this.#held.filter((key) => key.step !== step);
  }
}

/** @param {KeyboardEvent} event */
function isForThePage({ target }) {
  const isTyping = target instanceof Element && target.matches("input:not([type=checkbox]), .log");
  return isTyping || document.querySelector(":popover-open") !== null;
}
