/** What the Village sounds like. */

import { pitch, playEffect } from "../runs/audio.js";

/**
 * @typedef {import("../runs/audio.js").Note} Note
 * @typedef {import("#api").VillageStoredEvent["type"] | "left_foot" | "right_foot" | "bump" | "knock"} Sound
 */

/**
 * @param {number[]} semitones
 * @returns {Note[]}
 */
function chime(...semitones) {
  return semitones.map((semitone, index) => ({
    hz: pitch(semitone),
    length: 0.4,
    wave: "triangle",
    delay: 0.25 + index * 0.09,
  }));
}

/** @type {Partial<Record<Sound, Note[]>>} */
const SOUNDS = {
  left_foot: [{ hz: 900, length: 0.05, wave: "noise", volume: 0.06 }],
  right_foot: [{ hz: 1300, length: 0.05, wave: "noise", volume: 0.05 }],
  bump: [{ hz: 130, to: 80, length: 0.1, volume: 0.2 }],
  knock: [0, 0.13].map((delay) => ({ hz: 240, to: 110, length: 0.08, volume: 0.35, delay })),
  asked: chime(27, 31),
  wrong_door: chime(22, 18),
  delivered: chime(27, 31, 34, 39),
  scored: chime(39, 43, 46, 43, 46, 51),
};

/** @param {Sound} name */
export function sound(name) {
  playEffect(SOUNDS[name] ?? []);
}
