/** What each of the Trail's events sounds like. */

import { playEffect, tune } from "../runs/audio.js";
import { dispatch } from "../runs/events.js";

/**
 * @import { TrailEvent, TrailStoredEvent as Event, TrailWork } from "#api"
 * @import { Note } from "../runs/audio.js"
 */

/** A skipped stretch brings all its days at once, and should not sound them all. */
const LEAST_GAP_MS = 60;

/** @type {Record<TrailWork, Note[]>} */
const WORK = {
  travel: [0, 0.19].map((delay) => ({ hz: 190, to: 90, length: 0.07, delay, volume: 0.12 })),
  rest: [{ hz: 3200, length: 0.04, wave: "noise", volume: 0.1 }],
  hunt: [{ hz: 420, to: 140, length: 0.12, wave: "sawtooth", volume: 0.05 }],
};

/** @param {TrailEvent} event */
function luck({ kind }) {
  return kind === "bad" ? tune([13, 12, 6], 0.09) : tune([27, 31, 34], 0.07);
}

/** @type {import("../runs/events.js").Handlers<Event, Note[]>} */
const SOUNDS = {
  day: ({ work }) => WORK[work],
  befell: luck,
  chose: luck,
  cured: luck,
  recovered: luck,
  faced: () => tune([19, 25], 0.14),
  reached: () => tune([15, 22, 27], 0.13),
  crossed: () => [{ hz: 500, to: 1600, length: 1.4, wave: "noise", swell: 0.4, volume: 0.3 }],
  traded: () => tune([43, 48], 0.05),
  died: () => tune([7, 0], 0.5),
  ended: ({ ending }) =>
    ending === "arrived" ? tune([15, 19, 22, 27, 31, 34, 39], 0.12) : tune([12, 10, 7, 0], 0.35),
};

let lastAt = 0;

/** @param {Event} event */
export function sound(event) {
  const notes = dispatch(SOUNDS, event);
  if (!notes || (event.type !== "ended" && performance.now() - lastAt < LEAST_GAP_MS)) return;
  lastAt = performance.now();
  playEffect(notes);
}
