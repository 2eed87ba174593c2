/** Timing and movement for any game's animations. All of it respects reduced motion. */

import { reducedMotion } from "../web/dom.js";
import { option } from "./options.js";

const FAST = 0.4;

/** @param {number} duration */
export function paced(duration) {
  return option("fast") ? duration * FAST : duration;
}

/** The pauses of one animation, which can be cut short. */
export class Pacer {
  #skipped = false;
  #resume = () => {};

  /**
   * @param {number} duration In milliseconds.
   * @returns {Promise<void>}
   */
  wait(duration) {
    return new Promise((resume) => {
      this.#resume = resume;
      if (this.#skipped || reducedMotion.matches || document.hidden) resume();
      else setTimeout(resume, paced(duration));
    });
  }

  skip() {
    this.#skipped = true;
    this.#resume();
  }
}

/**
 * @param {Element | null} target
 * @param {Keyframe[] | PropertyIndexedKeyframes} keyframes
 * @param {number} duration In milliseconds.
 * @param {FillMode} [fill]
 */
export function move(target, keyframes, duration, fill = "none") {
  if (!reducedMotion.matches)
    target?.animate(keyframes, { duration: paced(duration), fill, easing: "ease-out" });
}

/**
 * Lets a number or a word rise from `source`. The log says the same, so this is only for the eye.
 * @param {Element | null} source
 * @param {string} text
 * @param {"" | "great" | "harm" | "good" | "word"} tone
 */
export function float(source, text, tone) {
  if (!source || reducedMotion.matches || document.hidden) return;
  const box = source.getBoundingClientRect();
  const label = document.createElement("span");
  label.className = `float ${tone}`;
  label.textContent = text;
  label.ariaHidden = "true";
  label.style.left = `${scrollX + box.left + box.width * (0.3 + Math.random() * 0.4)}px`;
  label.style.top = `${scrollY + box.top + box.height * (tone === "word" ? 0.75 : 0.4)}px`;
  document.querySelector("main")?.append(label);
  const rise = [
    { transform: "scale(0.5)", opacity: 0 },
    { transform: "translateY(-0.3em) scale(1.15)", opacity: 1, offset: 0.12 },
    { transform: "translateY(-0.9em)", opacity: 1, offset: 0.7 },
    { transform: "translateY(-1.3em)", opacity: 0 },
  ];
  label.animate(rise, 850).onfinish = () => label.remove();
}
