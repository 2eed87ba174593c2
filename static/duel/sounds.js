/** What each of the Duel's events sounds like. */

import { playEffect, tune } from "../runs/audio.js";

/**
 * @import { DuelDeed, DuelStoredEvent as Event } from "#api"
 * @import { Note } from "../runs/audio.js"
 */

/** @type {Note[]} */
const GULPS = [0, 0.13, 0.26].map((delay) => ({ hz: 180, to: 420, length: 0.1, delay }));

/** @type {Partial<Record<DuelDeed["kind"] | Event["type"], Note[]>>} */
const SOUNDS = {
  hit: [
    { hz: 1400, to: 300, length: 0.16, wave: "noise", volume: 0.45 },
    { hz: 150, to: 45, length: 0.16, volume: 0.35 },
  ],
  miss: [{ hz: 700, to: 4000, length: 0.22, wave: "noise", swell: 0.08, volume: 0.25 }],
  glance: [{ hz: 900, to: 600, length: 0.08, wave: "square", volume: 0.03 }],
  parry: [
    { hz: 620, length: 0.25, wave: "square", volume: 0.04 },
    { hz: 1490, length: 0.35, volume: 0.06 },
  ],
  block: [{ hz: 260, to: 180, length: 0.1, wave: "square", volume: 0.05 }],
  fireball: [{ hz: 1800, to: 120, length: 0.6, wave: "noise", volume: 0.6 }],
  heal: tune([31, 36, 40], 0.06),
  health_potion: GULPS,
  magic_potion: GULPS,
  fell: [{ hz: 90, to: 35, length: 0.35, delay: 0.1, volume: 0.45 }],
  fled: tune([19, 15, 12], 0.06),
  won: tune([15, 19, 22, 27], 0.08),
  prize_taken: tune([24, 31], 0.1),
  lost: tune([12, 10, 7, 0], 0.35),
};

/** @param {Event} event */
export function sound(event) {
  playEffect(SOUNDS[event.type === "acted" ? event.kind : event.type] ?? []);
  if (event.type === "acted" && event.lucky) playEffect(tune([39, 43, 46, 51], 0.05));
}

/** Bone on wood, each bounce sooner and softer than the last. */
export function rattle() {
  playEffect(
    [0.1, 0.2, 0.28, 0.34, 0.38].map((delay) => ({
      hz: 1500 + Math.random() * 1500,
      length: 0.04,
      wave: "noise",
      delay,
      volume: 0.7 - delay,
    })),
  );
}
